import type { Alias } from "../engine/record/charter.ts";
import type { Person } from "../engine/record/place.ts";
import { segmentText, UNSPACED } from "./scripts.ts";
import { oneLine } from "./text.ts";

const LABEL = /\bPerson \d+\b/g;
/** Two words or more, the first and the last not in lower case. */
const FULL_NAME = /^[^\p{Ll}\s]\S* (?:.+ )?[^\p{Ll}\s]\S*$/u;
/** A Chinese, Japanese or Korean name, which is as often written with no space. */
const JOINED_NAME =
  /^[\p{sc=Han}\p{sc=Hangul}][\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]{2,}$/u;
/** These mark the word before them as a person's name. */
const HONORIFIC = "(?:さん|さま|様|くん|ちゃん|氏|先生|女士|老师| ?님| ?씨)";
const WORD_START = String.raw`(?<![[\p{L}\p{N}]--${UNSPACED}])`;

/**
 * Gives each person a label, after those that earlier councils in the thread gave out. It skips any
 * that the texts use themselves, so that no name is ever put into words that someone typed.
 */
export function aliasesFor(people: Person[], texts: string[], known: Alias[] = []): Alias[] {
  const taken = new Set([...labelsIn(texts), ...known.map(({ label }) => label)]);
  const aliases = [...known];
  for (const person of people) {
    if (person.name && !findAlias(person, aliases)) aliases.push({ label: take(taken), ...person });
  }
  return aliases;
}

/** An older record knows people by name alone. */
export function findAlias(person: Person, aliases: Alias[]): Alias | undefined {
  return aliases.find(({ id, name }) =>
    id === undefined ? name === person.name : id === person.id,
  );
}

/** Replaces the text's real mentions, and people's full names. A lone name may be a month or a country. */
export function hideNames(text: string, aliases: Alias[], mentions: Person[] = []): string {
  const labels = new Map<string, string>();
  for (const { name, fullName = name, label } of aliases.toReversed()) {
    for (const it of [name, fullName]) {
      const joined = it.replace(/\s/g, "");
      if (FULL_NAME.test(it)) labels.set(it, label);
      if (JOINED_NAME.test(joined)) labels.set(joined, label);
    }
  }
  for (const person of mentions) {
    const alias = findAlias(person, aliases);
    if (alias) labels.set(`@${person.name}`, alias.label);
  }
  const found = [...labels.keys()].filter((name) => text.includes(name));
  if (found.length === 0) return hideAddressedNames(text, aliases);
  const longestFirst = found.toSorted((a, b) => b.length - a.length);
  const names = longestFirst.map((name) => RegExp.escape(name)).join("|");
  const pattern = String.raw`(?:(?=@)|${WORD_START})(?:${names})(?![\p{sc=Latin}\p{N}])`;
  const hidden = text.replace(new RegExp(pattern, "gv"), (name) => labels.get(name) ?? name);
  return hideAddressedNames(hidden, aliases);
}

/** One part of a name is enough before an honorific, as in 田中さん, unless two people share it. */
function hideAddressedNames(text: string, aliases: Alias[]): string {
  if (!new RegExp(HONORIFIC).test(text)) return text;
  const owners = Map.groupBy(
    aliases.flatMap((alias) => nameParts(alias).map((part) => ({ part, label: alias.label }))),
    ({ part }) => part,
  );
  if (owners.size === 0) return text;
  const parts = [...owners.keys()].map((part) => RegExp.escape(part)).join("|");
  const words = segmentText(text, "word");
  const pattern = new RegExp(`${WORD_START}(?:${parts})(?=${HONORIFIC})`, "gv");
  return text.replace(pattern, (part, at: number) => {
    const [owner, namesake] = owners.get(part) ?? [];
    // 林さん is not in 小林さん.
    const isWholeWord = words.containing(at)?.index === at;
    return owner && !namesake && isWholeWord ? owner.label : part;
  });
}

function nameParts({ name, fullName = name }: Alias): string[] {
  const words = segmentText(`${name} ${fullName}`, "word");
  const parts = [...words].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
  return [...new Set(parts)].filter((part) => !/\d/.test(part));
}

export function restoreNames(text: string, aliases: Alias[]): string {
  return text.replace(LABEL, (label) => aliases.find((it) => it.label === label)?.name ?? label);
}

/**
 * For words that are typed after people got their labels. Each label that they use is given up,
 * and `relabel` brings the `labelled` texts into step.
 */
export function freeLabels(
  aliases: Alias[],
  typed: string[],
  labelled: string[],
): { aliases: Alias[]; relabel: (text: string) => string } {
  const used = new Set(labelsIn(typed));
  const taken = new Set([...used, ...labelsIn(labelled), ...aliases.map(({ label }) => label)]);
  const moved = new Map(
    aliases.filter(({ label }) => used.has(label)).map(({ label }) => [label, take(taken)]),
  );
  const relabel = (text: string): string => text.replace(LABEL, (it) => moved.get(it) ?? it);
  return { aliases: aliases.map((it) => ({ ...it, label: relabel(it.label) })), relabel };
}

/** A view closes up spaces before it restores names, so they are closed up here too. */
function labelsIn(texts: string[]): string[] {
  return texts.flatMap((text) => oneLine(text).match(LABEL) ?? []);
}

function take(taken: Set<string>): string {
  let number = 1;
  while (taken.has(`Person ${number}`)) number++;
  taken.add(`Person ${number}`);
  return `Person ${number}`;
}
