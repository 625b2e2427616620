import { holdingsAfter, isSameChoice } from "../debate/answers.ts";
import { debateIn } from "../debate/debate.ts";
import type { CouncilRecord } from "../record/record.ts";
import { computeVerdict } from "./verdict.ts";

export type Convergence = "agreed blind" | "converged" | "split";

/** Null when nothing was compared. */
export function howSeatsConverged(record: CouncilRecord): Convergence | null {
  const { outcome } = computeVerdict(record);
  if (outcome !== "one-camp") return outcome === "split" ? "split" : null;
  const { blind, openings, critiques } = debateIn(record, 2);
  const answers = holdingsAfter(debateIn(record, 1));
  const saidSo = (critic: string, author: string): boolean =>
    critiques[0]?.get(critic)?.reviews.some((it) => it.seat === author && it.sameConclusion) ??
    false;
  const seats = [...openings.keys()];
  const beganAsOne = seats.every((a) =>
    seats.every((b) => a === b || saidSo(a, b) || isSameChoice(answers.get(a), answers.get(b))),
  );
  return blind && beganAsOne ? "agreed blind" : "converged";
}
