import { latestOf, type Statement, type StatementKind } from "../../council/debate/statements.ts";
import type { HeldCamp, Verdict } from "../../council/verdict/verdict.ts";

export interface ShownCamp extends HeldCamp {
  /** What stands before its seats' names, such as `Dissent:`. */
  label: string;
  /** The last of each seat that has one. */
  positions: Statement[];
  objections: Statement[];
}

/** The dissent comes last, because the last argument tends to win. */
const ORDER: HeldCamp["relation"][] = ["leaned-to", "held", "also-held", "dissent"];

export function shownCamps({ camps, statements }: Verdict): ShownCamp[] {
  return ORDER.flatMap((relation) => camps.filter((it) => it.relation === relation)).map((camp) => {
    const latest = (kind: StatementKind): Statement[] =>
      camp.seats.flatMap((seat) => latestOf(statements, seat, kind) ?? []);
    return {
      ...camp,
      label: labelOf(camp, camps),
      positions: latest("position"),
      objections: latest("objection"),
    };
  });
}

function labelOf({ relation, seats }: HeldCamp, camps: HeldCamp[]): string {
  if (relation === "dissent") return "Dissent:";
  if (relation === "also-held") return "Also held:";
  if (relation === "held" || camps.length === 1) return "Held by";
  const isMinority = camps.some((camp) => camp.seats.length > seats.length);
  return isMinority ? "Referee leans to a minority:" : "Referee leans to";
}
