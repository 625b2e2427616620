// One seat's part in the debate, as the full record and the Markdown export both tell it.
import type { Move } from "../../debate/camps.ts";
import type { Standing } from "../../debate/standings.ts";
import type { Statement, StatementKind } from "../../debate/statements.ts";
import { isBlindRoundClosed, phasesSoFar } from "../../engine/steps.ts";
import type { Seat } from "../../engine/record/charter.ts";
import { type CouncilRecord, findTurn } from "../../engine/record/record.ts";
import type { Absence } from "../../debate/verdict/verdict.ts";
import type { Presentation } from "./presentation.ts";
import { sealedUntil } from "../../engine/seal.ts";
import { inWords, type Phrase, phrase, t } from "../../words/words.ts";

interface SeatRound {
  round: number;
  absences: Absence[];
  statements: Statement[];
  moves: Move[];
}

const KIND_LABELS: Record<StatementKind, Phrase> = {
  line: phrase("Line"),
  position: phrase("Position"),
  assumption: phrase("Assumption"),
  risk: phrase("Risk"),
  unknown: phrase("Unknown"),
  "would change its mind": phrase("Would change its mind"),
  agree: phrase("Agree"),
  dispute: phrase("Dispute"),
  unsure: phrase("Unsure"),
  stand: phrase("Stand"),
  concede: phrase("Concede"),
  remark: phrase("Remark"),
  missed: phrase("Missed"),
  objection: phrase("Objection"),
  "pre-mortem": phrase("Pre-mortem"),
};

const CLAIM_LABELS: Record<Standing, Phrase> = {
  "agreed blind": phrase("Claim, agreed blind"),
  "agreed after reading": phrase("Claim, agreed after reading"),
  open: phrase("Claim, open"),
  disputed: phrase("Claim, disputed"),
};

/** A seat's part in each planned round, even one in which it said nothing. */
export function seatRounds({ record, verdict }: Presentation, seat: Seat): SeatRound[] {
  return Array.from({ length: record.charter.rounds }, (_, index) => {
    const round = index + 1;
    const isOwn = (it: { seat: string; round: number }): boolean =>
      it.seat === seat.id && it.round === round;
    return {
      round,
      absences: verdict.absences.filter(isOwn),
      statements: verdict.statements.filter(isOwn),
      moves: verdict.moves.filter(isOwn),
    };
  });
}

/** What a dual group's freethinker and grounder wrote. Nothing while the blind round is open. */
export function groupNotes(record: CouncilRecord, seat: Seat): { who: string; notes: string[] }[] {
  if (!isBlindRoundClosed(record)) return [];
  return phasesSoFar(record)
    .flatMap(({ steps }) => steps)
    .flatMap((step) => {
      const turn = findTurn(record, step.key);
      return step.seat?.id === seat.id && turn?.kind === "notes"
        ? [{ who: inWords(step.who), notes: turn.notes }]
        : [];
    });
}

/** `Claim, open (skeptic.1)`, `Dispute, on skeptic.2 (critic.8)` or `Missed by Skeptic (critic.9)` */
export function statementLead(
  { verdict, wording }: Presentation,
  { id, kind, about }: Statement,
): string {
  const line = verdict.lines.find((it) => it.id === id);
  const label = inWords(line ? CLAIM_LABELS[line.standing] : KIND_LABELS[kind]);
  if (line?.conceded) return t("{label}, conceded ({id})", { label, id });
  if (line || about === null) return `${label} (${id})`;
  if (kind === "missed") return t("Missed by {who} ({id})", { who: wording.names([about]), id });
  return t("{label}, on {lineId} ({id})", { label, lineId: about, id });
}

export function moveText({ kind, by }: Move): string {
  if (by.length === 0) return t("Moved, unexplained.");
  const lineIds = by.join(", ");
  return kind === "moved"
    ? t("Moved by {lineIds}.", { lineIds })
    : t("Refined by {lineIds}.", { lineIds });
}

/** Ends a sentence that says why no answer is shown. */
export function withheldUntil(record: CouncilRecord): string {
  return sealedUntil(record) ?? t("until the first round closes");
}
