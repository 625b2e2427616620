// One seat's part in the debate, as the full record and the Markdown export both tell it.
import type { Move } from "../../debate/camps.ts";
import type { Statement } from "../../debate/statements.ts";
import { isBlindRoundClosed, phasesSoFar } from "../../engine/steps.ts";
import type { Seat } from "../../engine/record/charter.ts";
import { type CouncilRecord, findTurn } from "../../engine/record/record.ts";
import type { Absence } from "../../debate/verdict/verdict.ts";
import { capitalise } from "../../text/text.ts";
import type { Presentation } from "./presentation.ts";
import { sealedUntil } from "../../engine/seal.ts";
import { inWords } from "../../words/words.ts";

interface SeatRound {
  round: number;
  absences: Absence[];
  statements: Statement[];
  moves: Move[];
}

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
  if (line) return `Claim, ${line.standing}${line.conceded ? ", conceded" : ""} (${id})`;
  if (about === null) return `${capitalise(kind)} (${id})`;
  if (kind === "missed") return `Missed by ${wording.names([about])} (${id})`;
  return `${capitalise(kind)}, on ${about} (${id})`;
}

export function moveText({ kind, by }: Move): string {
  return by.length > 0 ? `${capitalise(kind)} by ${by.join(", ")}.` : "Moved, unexplained.";
}

/** Ends a sentence that says why no answer is shown. */
export function withheldUntil(record: CouncilRecord): string {
  return sealedUntil(record) ?? "until the first round closes";
}
