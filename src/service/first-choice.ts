import type { Actor } from "./actor.ts";
import { shortHash } from "./ids.ts";
import type { RecordService } from "./service.ts";

/**
 * The id that a request was first taken to mean. Doing what it asks changes which is "note 1" or
 * "the latest council", so a second delivery must not choose again.
 */
export async function firstChoice(
  { store }: RecordService,
  { place }: Actor,
  idempotencyKey: string,
  choose: () => string,
): Promise<string> {
  const id = shortHash(`choice:${idempotencyKey}`);
  const earlier = await store.offers.find<{ chosen: string }>(id);
  if (earlier) return earlier.chosen;
  const chosen = choose();
  await store.offers.save(id, place, { chosen });
  return chosen;
}
