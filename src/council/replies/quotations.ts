const DOUBLE_QUOTED = /["“„«「]([^"“”«»「」]+)["”“»」]/gu;
/** A mark between two letters is an apostrophe, and does not end the quotation. */
const SINGLE_QUOTED =
  /(?<![\p{L}\p{N}])['‘]((?:[^'‘’]|(?<=\p{L})['’](?=\p{L}))+)['’](?![\p{L}\p{N}])/gu;

/** Leaves quotation marks only around words that are in one of the quotable. */
export function unquoteUnless(text: string, quotable: string[]): string {
  const ifFound = (quotation: string, words: string): string =>
    quotable.some((source) => source.includes(words)) ? quotation : words;
  const checked = text.replace(DOUBLE_QUOTED, ifFound).replace(SINGLE_QUOTED, ifFound);
  return checked === text ? text : unquoteUnless(checked, quotable);
}
