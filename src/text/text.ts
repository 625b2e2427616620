import { currentLanguage, t } from "../words/words.ts";
import { hasUnspacedScript, segmentText } from "./scripts.ts";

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
  const head = text.slice(0, limit - 1);
  const lastSpace = head.lastIndexOf(" ");
  const endsInWord = lastSpace > limit / 2 && !hasUnspacedScript(head.slice(lastSpace));
  return `${head.slice(0, endsInWord ? lastSpace : characterStart(text, head.length))}…`;
}

/** An emoji, or a letter with its marks, is several code units and must not be cut through. */
function characterStart(text: string, index: number): number {
  return segmentText(text.slice(0, index + 2), "grapheme").containing(index)?.index ?? index;
}

export function splitSentences(text: string): string[] {
  return Array.from(segmentText(text, "sentence"), ({ segment }) => segment.trim()).filter(Boolean);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For what is always in English, such as the command line. */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const lists = new Map<string, Intl.ListFormat>();

function listFormat(type: Intl.ListFormatType): Intl.ListFormat {
  const language = currentLanguage();
  const key = `${language} ${type}`;
  // British English puts no comma before "and" or "or".
  const format =
    lists.get(key) ?? new Intl.ListFormat(language.startsWith("en") ? "en-GB" : language, { type });
  lists.set(key, format);
  return format;
}

export function joinWithAnd(names: readonly string[]): string {
  return listFormat("conjunction").format(names);
}

export function joinWithOr(names: readonly string[]): string {
  return listFormat("disjunction").format(names);
}

/** `a, b and 3 more` */
export function shortList(names: string[], most: number): string {
  return joinWithAnd(
    names.length > most
      ? [...names.slice(0, most), t("{count} more", { count: names.length - most })]
      : names,
  );
}
