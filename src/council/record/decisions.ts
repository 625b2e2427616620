import type { Decision, OutcomeReview } from "./decision.ts";
import type { CouncilRecord, Dated } from "./record.ts";

/** The limit on each of a decision, its reason, and a note on how it turned out. */
export const DECISION_CHARACTERS = 2_000;

/** Putting it off with "Not yet" withdraws an earlier decision. */
export function decisionInForce({ decisions }: CouncilRecord): Dated<Decision> | undefined {
  const latest = decisions.at(-1);
  return latest?.kind === "not-yet" ? undefined : latest;
}

export function findOutcomeReview(
  { decisions, outcomeReviews }: CouncilRecord,
  index = decisions.length - 1,
): Dated<OutcomeReview> | undefined {
  return outcomeReviews.findLast(({ decision }) => decision === index);
}
