import { sealOpening, sealEndsAt } from "../engine/seal.ts";
import { hasEnded } from "../engine/steps.ts";
import type { Place } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { Refusal } from "../lib/errors.ts";
import type { Store } from "../store/store.ts";
import { t } from "../words/words.ts";

/** The record, opened first if it is sealed and its time has run out. */
export async function openIfDue(store: Store, record: CouncilRecord): Promise<CouncilRecord> {
  const isDue = (it: CouncilRecord): boolean => (sealEndsAt(it) ?? Infinity) <= Date.now();
  if (!isDue(record)) return record;
  const opened = await store.councils.update(record.charter.id, (latest) => ({
    events: isDue(latest) ? [{ type: "unsealed" as const, by: null }] : [],
  }));
  return opened.record;
}

/**
 * Views given in a sealed thread are marked as unseen, so no other answer may appear there.
 * For the same reason a thread cannot be sealed while an answer is on its way.
 */
export async function requireOpenThread(
  store: Store,
  place: Place,
  willSeal = false,
): Promise<void> {
  if (place.thread === null) return;
  for (const id of await store.queries.inThread(place)) {
    const record = await openIfDue(store, await store.councils.load(id));
    if (record.forgotten) continue;
    const opening = sealOpening(record);
    if (opening)
      throw new Refusal(
        t(
          "Council {id} is asking the team first in this thread, so that waits until {asker} opens it, or {time} UTC at the latest.",
          { id, asker: opening.asker, time: opening.time },
        ),
      );
    if (willSeal && !hasEnded(record))
      throw new Refusal(
        t(
          "Council {id} is still at work in this thread, and its card would come before the team's views. Stop it, or ask in a new thread.",
          { id },
        ),
      );
  }
}
