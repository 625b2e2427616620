import {
  latestStatement,
  type PositionStatement,
  type Statement,
} from "../../debate/statements.ts";
import type { CampWithAnswer } from "../../debate/verdict/best-answer.ts";
import type { Verdict } from "../../debate/verdict/verdict.ts";

export interface ShownCamp extends CampWithAnswer {
  /** Such as `Dissent`. Null when the referee leans to no camp, or there is only one. */
  label: string | null;
  /** Another camp has more seats. */
  isMinority: boolean;
  /** The last of each seat that has one. */
  positions: PositionStatement[];
  objections: Statement[];
}

/** The dissent comes last, because the last argument tends to win. */
const ORDER: CampWithAnswer["relation"][] = ["leaned-to", "held", "also-held", "dissent"];

export function shownCamps({ camps, statements, positions, moves }: Verdict): ShownCamp[] {
  return ORDER.flatMap((relation) => camps.filter((it) => it.relation === relation)).map((camp) => {
    // An objection that a seat made before it moved was to another bottom line.
    const isCurrent = ({ seat, round }: Statement): boolean =>
      !moves.some((it) => it.seat === seat && it.kind === "moved" && it.round > round);
    return {
      ...camp,
      label: campLabel(camp, camps),
      isMinority: isMinority(camp, camps),
      positions: camp.seats.flatMap((seat) => latestStatement(positions, seat, "position") ?? []),
      objections: camp.seats
        .flatMap((seat) => latestStatement(statements, seat, "objection") ?? [])
        .filter(isCurrent),
    };
  });
}

function isMinority({ seats }: CampWithAnswer, camps: CampWithAnswer[]): boolean {
  return camps.some((camp) => camp.seats.length > seats.length);
}

function campLabel(camp: CampWithAnswer, camps: CampWithAnswer[]): string | null {
  if (camp.relation === "dissent") return "Dissent";
  if (camp.relation === "also-held") return "Also held";
  if (camp.relation === "held" || camps.length === 1) return null;
  return isMinority(camp, camps) ? "Referee leans to a minority" : "Referee leans to";
}

/** What stands before the names of a camp's seats. */
export function campLead({ label }: ShownCamp): string {
  return label ? `${label}${label.endsWith(" to") ? "" : ":"}` : "Held by";
}
