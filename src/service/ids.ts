import { createHash, randomInt } from "node:crypto";

/** No vowels, so that an id spells nothing, and no look-alikes, so that it can be read out. */
const ALPHABET = "23456789bcdfghjkmnpqrstvwxz";
const LENGTH = 10;

export function newCouncilId(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
}

/** The same for the same message, so that making an offer twice makes one. */
export function shortHash(source: string): string {
  return createHash("sha256").update(source).digest("hex").slice(0, 20);
}
