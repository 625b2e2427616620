import { matches, skip } from "./grammar.ts";
import type { Utterance } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { type Token, tokenize } from "./tokens.ts";

/** Words and marks: about four sentences. */
const READ_TOKENS = 80;

export interface ParsedText extends Utterance {
  tokens: Token[];
  /** Those that could hold a request. Without a mention: the first, and triggers that open a sentence. */
  clauses: Clause[];
}

/** `start` is where the clause begins, and `head` where its lead-in ends. */
export interface Clause {
  start: number;
  head: number;
}

export function parseText(utterance: Utterance): ParsedText {
  const tokens = withoutMiddle(tokenize(utterance.text));
  const clauses = clausesOf(tokens).filter(
    (clause) => utterance.addressed || clause.start === 0 || isLaterTrigger(tokens, clause),
  );
  return { ...utterance, tokens, clauses };
}

export function isQuestion({ tokens }: ParsedText): boolean {
  return tokens.some(({ value }) => /^[?¿？؟]$/u.test(value));
}

/**
 * Commands and options stand near the start, the end or the mention. Each stretch between these
 * becomes one token that no rule knows, which bounds the work and keeps the text in the question.
 */
function withoutMiddle(tokens: Token[]): Token[] {
  if (tokens.length <= 3 * READ_TOKENS) return tokens;
  const mention = tokens.findIndex(({ kind }) => kind === "mention");
  const kept: Token[] = [];
  let unread: Token | undefined;
  for (const [at, token] of tokens.entries()) {
    const isRead =
      at < READ_TOKENS ||
      at >= tokens.length - READ_TOKENS ||
      (at >= mention && at < mention + READ_TOKENS);
    if (isRead) {
      kept.push(token);
      unread = undefined;
    } else if (unread) unread.end = token.end;
    else kept.push((unread = { ...token, kind: "symbol", value: "unread text" }));
  }
  return kept;
}

function isLaterTrigger(tokens: Token[], { start, head }: Clause): boolean {
  return matches(phrase.fullStop, tokens, start - 1) && matches(phrase.anyTrigger, tokens, head);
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
