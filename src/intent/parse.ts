import { either, matches, skip } from "./grammar.ts";
import type { Rule } from "./grammar.ts";
import type { Intent, Utterance, Vocabulary } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { readConvene, readFollowUp } from "./request.ts";
import type { Clause, Message } from "./request.ts";
import { tokenize } from "./tokens.ts";
import type { Token } from "./tokens.ts";

type Reader = (message: Message, clause: Clause) => Intent | undefined;

/** The first clause that one of these understands settles the intent. */
const READERS: Reader[] = [readRecordDecision, readConvene, readFollowUp];

/**
 *     message = [background] lead-in* request
 *     request = trigger [link] [pointer] [question] [sign-off]
 *
 * Only a message addressed to the bot may have background.
 */
export function parse(utterance: Utterance, _vocabulary: Vocabulary): Intent {
  const message = { ...utterance, tokens: tokenize(utterance.text) };
  const clauses = message.addressed ? clausesOf(message.tokens) : [clauseAt(message.tokens, 0)];
  for (const clause of clauses) {
    for (const read of READERS) {
      const intent = read(message, clause);
      if (intent) return intent;
    }
  }
  return message.addressed ? readCommand(message, clauses) : { intent: "none" };
}

function clauseAt(tokens: Token[], start: number): Clause {
  return { start, head: skip(phrase.leadIn, tokens, start) };
}

/** The clauses that could hold a request: not those negated, reported or under a condition. */
function clausesOf(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [];
  let previous: Clause | undefined;
  let start = 0;
  while (start < tokens.length) {
    const clause = clauseAt(tokens, start);
    if (!previous || !isGovernedBy(previous, clause, tokens)) clauses.push(clause);
    previous = clause;
    start = clause.head;
    while (start < tokens.length && !matches(phrase.gap, tokens, start)) start++;
    // Closing punctuation stays with the clause that it closes.
    start = skip(phrase.pause, tokens, start);
  }
  return clauses;
}

function isGovernedBy(previous: Clause, clause: Clause, tokens: Token[]): boolean {
  let last = clause.start - 1;
  for (; matches(phrase.pause, tokens, last); last--) {
    if (/[.!?\n]/u.test(tokens[last]?.value ?? "")) return false;
  }
  return (
    matches(phrase.disclaimer, tokens, last) || matches(phrase.condition, tokens, previous.head)
  );
}

function readRecordDecision({ tokens, addressed }: Message, { head }: Clause): Intent | undefined {
  return addressed && matches(phrase.recordDecision, tokens, head)
    ? { intent: "decide" }
    : undefined;
}

/** What an addressed message means when it asks for no council. */
function readCommand({ tokens, inCouncilThread }: Message, clauses: Clause[]): Intent {
  const opening = skip(either(phrase.leadIn, phrase.secondThoughts), tokens, 0);
  const asks = tokens.some(({ value }) => value === "?");
  const says = (rule: Rule): boolean => clauses.some(({ head }) => matches(rule, tokens, head));

  // In a question, a later "stop" is one of the options: "do we pause, stop, or go on?"
  if (asks ? matches(phrase.cancel, tokens, opening) : says(phrase.cancel))
    return { intent: "cancel" };
  if (asks || says(phrase.help)) return { intent: "help" };
  if (says(phrase.announceDecision)) return { intent: "decide" };
  const isChatter =
    says(phrase.chatter) || matches(phrase.chatter, tokens, skip(phrase.gap, tokens, 0));
  const isRemark = inCouncilThread && tokens.some(({ kind }) => kind !== "mention");
  return { intent: isChatter || isRemark ? "none" : "help" };
}
