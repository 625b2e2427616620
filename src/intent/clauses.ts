import { matches, skip } from "./grammar.ts";
import type { Utterance } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { type Token, tokenize } from "./tokens.ts";

export interface ParsedText extends Utterance {
  tokens: Token[];
  /** Those that could hold a request. Without a mention, that is only the first. */
  clauses: Clause[];
}

/** `start` is where the clause begins, and `head` where its lead-in ends. */
export interface Clause {
  start: number;
  head: number;
}

export function parseText(utterance: Utterance): ParsedText {
  const tokens = tokenize(utterance.text);
  const clauses = utterance.addressed ? clausesOf(tokens) : [clauseAt(tokens, 0)];
  return { ...utterance, tokens, clauses };
}

function clauseAt(tokens: Token[], start: number): Clause {
  return { start, head: skip(phrase.leadIn, tokens, start) };
}

/** Leaves out the clauses that are negated, reported or under a condition. */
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
    if (matches(phrase.fullStop, tokens, last)) return false;
  }
  return (
    matches(phrase.disclaimer, tokens, last) || matches(phrase.condition, tokens, previous.head)
  );
}
