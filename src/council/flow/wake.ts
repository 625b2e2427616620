import type { CouncilRecord } from "../record/record.ts";
import { nextRevisit } from "../record/revisit.ts";
import { sealEndsAt } from "./seal.ts";

/** When a council at rest next has something to do. Null if it never will. */
export function nextWake(record: CouncilRecord): number | null {
  const times = [nextRevisit(record), sealEndsAt(record)].filter((it) => it !== null);
  return times.length > 0 ? Math.min(...times) : null;
}
