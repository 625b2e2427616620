import { currentLanguage, t } from "../words/words.ts";

// Bidirectional overrides and isolates are included: they can make a quotation read as another.
const CONTROLS = /[[\p{Cc}\u202a-\u202e\u2066-\u2069]--[\n\t]]/gv;

/** Text that is safe to store in either database and to print to a terminal. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/\r\n?/g, "\n").replace(CONTROLS, "");
}

export function oneLine(text: string): string {
  return printable(text)
    .replace(/\s\s+|[^\S ]/g, " ")
    .trim();
}

/** At most `limit` characters, cut at a word where there is one, and marked with an ellipsis. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "");
  const lastSpace = head.lastIndexOf(" ");
  return `${lastSpace > limit / 2 ? head.slice(0, lastSpace) : head}…`;
}

// The first Intl object takes tens of milliseconds to make, which a short command should not pay.
let segmenter: Intl.Segmenter | undefined;
const lists = new Map<string, Intl.ListFormat>();

export function splitSentences(text: string): string[] {
  segmenter ??= new Intl.Segmenter("en", { granularity: "sentence" });
  return Array.from(segmenter.segment(text), ({ segment }) => segment.trim()).filter(Boolean);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For what is always in English, such as the command line. */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function joinWithAnd(names: readonly string[]): string {
  const language = currentLanguage();
  // British English puts no comma before "and".
  const list = lists.get(language) ?? new Intl.ListFormat(language === "en" ? "en-GB" : language);
  lists.set(language, list);
  return list.format(names);
}

/** `a, b and 3 more` */
export function shortList(names: string[], most: number): string {
  return joinWithAnd(
    names.length > most
      ? [...names.slice(0, most), t("{count} more", { count: names.length - most })]
      : names,
  );
}
