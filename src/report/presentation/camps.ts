import {
  latestStatement,
  type PositionStatement,
  type Statement,
} from "../../debate/statements.ts";
import type { CampWithAnswer } from "../../debate/verdict/best-answer.ts";
import type { Verdict } from "../../debate/verdict/verdict.ts";
import { t } from "../../words/words.ts";

export interface ShownCamp extends CampWithAnswer {
  /** There is no other camp. */
  isAlone: boolean;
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
      isAlone: camps.length === 1,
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

/** `Dissent: Gemini`, where `who` names the camp's seats. */
export function campLead(camp: ShownCamp, who: string): string {
  if (camp.relation === "dissent") return t("Dissent: {who}", { who });
  if (camp.relation === "also-held") return t("Also held: {who}", { who });
  if (camp.relation === "held" || camp.isAlone) return t("Held by {who}", { who });
  return camp.isMinority
    ? t("Referee leans to a minority: {who}", { who })
    : t("Referee leans to {who}", { who });
}
