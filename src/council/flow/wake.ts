import type { CouncilRecord } from "../record/record.ts";
import { nextDueReminder, nextRevisit } from "../record/revisit.ts";
import { nextNudge } from "./nudge.ts";
import { sealEndsAt } from "./seal.ts";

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
