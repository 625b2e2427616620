// One seat's part in the debate, as the full record and the Markdown export both tell it.
import type { Move } from "../../council/debate/camps.ts";
import type { Statement } from "../../council/debate/statements.ts";
import { isBlindRoundClosed, phasesOf } from "../../council/flow/steps.ts";
import type { Seat } from "../../council/record/charter.ts";
import { type CouncilRecord, turnOf } from "../../council/record/record.ts";
import type { Absence } from "../../council/verdict/verdict.ts";
import { capitalise } from "../../text/text.ts";
import type { Presentation } from "./presentation.ts";

interface SeatRound {
  round: number;
  absences: Absence[];
  statements: Statement[];
  moves: Move[];
}

/** One for each planned round, even if it is empty. */
export function roundsOf({ record, verdict }: Presentation, seat: Seat): SeatRound[] {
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
export function groupNotesOf(
  record: CouncilRecord,
  seat: Seat,
): { who: string; notes: string[] }[] {
  if (!isBlindRoundClosed(record)) return [];
  return phasesOf(record)
    .flatMap(({ steps }) => steps)
    .flatMap((step) => {
      const turn = turnOf(record, step.key);
      return step.seat?.id === seat.id && turn?.kind === "notes"
        ? [{ who: step.who, notes: turn.notes }]
        : [];
    });
}

/** `risk`, `dispute, on skeptic.2` or `missed by Skeptic` */
export function kindText({ wording }: Presentation, { kind, about }: Statement): string {
  if (about === null) return kind;
  return kind === "missed" ? `missed by ${wording.names([about])}` : `${kind}, on ${about}`;
}

export function moveText({ kind, by }: Move): string {
  return by.length > 0 ? `${capitalise(kind)} by ${by.join(", ")}.` : "Moved, unexplained.";
}
