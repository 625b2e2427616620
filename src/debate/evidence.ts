// Checks a seat's quotations against the sources.
import type { NumberedSource, Source } from "../engine/record/source.ts";
import type { Evidence } from "../engine/record/turn.ts";
import { hasUnspacedScript, lengthInLetters, segmentText, UNSPACED } from "../text/scripts.ts";

/** A shorter quotation is in almost any text, so it proves nothing. */
const LEAST_WORDS = 3;
/** Without spaces, particles and endings count as words, so three of them may still say nothing. */
const LEAST_UNSPACED_LETTERS = 10;
const QUOTATION_MARKS = /[‘’‚‛‹›`´"“”„‟«»「」『』]/g;
const OUTER_MARKS = /^['.…]+|['.,;:…。、]+$/g;
/** In scripts that put no space between words, a match may begin or end anywhere. */
const WORD = String.raw`[[\p{L}\p{M}\p{N}]--${UNSPACED}]`;
const IDLE_SPACE = new RegExp(`(?<!${WORD}) | (?!${WORD})`, "gv");
const INSIDE_A_WORD = new RegExp(
  String.raw`(?<=${WORD})(?=${WORD})|(?<=\d[.,])(?=\d)|(?<=\d)(?=[.,]\d)`,
  "yv",
);
const MARKDOWN_LINK = /\[([^[\]\n]{1,300})\]\((?:[^()\n]|\([^()\n]{0,200}\)){1,2000}\)/g;
/** Pairs only, and not inside a word, so that `2*3*4` and `max_row_count` stay as they are. */
const EMPHASIS = /(?<![\w*])(\*{1,3}|_{1,3}|`)([^\s*_`](?:.{0,500}?\S)??)\1(?![a-z\d*])/gi;

/** Looks for a quotation in the source that it names, and nowhere else. */
function matchQuote(quote: string, source: Source | undefined): Evidence["match"] {
  const words = normalise(quote).replace(OUTER_MARKS, "");
  if (!source || !words) return "not-found";
  if (/\.[ct]sv$/i.test(source.name) && isCsvCells(quote, source.text)) return "found";
  const plain = withoutMarkdown(quote);
  const isThere =
    containsWhole(normalise(source.text), words) ||
    containsWhole(
      normalise(withoutMarkdown(source.text)),
      normalise(plain).replace(OUTER_MARKS, "") || words,
    );
  if (!isThere) return "not-found";
  return isLongEnough(plain) || isWholeCell(words, source) ? "found" : "too-short";
}

/** Tildes stay, because struck words say the opposite of plain ones. Emphasis may be two deep. */
function withoutMarkdown(text: string): string {
  return text.replace(MARKDOWN_LINK, "$1").replace(EMPHASIS, "$2").replace(EMPHASIS, "$2");
}

/** The text without case, kinds of quotation mark, or any space but one between two words. */
function normalise(text: string): string {
  return (
    text
      .replace(QUOTATION_MARKS, "'")
      .normalize("NFC")
      .toLowerCase()
      // A space is kept after a figure's comma, or "1, 900" would read as one number.
      .replace(/(?<=\d[.,])\s+(?=\d)/g, "\0")
      .replace(/\s+/g, " ")
      .replace(IDLE_SPACE, "")
  );
}

/** Matches whole words and figures only: "900 a week" is not in "1,900 a week". */
function containsWhole(text: string, words: string): boolean {
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    if (isWhole(text, at, at + words.length)) return true;
  }
  return false;
}

function isWhole(text: string, start: number, end: number): boolean {
  return [start, end].every((index) => {
    INSIDE_A_WORD.lastIndex = index;
    return !INSIDE_A_WORD.test(text);
  });
}

type QuotedRange = { text: string; start: number; end: number };

/** Where a quotation that was found stands in its source. The offsets are into `text`, which is normalised. */
export function quotedRange(quote: string, source: string): QuotedRange | null {
  return findRange(quote, source) ?? findRange(withoutMarkdown(quote), withoutMarkdown(source));
}

function findRange(quote: string, source: string): QuotedRange | null {
  const text = source.normalize("NFC");
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const [all, words] = [squeezed(text), squeezed(quote).replace(OUTER_MARKS, "")];
  for (let at = all.indexOf(words); words && at >= 0; at = all.indexOf(words, at + 1)) {
    const [start = 0, last = 0] = [offsets[at], offsets[at + words.length - 1]];
    if (isWhole(text, start, last + 1)) return { text, start, end: last + 1 };
  }
  return null;
}

/** The text without spaces, in lower case of the same length. A dotted capital I would grow. */
function squeezed(text: string): string {
  const marked = text.normalize("NFC").replace(QUOTATION_MARKS, "'");
  return marked.replaceAll("İ", "i").toLowerCase().replace(/\s/g, "");
}

/** Some words have marks inside, such as `SKU-8847`, so spaces count where there are any. */
function isLongEnough(quote: string): boolean {
  if (!hasUnspacedScript(quote))
    return quote.split(/\s+/).filter((it) => /[\p{L}\p{N}]/u.test(it)).length >= LEAST_WORDS;
  const words = [...segmentText(quote, "word")].filter(({ isWordLike }) => isWordLike);
  return words.length >= LEAST_WORDS && lengthInLetters(quote) >= LEAST_UNSPACED_LETTERS;
}

function isWholeCell(words: string, { kind, text }: Source): boolean {
  const rows = text.split("\n").filter((row) => kind === "sheet" || row.includes(" | "));
  return rows.some((row) => row.split("|").some((cell) => normalise(cell) === words));
}

/** Whether a quotation is whole cells of a row. "900" is one in `12,900`, but not in `a;12,900`. */
function isCsvCells(quote: string, text: string): boolean {
  const rows = text.split("\n").filter(Boolean);
  const isInMostRows = (mark: string): boolean =>
    rows.filter((row) => row.includes(mark)).length > rows.length / 2;
  const cell = new RegExp(`"(?:[^"]|"")*"|[^${["\t", ";", "|"].find(isInMostRows) ?? ","}]+`, "g");
  const fenced = (cells: string[] | null): string =>
    `\n${cells?.map((it) => normalise(it).replace(OUTER_MARKS, "")).join("\n")}\n`;
  const wanted = [fenced([quote]), fenced(quote.match(cell))];
  const [start = ""] = normalise(quote).match(/[\p{L}\p{N}]+/u) ?? [];
  return rows
    .filter((row) => normalise(row).includes(start))
    .some((row) => wanted.some((it) => fenced(row.match(cell)).includes(it)));
}

/** Looks for a quotation in its source, which is named as a model wrote it: `[S2]` or `2`. */
export function checkedQuote(
  { source: written, quote }: { source: string; quote: string },
  sources: NumberedSource[],
): Evidence {
  const source = `S${/\d{1,6}/.exec(written)?.[0] ?? "?"}`;
  return {
    source,
    quote,
    match: matchQuote(
      quote,
      sources.find(({ id }) => id === source),
    ),
  };
}

/** How a seat points to sources in its text, as in `[S3]` or `[S3, S7]`. */
export const SOURCE_MARK = /\[(S\d+(?:[,;] ?S\d+)*)\]/g;

export function sourcesMarkedIn(text: string): string[] {
  return [...text.matchAll(SOURCE_MARK)].flatMap(([, ids = ""]) => ids.split(/[,;] ?/));
}
