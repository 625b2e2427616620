import { isQuestion, type ParsedText } from "./clauses.ts";
import {
  before,
  either,
  find,
  match,
  matches,
  optional,
  sequence,
  skip,
  token,
  upTo,
  words,
} from "./grammar.ts";
import type { Intent } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cut, cutFrom } from "./question.ts";

const DATE_WORD =
  /^(?:\d{1,4}(?:st|nd|rd|th)?|\d{8}|q[1-4]|eo[dwmqy]|today|tomorrow|next|end|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)$/u;
const date = sequence(
  words("the|this?"),
  token(({ value }) => DATE_WORD.test(value)),
);
/** "Cut costs by 20%" and "due to the price" name no date. */
const dueMarker = either(
  sequence(
    words("due date? by|on|is?", "deadline is?"),
    optional(phrase.colon),
    before(either(date, words("in"))),
  ),
  sequence(words("done? by"), (tokens, at) =>
    matches(date, tokens, at) &&
    (!/^\d{1,3}$/u.test(tokens[at]?.value ?? "") || matches(date, tokens, at + 1))
      ? [at]
      : [],
  ),
);
const year = token(({ value }) => /^20\d\d$/u.test(value));
const dueEnd = either(phrase.gap, phrase.sign(")"), phrase.please, words("and|because|with|owner"));
const toChoice = sequence(
  upTo(3, phrase.gap),
  words("is|as|that?"),
  either(words("to go|stick with|for", "on|to?"), phrase.announceDecision),
);
const logIt = sequence(words("log|record|note|save it|that|this"), phrase.done);

/** "We're going with Postgres, due Jan 22". In a question it is no announcement. */
export function readDecision(message: ParsedText): Intent | undefined {
  const { tokens, clauses } = message;
  if (isQuestion(message) && find(logIt, tokens) === undefined) return undefined;
  for (const { head } of clauses) {
    const from = match(optional(words("for the record", "and|then")), tokens, head) ?? head;
    const after = match(phrase.announceDecision, tokens, from);
    if (after !== undefined) return decisionAfter(message, after);
  }
  return undefined;
}

/** What was chosen and when it is due, from the words after those that announce it. */
export function decisionAfter(message: ParsedText, after: number): Intent {
  const { text } = message;
  const from = match(toChoice, message.tokens, after) ?? after;
  const closing = find(sequence(words("can|could?"), words("you?"), logIt), message.tokens, from);
  const tokens = message.tokens.slice(0, closing);
  const marker = find(dueMarker, tokens, from);
  const said = (start: number, end?: number): string =>
    cutFrom({ ...message, tokens: tokens.slice(0, end) }, start).replace(/\s*[.!(]+$/u, "");
  if (marker === undefined) return decide(said(from), "");

  const start = match(dueMarker, tokens, marker) ?? marker;
  let end = find(dueEnd, tokens, start) ?? tokens.length;
  // "Jan 22, 2027" and "Jan. 22" go on past their punctuation.
  if (matches(either(year, sequence(date, phrase.clauseEnd)), tokens, end + 1)) end += 2;
  const rest = said(skip(phrase.sign(")"), tokens, end));
  const choice = [said(from, marker), rest].filter(Boolean).join(", ");
  return decide(choice, cut(text, tokens.slice(start, end)));
}

function decide(choice: string, due: string): Intent {
  return { intent: "decide", ...(choice && { choice }), ...(due && { due }) };
}
