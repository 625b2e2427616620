// Finds telling words anywhere in a reply, where the grammar would need to know all of it.
import type { ParsedText } from "./clauses.ts";
import { find, matches, skip } from "./grammar.ts";
import * as phrase from "./phrases.ts";
import * as reply from "./reply-phrases.ts";
import { isTypoOf } from "./spelling.ts";
import type { Token } from "./tokens.ts";

/** A stretch between punctuation. */
export interface Part {
  start: number;
  /** Where its lead-in ends. */
  head: number;
  end: number;
  /** From `head` on, without accents or slips, and each with a space after it. */
  words: string;
  /** It opens as a question does, or its sentence ends in a question mark. */
  isAsked: boolean;
}

const MAX_GAP_WORDS = 5;
const MAX_LETTERS = 40;
/** A slip in one of these is mended. Near neighbours are listed so that they stay as they are. */
const KEY_WORDS = `again rerun redo regenerate reconsider another decide decided decision approve
  approved settle settled summary summarize summarise takeaway recap export download markdown
  disagree objection opinion against personally actually correction deeper council`.split(/\s+/u);
const SIGNS: Record<string, string> = {
  "^": "^",
  $: "$",
  "…": `(?:\\S+ ){0,${MAX_GAP_WORDS}}?`,
};

/** Where the first of its phrases stands in a part's words. */
type Cue = (words: string) => RegExpExecArray | undefined;

/**
 * Any of the phrases. As in `words`, `a|b` is a choice and `a?` may be left out. Also, `a_b` is two
 * words, `a*` has any ending, `#` is a figure, `…` is a few words, and `^` and `$` are a part's ends.
 * What stands after `>` must follow, but is no part of the cue.
 */
export function cue(...phrases: string[]): Cue {
  const all = phrases.map((it) => ({ stems: stemsOf(it), pattern: patternOf(it) }));
  // A pattern is compiled at its first use. All of them at once would hold the event loop for 100 ms.
  return (words) =>
    all
      .filter(({ stems }) => stems.every((choices) => choices.some((it) => words.includes(it))))
      .map(({ pattern }) => pattern.exec(words))
      .filter((found) => found !== null)
      .toSorted((a, b) => a.index - b.index)[0];
}

/** For each slot that must be filled, some letters of each of its choices. */
function stemsOf(text: string): string[][] {
  return text
    .split(" ")
    .filter((slot) => !slot.endsWith("?"))
    .map((slot) => slot.split("|").map((choice) => /[a-z]+/u.exec(choice)?.[0] ?? ""));
}

function patternOf(text: string): RegExp {
  const [taken, ahead = ""] = text.split(" > ").map((it) => it.split(" ").map(slotSource).join(""));
  return new RegExp(`(?<!\\S)${taken}(?=${ahead})`, "u");
}

function slotSource(slot: string): string {
  const choices = slot
    .replace("?", "")
    .replaceAll("_", " ")
    .replaceAll("*", "\\S*")
    .replaceAll("#", "\\d\\S*")
    .replaceAll("+", "\\+");
  return SIGNS[slot] ?? `(?:(?:${choices}) )${slot.endsWith("?") ? "?" : ""}`;
}

export function has(parts: Part[], wanted: Cue): boolean {
  return parts.some(({ words }) => wanted(words) !== undefined);
}

/** The first part that holds the cue, and the tokens at which the cue starts and ends. */
export function locate(
  parts: Part[],
  wanted: Cue,
): { part: Part; at: number; after: number } | undefined {
  for (const part of parts) {
    const found = wanted(part.words);
    if (!found) continue;
    const at = part.head + countWords(part.words.slice(0, found.index));
    return { part, at, after: at + countWords(found[0]) };
  }
  return undefined;
}

function countWords(words: string): number {
  return words.split(" ").length - 1;
}

export function partsOf({ tokens }: ParsedText): Part[] {
  const parts: Part[] = [];
  for (let start = 0; start < tokens.length;) {
    const head = skip(reply.filler, tokens, start);
    const end = find(phrase.gap, tokens, head) ?? tokens.length;
    const stop = find(phrase.fullStop, tokens, end) ?? tokens.length;
    const words = tokens.slice(head, end).map((it) => `${plainly(it)} `);
    const isAsked =
      matches(reply.questionMark, tokens, stop) || matches(reply.questionOpener, tokens, head);
    if (end > head) parts.push({ start, head, end, words: words.join(""), isAsked });
    start = skip(phrase.pause, tokens, end);
  }
  return parts;
}

function plainly({ value }: Token): string {
  const word = value.slice(0, MAX_LETTERS).normalize("NFD").replaceAll(/\p{M}/gu, "");
  if (!/^\S+$/u.test(word)) return '"';
  return KEY_WORDS.includes(word) ? word : (KEY_WORDS.find((it) => isTypoOf(word, it)) ?? word);
}
