import { isSwapOf, isTypoOf } from "./spelling.ts";
import type { Token } from "./tokens.ts";

/**
 * Gives every position at which a match that begins at `at` can end. No rule repeats without a
 * limit, so each looks at a bounded number of tokens; `skip` has none, but never goes back.
 */
export type Rule = (tokens: Token[], at: number) => number[];

export function token(test: (candidate: Token) => boolean): Rule {
  return (tokens, at) => {
    const candidate = tokens[at];
    return candidate && test(candidate) ? [at + 1] : [];
  };
}

export function sequence(...rules: Rule[]): Rule {
  return (tokens, at) => {
    let ends = [at];
    for (const rule of rules) {
      const next: number[] = [];
      for (const from of ends) addNew(next, rule(tokens, from));
      ends = next;
      if (ends.length === 0) break;
    }
    return ends;
  };
}

export function either(...rules: Rule[]): Rule {
  return (tokens, at) => {
    const ends: number[] = [];
    for (const rule of rules) addNew(ends, rule(tokens, at));
    return ends;
  };
}

function addNew(ends: number[], found: number[]): void {
  for (const position of found) if (!ends.includes(position)) ends.push(position);
}

export function optional(rule: Rule): Rule {
  return (tokens, at) => [at, ...rule(tokens, at)];
}

/** Matches without consuming. */
export function before(rule: Rule): Rule {
  return (tokens, at) => (matches(rule, tokens, at) ? [at] : []);
}

/** From none to `most` matches in a row. */
export function upTo(most: number, rule: Rule): Rule {
  return (tokens, at) => {
    const ends = [at];
    for (let next = match(rule, tokens, at); next !== undefined && ends.length <= most;) {
      ends.push(next);
      next = match(rule, tokens, next);
    }
    return ends;
  };
}

export const end: Rule = (tokens, at) => (at >= tokens.length ? [at] : []);

/** Any of the phrases. In a phrase, `a|b` is a choice of words and `a?` may be left out. */
export function words(...phrases: string[]): Rule {
  return compile(phrases, isSwapOf);
}

/** As `words`, forgiving a typo in each word: for phrases too distinctive to hit by chance. */
export function roughly(...phrases: string[]): Rule {
  return compile(phrases, isTypoOf);
}

function compile(phrases: string[], isSlip: (typed: string, word: string) => boolean): Rule {
  function slot(pattern: string): Rule {
    const choices = pattern.replace("?", "").split("|");
    const rule = token(({ value }) =>
      choices.some((word) => value === word || isSlip(value, word)),
    );
    return pattern.endsWith("?") ? optional(rule) : rule;
  }
  return either(...phrases.map((phrase) => sequence(...phrase.split(" ").map(slot))));
}

export function matches(rule: Rule, tokens: Token[], at: number): boolean {
  return rule(tokens, at).length > 0;
}

/** Where the longest match ends. */
export function match(rule: Rule, tokens: Token[], at: number): number | undefined {
  const ends = rule(tokens, at);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

/** Where the first match begins, from `from` on. */
export function find(rule: Rule, tokens: Token[], from = 0): number | undefined {
  for (let at = from; at < tokens.length; at++) if (matches(rule, tokens, at)) return at;
  return undefined;
}

/** The position after as many matches as stand in a row. */
export function skip(rule: Rule, tokens: Token[], from: number): number {
  let at = from;
  for (;;) {
    const next = match(rule, tokens, at) ?? at;
    if (next === at) return at;
    at = next;
  }
}
