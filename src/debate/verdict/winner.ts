// Whether a decision went a camp's way.
import type { Decision } from "../../engine/record/people.ts";
import { isSameWording } from "../positions.ts";
import type { CampWithAnswer } from "./best-answer.ts";
import { findDecidedChoice } from "./choices.ts";
import type { Verdict } from "./verdict.ts";

/** Null when the team chose a path that belongs to no camp, but rests partly on what this one said. */
export function didCampWin(
  camp: CampWithAnswer,
  decision: Decision,
  verdict: Verdict,
): boolean | null {
  const chosen = findDecidedChoice(decision, verdict);
  if (!chosen) return false;
  const restated = verdict.map?.paths.find(({ text }) => text === chosen.name)?.camp;
  const winner = chosen.camp ?? verdict.camps.find(({ id }) => id === restated);
  if (winner) return isSameWording(winner.position.bottomLine, camp.position.bottomLine);
  return chosen.cites.some(({ seat }) => camp.seats.includes(seat)) ? null : false;
}
