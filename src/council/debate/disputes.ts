import { memo } from "../../lib/memo.ts";
import type { Debate } from "./debate.ts";
import { type MarkedLine, markedLines } from "./standings.ts";
import { type Statement, numberStatements } from "./statements.ts";

export interface DisputedLine {
  claim: MarkedLine;
  /** The seats whose latest mark disputes it. */
  critics: string[];
  /** The latest reason of each critic that gave one. */
  notes: Statement[];
}

export const disputedLinesIn = memo((debate: Debate): DisputedLine[] => {
  const reasons = numberStatements(debate).filter(({ kind }) => kind === "dispute");
  return markedLines(debate)
    .filter(({ standing }) => standing === "disputed")
    .map((claim) => {
      const critics = [...claim.marks].flatMap(([seat, { mark }]) =>
        mark === "dispute" ? seat : [],
      );
      const notes = critics.flatMap(
        (critic) =>
          reasons.findLast(({ seat, about }) => seat === critic && about === claim.id) ?? [],
      );
      return { claim, critics, notes };
    });
});

/** Each critic's latest reason for disputing a line that the seat has not given up. */
export function disputesAgainst(debate: Debate, seat: string): Statement[] {
  return disputedLinesIn(debate)
    .filter(({ claim }) => claim.seat === seat && !claim.conceded)
    .flatMap(({ notes }) => notes);
}
