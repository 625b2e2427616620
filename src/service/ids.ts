import { createHash, randomInt } from "node:crypto";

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
