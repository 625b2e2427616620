// Takes head counts, labels and invented quotations out of a model's prose.
import { splitSentences } from "../text/text.ts";

const COUNT = String.raw`(?:\d+|one|two|three|four|five|six|seven|eight|nine)`;
const PANEL = "(?:seats?|council|panel(?:ists?)?|camps?|answers)";
const TALLIES = [
  String.raw`\b${COUNT} ?(?:/|of|out of) ?(?:the )?${COUNT} (?:seats|panelists|answers|votes|models|agree)\b`,
  String.raw`\d ?(?:%|percent) (?:of (?:the )?${PANEL}|confiden|consensus|agreement)`,
  String.raw`\b(?:votes?|voted|wins?)\W{1,3}(?:of |is |was |by )?\d ?(?:-|–|:|to) ?\d\b`,
  String.raw`\b\d ?(?:-|–|to) ?\d (?:vote|majority|split)\b`,
  String.raw`\b(?:scores?|confidence)\W{1,3}(?:of |is )?[\d.]+ ?(?:/ ?10\b|out of 10\b|%)`,
];
const TALLY = new RegExp(TALLIES.join("|"), "i");
const BRACKETED_IDS = / ?[([（][A-I]\d+(?:(?:, ?| and |[、，])[A-I]\d+)*[)\]）]/g;

/**
 * The referee's prose as it may be shown: no head counts or scores, no labels that mean nothing to
 * a reader, and quotation marks only around words that are in `quotable`.
 */
export function checkProse(prose: string, quotable: string[]): string {
  const unquoted = unquoteUnless(prose.replace(BRACKETED_IDS, ""), quotable);
  const sentences = TALLY.test(unquoted) ? splitSentences(unquoted) : [unquoted.trim()];
  const checked = sentences.filter((sentence) => !TALLY.test(sentence)).join(" ");
  // Taking one thing out can uncover another, such as a quotation within a quotation.
  return checked === prose ? checked : checkProse(checked, quotable);
}

const DOUBLE_QUOTED = /["“„«「『]([^"“”«»「」『』]+)["”“»」』]/gu;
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
function unquoteUnless(text: string, quotable: string[]): string {
  const ifFound = (quotation: string, words: string): string =>
    quotable.some((source) => source.includes(words)) ? quotation : words;
  const checked = text.replace(DOUBLE_QUOTED, ifFound).replace(SINGLE_QUOTED, ifFound);
  return checked === text ? text : unquoteUnless(checked, quotable);
}
