import { ownDecisionNumber, ownLatestDecision } from "./record/matter.ts";
import { type CouncilRecord, findOutcomeReview, type Slot } from "./record/record.ts";
import { sealEndsAt } from "./seal.ts";
import { lastTurnAt } from "./later-work.ts";
import { hasVerdict } from "./steps.ts";

/** When a council at rest next has something to do. Null if it never will. */
export function nextWake(record: CouncilRecord, followed: CouncilRecord[]): number | null {
  const times = [
    nextRevisit(record),
    nextDueReminder(record),
    nextNudge(record, followed),
    sealEndsAt(record),
  ].filter((it) => it !== null);
  return times.length > 0 ? Math.min(...times) : null;
}

/**
 * When an undecided council gets its one nudge. Null if it has had it, or is owed none.
 * `followed` holds the councils that it follows up, whose decisions speak for it too.
 */
export function nextNudge(record: CouncilRecord, followed: CouncilRecord[]): number | null {
  const { charter, posts, unsealed } = record;
  if (charter.nudgeMs === undefined || (posts.nudge && posts.nudge.state !== "sending"))
    return null;
  if (!hasVerdict(record) || posts.card?.state !== "posted") return null;
  if (![record, ...followed].every(awaitsAnswer)) return null;
  return Math.max(lastTurnAt(record), unsealed?.at ?? 0) + charter.nudgeMs;
}

/** Whether nobody has yet decided it, put it off, closed it or asked it again. */
export function awaitsAnswer({ decisions, closed, redoneIn }: CouncilRecord): boolean {
  return decisions.length === 0 && !closed && !redoneIn;
}

export function revisitSlot(record: CouncilRecord, index: number): Slot {
  return `revisit${ownDecisionNumber(record, index)}`;
}

/** When to ask how the latest decision turned out. Null if that is not wanted, or has been asked. */
function nextRevisit(record: CouncilRecord): number | null {
  const date = record.decisions.at(-1)?.revisitOn;
  return date ? reminderAt(record, date, revisitSlot(record, record.decisions.length - 1)) : null;
}

/** A reminder's slot is named by its date, so that a moved due date gets a reminder of its own. */
export function dueSlot(date: string): Slot {
  return `due${Number(date.replaceAll("-", ""))}`;
}

/** When to say that the latest decision is due. A revisit on the same day says so itself. */
export function nextDueReminder(record: CouncilRecord): number | null {
  const { dueOn, revisitOn, done } = record.decisions.at(-1) ?? {};
  const isSaidByRevisit = dueOn === revisitOn;
  return dueOn && !done && !isSaidByRevisit ? reminderAt(record, dueOn, dueSlot(dueOn)) : null;
}

function reminderAt(record: CouncilRecord, date: string, slot: Slot): number | null {
  const post = record.posts[slot];
  if (record.closed || findOutcomeReview(record) || (post && post.state !== "sending")) return null;
  // At noon in UTC it is the same date nearly everywhere.
  const at = Date.parse(`${date}T12:00:00Z`);
  return ownLatestDecision(record) && !wasKeptPast(record, date, at) ? at : null;
}

/** A changed decision may keep a date that has passed, of which the earlier one has reminded people. */
function wasKeptPast({ decisions }: CouncilRecord, date: string, at: number): boolean {
  const [latest, earlier] = decisions.toReversed();
  const isKept = date === earlier?.dueOn || date === earlier?.revisitOn;
  return isKept && at <= (latest?.at ?? 0);
}

/** The decisions that have a revisit message, or are due one. */
export function decisionsToRevisit(record: CouncilRecord, now: number): number[] {
  const isDue = (nextRevisit(record) ?? Infinity) <= now;
  return record.decisions.flatMap(({ carried }, index) => {
    const isLatest = index === record.decisions.length - 1;
    return !carried && (record.posts[revisitSlot(record, index)] ?? (isDue && isLatest))
      ? index
      : [];
  });
}
