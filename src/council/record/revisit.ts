import { findOutcomeReview } from "./decisions.ts";
import type { CouncilRecord, Slot } from "./record.ts";

export function revisitSlot(decision: number): Slot {
  return `revisit${decision}`;
}

/** When to ask how the latest decision turned out. Null if that is not wanted, or has been asked. */
export function nextRevisit(record: CouncilRecord): number | null {
  const date = record.decisions.at(-1)?.revisitOn;
  return date ? reminderAt(record, date, revisitSlot(record.decisions.length - 1)) : null;
}

/** Named by its date, so that a due date that is moved gets a reminder of its own. */
export function dueSlot(date: string): Slot {
  return `due${Number(date.replaceAll("-", ""))}`;
}

/** When to say that the latest decision is due. A revisit on the same day says so itself. */
export function nextDueReminder(record: CouncilRecord): number | null {
  const { dueOn, revisitOn } = record.decisions.at(-1) ?? {};
  const isSaidByRevisit = dueOn === revisitOn;
  return dueOn && !isSaidByRevisit ? reminderAt(record, dueOn, dueSlot(dueOn)) : null;
}

function reminderAt(record: CouncilRecord, date: string, slot: Slot): number | null {
  const post = record.posts[slot];
  if (findOutcomeReview(record) || (post && post.state !== "sending")) return null;
  // At noon in UTC it is the same date nearly everywhere.
  return Date.parse(`${date}T12:00:00Z`);
}

/** The decisions that have a revisit message, or are due one. */
export function decisionsToRevisit(record: CouncilRecord, now: number): number[] {
  const isDue = (nextRevisit(record) ?? Infinity) <= now;
  return [...record.decisions.keys()].filter(
    (index) => record.posts[revisitSlot(index)] ?? (isDue && index === record.decisions.length - 1),
  );
}
