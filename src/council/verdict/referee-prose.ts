import { unquoteUnless } from "../replies/quotations.ts";
import { splitSentences } from "../../text/text.ts";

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
const BRACKETED_IDS = / ?[([][A-I]\d+(?:(?:, ?| and )[A-I]\d+)*[)\]]/g;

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
