// Bidirectional overrides and isolates are included: they can make a quotation read as another.
const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that is safe to store in either database and to print to a terminal. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/\r\n?/g, "\n").replace(CONTROLS, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** At most `limit` characters, cut at a word where there is one, and marked with an ellipsis. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "");
  const lastSpace = head.lastIndexOf(" ");
  return `${lastSpace > limit / 2 ? head.slice(0, lastSpace) : head}…`;
}

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

export function sentencesOf(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment.trim()).filter(Boolean);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const lists = new Intl.ListFormat("en-GB");

export function listOf(names: readonly string[]): string {
  return lists.format(names);
}

const COMMON_WORDS = new Set(
  `a about all an and any are as at be been but by can could did do does for from had has have how
   i if in into is it its more my no not of on or our should so than that the their them then there
   these they this to us was we were what when whether which who why will with would you your`.split(
    /\s+/,
  ),
);

/** The words that tell one subject from another, in lower case. */
export function keywordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...new Set(words)].filter((word) => !COMMON_WORDS.has(word));
}
