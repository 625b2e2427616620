import { oneLine, printable } from "../../../text/text.ts";

const LONGEST = 80;

/** What someone typed, short enough to leave room for the advice that follows it. */
export function quotedName(written: string): string {
  const text = oneLine(printable(written));
  return `“${text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text}”`;
}
