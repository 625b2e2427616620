import { createHash, randomInt } from "node:crypto";
import type { Actor, RecordService } from "./service.ts";

/** No vowels, so that an id spells nothing, and no look-alikes, so that it can be read out. */
const ALPHABET = "23456789bcdfghjkmnpqrstvwxz";
const LENGTH = 10;

export function newCouncilId(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
}

/** Short enough for a button, a marker or a lease's key. */
export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 20);
}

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
  const earlier = await store.offers.find<{ chosen: string }>("choice", id);
  if (earlier) return earlier.chosen;
  const chosen = choose();
  await store.offers.save("choice", id, place, { chosen });
  return chosen;
}
