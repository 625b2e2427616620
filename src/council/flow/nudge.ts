import type { CouncilRecord } from "../record/record.ts";
import { isQuestionKey } from "./later-steps.ts";
import { sealEndsAt } from "./seal.ts";
import { hasVerdict } from "./steps.ts";

/**
 * When an undecided council gets its one nudge. Null if it has had it, or is owed none.
 * `followed` holds the councils that it follows up, whose decisions speak for it too.
 */
export function nextNudge(record: CouncilRecord, followed: CouncilRecord[] = []): number | null {
  const { charter, posts, turns, unsealed } = record;
  if (charter.nudgeMs === undefined || (posts.nudge && posts.nudge.state !== "sending"))
    return null;
  if (!hasVerdict(record) || sealEndsAt(record) !== null || posts.card?.state !== "posted")
    return null;
  if ([record, ...followed].some((it) => it.decisions.length > 0 || it.redoneIn)) return null;
  const endedAt = turns.findLast(({ step }) => !isQuestionKey(step))?.at ?? record.convenedAt;
  return Math.max(endedAt, unsealed?.at ?? 0) + charter.nudgeMs;
}
