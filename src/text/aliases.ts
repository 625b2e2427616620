import type { Alias } from "../council/record/charter.ts";
import type { Person } from "../council/record/place.ts";

const LABEL = /\bPerson \d+\b/g;

/** Gives each person a label, after those that earlier councils in the thread gave out. */
export function aliasesFor(people: Person[], known: Alias[] = []): Alias[] {
  const names = new Set([...known, ...people].map(({ name }) => name).filter(Boolean));
  return [...names].map((name, index) => ({ label: `Person ${index + 1}`, name }));
}

/**
 * Replaces mentions, full names and first names that only one person has. Bare names are matched
 * as they are capitalised, and never in lower case, so that "mark" and "will" stay verbs.
 */
export function hideNames(text: string, aliases: Alias[]): string {
  const labels = new Map<string, string>();
  for (const { name, label } of aliases) {
    const first = firstNameOf(name);
    const isOnlyOne = aliases.filter((other) => firstNameOf(other.name) === first).length === 1;
    for (const bare of isOnlyOne ? [name, first] : [name]) {
      if (bare.length > 1 && !/^\p{Ll}+$/u.test(bare)) labels.set(bare, label);
    }
    labels.set(`@${name}`, label);
  }
  const found = [...labels.keys()].filter((name) => text.includes(name));
  if (found.length === 0) return text;
  const longestFirst = found.toSorted((a, b) => b.length - a.length);
  const names = longestFirst.map((name) => RegExp.escape(name)).join("|");
  // "Will we ship?" opens with a word, not with a colleague.
  const asVerb = String.raw`(?<=\b(?:Will|May)) (?:we|I|you|it|they|the|this|that|our)\b`;
  const pattern = String.raw`(?<![\p{L}\p{N}])(?:${names})(?![\p{L}\p{N}]|${asVerb})`;
  return text.replace(new RegExp(pattern, "gu"), (name) => labels.get(name) ?? name);
}

export function restoreNames(text: string, aliases: Alias[]): string {
  return text.replace(LABEL, (label) => aliases.find((it) => it.label === label)?.name ?? label);
}

function firstNameOf(name: string): string {
  return name.split(" ", 1)[0] ?? name;
}
