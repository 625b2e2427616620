const DOUBLE_QUOTED = /["“„«「]([^"“”«»「」]+)["”“»」]/gu;
/** A mark between two letters is an apostrophe, and does not end the quotation. */
const SINGLE_QUOTED =
  /(?<![\p{L}\p{N}])['‘]((?:[^'‘’]|(?<=\p{L})['’](?=\p{L}))+)['’](?![\p{L}\p{N}])/gu;

/** Quotation marks in code are part of the program. */
const CODE = /(```[^]*?```|`[^`\n]+`)/;

/** As `unquoteUnless`, for Markdown. */
export function unquoteOutsideCode(markdown: string, quotable: string[]): string {
  const parts = markdown.split(CODE);
  return parts.map((it, index) => (index % 2 === 0 ? unquoteUnless(it, quotable) : it)).join("");
}

/** Leaves quotation marks only around words that are in one of the quotable. */
export function unquoteUnless(text: string, quotable: string[]): string {
  const ifFound = (quotation: string, words: string): string =>
    quotable.some((source) => source.includes(words)) ? quotation : words;
  const checked = text.replace(DOUBLE_QUOTED, ifFound).replace(SINGLE_QUOTED, ifFound);
  return checked === text ? text : unquoteUnless(checked, quotable);
}
