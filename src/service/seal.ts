import { sealEndsAt } from "../council/flow/seal.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import type { Store } from "../store/store.ts";

/** The record, opened first if it is sealed and its time has run out. */
export async function openIfDue(store: Store, record: CouncilRecord): Promise<CouncilRecord> {
  const isDue = (it: CouncilRecord): boolean => (sealEndsAt(it) ?? Infinity) <= Date.now();
  if (!isDue(record)) return record;
  const opened = await store.councils.update(record.charter.id, (latest) => ({
    events: isDue(latest) ? [{ type: "unsealed" as const, by: null }] : [],
  }));
  return opened.record;
}
