import type { CouncilRecord } from "../record/record.ts";
import { lastTurnAt } from "./later-steps.ts";
import { hasVerdict } from "./steps.ts";

/**
 * When an undecided council gets its one nudge. Null if it has had it, or is owed none.
 * `followed` holds the councils that it follows up, whose decisions speak for it too.
 */
export function nextNudge(record: CouncilRecord, followed: CouncilRecord[]): number | null {
  const { charter, posts, unsealed } = record;
  if (charter.nudgeMs === undefined || (posts.nudge && posts.nudge.state !== "sending"))
    return null;
  if (!hasVerdict(record) || posts.card?.state !== "posted") return null;
  if ([record, ...followed].some((it) => it.decisions.length > 0 || it.redoneIn)) return null;
  return Math.max(lastTurnAt(record), unsealed?.at ?? 0) + charter.nudgeMs;
}
