// What a person's stance is aimed at. It is worked out once, so nothing later can change who objects.
import type { Aim, Stance } from "../../engine/record/people.ts";
import { type CouncilRecord, decisionInForce } from "../../engine/record/record.ts";
import { isSealed } from "../../engine/seal.ts";
import { hasCard } from "../../engine/steps.ts";
import { restoreNames } from "../../text/aliases.ts";
import { isSameWording } from "../positions.ts";
import { choiceText, findDecidedChoice } from "./choices.ts";
import { computeVerdict } from "./verdict.ts";
import { didCampWin } from "./winner.ts";

/** For a stance that is given now, on this council. */
export function aimOf(record: CouncilRecord, stance: Pick<Stance, "choice" | "camp">): Aim | null {
  if (isSealed(record)) return null;
  const verdict = computeVerdict(record);
  const named = (text: string): string => restoreNames(text, record.charter.aliases);
  const backed = verdict.camps.find(
    ({ id, position }) =>
      id === stance.camp || isSameWording(named(position.bottomLine), stance.choice),
  );
  const sideOn = (bottomLine: string): Aim["side"] => {
    if (!backed) return null;
    return isSameWording(backed.position.bottomLine, bottomLine) ? "for" : "against";
  };

  const decision = decisionInForce(record);
  if (!decision) {
    const shown = hasCard(record) && verdict.camps.find(({ answer }) => answer === verdict.best);
    if (!shown) return null;
    return { words: named(shown.position.bottomLine), side: sideOn(shown.position.bottomLine) };
  }
  const words = choiceText(record, decision);
  const chosen = findDecidedChoice(decision, verdict);
  if (isSameWording(stance.choice, chosen ? named(chosen.name) : words))
    return { words, side: "for" };
  const won = backed ? didCampWin(backed, decision, verdict) : null;
  if (won === null) return { words, side: null };
  return { words, side: won ? "for" : "against" };
}

export function isAnObjection({ isObjection, aim }: Stance): boolean {
  return isObjection ?? aim?.side === "against";
}
