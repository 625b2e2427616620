// The commands that look up earlier councils, other than by a search.
import type { ParsedText } from "./clauses.ts";
import {
  either,
  find,
  match,
  matches,
  optional,
  roughly,
  sequence,
  token,
  words,
} from "./grammar.ts";
import type { Intent } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { cutFrom } from "./question.ts";

const open = roughly("open|pending|undecided|outstanding|unresolved");
const councils = roughly("councils|decisions|questions|items");
const pending = sequence(
  either(
    sequence(
      words("whats|anything", "what is|remains", "is there? anything"),
      words("still|left?"),
      open,
    ),
    sequence(words("what|which"), councils, words("are still?"), open),
    sequence(words("show|list me|us? all? the|our|my?", "any|my?"), open, councils),
    words("show|list? pending", "what havent we decided", "what have we not decided"),
    words("whats|anything|what is? still? waiting for|on me|us", "whats left to decide"),
    words("what still? needs a? decision|deciding", "what do we still? need|have to decide"),
  ),
  words("here|yet?", "in this channel"),
  phrase.done,
);

const show = sequence(
  words("show|open|view me|us?", "pull|bring up"),
  words("the? council|card|record?"),
  optional(phrase.sign("#")),
);
/** An id has no vowels. One of the wrong length is let through, to be told that it is unknown. */
const ID = /^[0-9b-df-hj-np-tv-z]{6,14}$/u;
const id = token(({ kind }) => kind === "word" || kind === "quoted");

const revisit = either(roughly("revisit"), words("look back at|on"));
const decision = roughly("decision|call|council|choice");
const toTopic = sequence(
  words("the|our|that|this|it?"),
  optional(sequence(decision, words("on|about|to|for|re?"))),
);

export function readLookup(message: ParsedText, head: number): Intent | undefined {
  if (matches(pending, message.tokens, head)) return { intent: "pending" };
  return readShow(message, head) ?? readRevisit(message, head);
}

function readShow({ text, tokens }: ParsedText, head: number): Intent | undefined {
  const at = show(tokens, head).find((it) => matches(sequence(id, phrase.done), tokens, it));
  const typed = at === undefined ? undefined : tokens[at];
  if (!typed) return undefined;
  // An id is often copied with the code marks around it.
  const value = text.slice(typed.start, typed.end).replaceAll("`", "").toLowerCase();
  return ID.test(value) ? { intent: "show", id: value } : undefined;
}

function readRevisit(message: ParsedText, head: number): Intent | undefined {
  const { tokens, inCouncilThread } = message;
  const after = match(revisit, tokens, head);
  if (after === undefined) return undefined;
  const from = match(toTopic, tokens, after) ?? after;
  // Under a card, "revisit the cost estimate" is about that card.
  const isOfDecision =
    find(decision, tokens, after) !== undefined || matches(phrase.done, tokens, from);
  if (inCouncilThread && !isOfDecision) return undefined;
  const end = find(sequence(decision, phrase.done), tokens, from);
  const question = cutFrom({ ...message, tokens: tokens.slice(0, end) }, from);
  return { intent: "revisit", question: question.replace(/[.!?]$/u, "") };
}
