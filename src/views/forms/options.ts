import { createHash } from "node:crypto";

export const OPTION_CHARACTERS = 70;

/** Names an option by its words, since a referee that tries again can change their order. */
export function optionValue(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
