import { memo } from "../lib/memo.ts";
import { type Options, TIERS } from "../engine/record/options.ts";
import { either, match, matches, optional, sequence, token, words } from "./grammar.ts";
import type { Vocabulary } from "./intent.ts";
import * as phrase from "./phrases.ts";
import { isTypoOf } from "./spelling.ts";
import { type Token, tokenize } from "./tokens.ts";

/** A vocabulary, by names as the tokens spell them with nothing in between: `unclebob`. */
export interface Names {
  lenses: Map<string, string>;
  panels: Map<string, string>;
  vocabulary: Vocabulary;
}

export interface Source {
  text: string;
  tokens: Token[];
  names: Names;
}

export interface SeatList {
  end: number;
  seats: NonNullable<Options["seats"]>;
  /** The names in the list that are no lens and no panel. */
  unknown: string[];
  /** It says "lens" or "panel", or has a casting, so it is not about people. */
  isLabelled: boolean;
}

/** Enough for "Andy Hunt and Dave Thomas". */
const MAX_NAME_TOKENS = 6;
/** Past the largest panel, so that too long a list is refused rather than cut. */
const MAX_LISTED = 24;

const article = words("the|a|an|our|one?");
const label = words("lens|lenses|persona|personas|perspective|perspectives|seat|seats");
const conjunction = either(words("and|plus"), phrase.sign("&+/"));
const separator = either(sequence(phrase.sign(","), optional(conjunction)), conjunction);
const nameEnd = either(separator, label, phrase.link, phrase.subjectOpener, phrase.opine);
const notAName = either(nameEnd, phrase.functionWord, phrase.settingWord);
const panelWord = words("panel");
const strangerLabel = words("lens|lenses|persona|panel");
const strangeWord = token(({ kind }) => kind === "word");

export const namesOf = memo((vocabulary: Vocabulary): Names => {
  const lenses = vocabulary.lenses.flatMap(({ id, name, aliases = [] }) =>
    [name, ...aliases].map((it) => [spell(tokenize(it)), id] as const),
  );
  const ids = vocabulary.lenses.map(({ id }) => [spell(tokenize(id)), id] as const);
  const panels = vocabulary.panels.map((id) => [spell(tokenize(id)), id] as const);
  return { lenses: new Map([...lenses, ...ids]), panels: new Map(panels), vocabulary };
});

function spell(tokens: Token[]): string {
  return tokens
    .map(({ value }) => (value === "&" ? "and" : value))
    .join("")
    .replaceAll(".", "");
}

/**
 *     list = seat (separator seat)*
 *     seat = [article] [tier] name ["@" casting] [label]
 *
 * Gives the list as it stands after each seat. In the value of `seats=`, `isValue`, a panel needs
 * no "panel" after it.
 */
export function readSeats(source: Source, from: number, isValue = false): SeatList[] {
  const lists: SeatList[] = [];
  for (let at: number | undefined = from; at !== undefined && lists.length < MAX_LISTED;) {
    const seat: SeatList | undefined =
      readSeat(source, at, isValue) ?? readStranger(source, at, isValue);
    if (!seat) break;
    const { seats = [], unknown = [], isLabelled = false } = lists.at(-1) ?? {};
    lists.push({
      end: seat.end,
      seats: [...seats, ...seat.seats],
      unknown: [...unknown, ...seat.unknown],
      isLabelled: isLabelled || seat.isLabelled,
    });
    at = match(separator, source.tokens, seat.end);
  }
  return lists;
}

function readSeat(source: Source, from: number, isValue: boolean): SeatList | undefined {
  const { tokens, names } = source;
  const afterArticle = match(article, tokens, from) ?? from;
  const adjective = [...TIERS, "pastein"].find((it) => it === tokens[afterArticle]?.value);
  const at = afterArticle + (adjective ? 1 : 0);

  const panel = lookUp(names.panels, tokens, at);
  const afterPanel = panel && match(isValue ? optional(panelWord) : panelWord, tokens, panel.end);
  const plain = isValue && tokens[at]?.value === "plain" ? { id: "plain", end: at + 1 } : undefined;
  const name =
    panel && afterPanel
      ? { id: panel.id, end: afterPanel }
      : (lookUp(names.lenses, tokens, at) ?? plain);
  if (!name) return undefined;

  const cast = tokens[name.end]?.value === "@" ? readValue(source, name.end + 1) : undefined;
  const casting = cast?.value ?? adjective?.replace("pastein", "paste");
  const end = match(optional(label), tokens, cast?.end ?? name.end) ?? name.end;
  return {
    end,
    seats: [casting ? `${name.id}@${castingOf(casting)}` : name.id],
    unknown: [],
    isLabelled: afterPanel !== undefined || end > name.end,
  };
}

/** One or two words that stand where a name would. */
function readStranger(source: Source, from: number, isValue: boolean): SeatList | undefined {
  const { text, tokens } = source;
  const start = match(article, tokens, from) ?? from;
  let end = start;
  const isNamePart = (): boolean =>
    matches(strangeWord, tokens, end) &&
    tokens[end + 1]?.value !== "=" &&
    !matches(notAName, tokens, end);
  while (end - start < (isValue ? 1 : 2) && isNamePart()) end++;
  if (end === start) return undefined;
  const afterLabel = match(strangerLabel, tokens, end);
  const unknown = [text.slice(tokens[start]?.start, tokens[end - 1]?.end)];
  return { end: afterLabel ?? end, seats: [], unknown, isLabelled: afterLabel !== undefined };
}

function lookUp(
  names: Map<string, string>,
  tokens: Token[],
  at: number,
): { id: string; end: number } | undefined {
  let found: { id: string; end: number } | undefined;
  for (let end = at + 1; end <= at + MAX_NAME_TOKENS; end++) {
    const last = tokens[end - 1];
    if (end > at + 1 && last && /^[&.]$/u.test(last.value)) continue;
    if (last?.kind !== "word") break;
    const typed = spell(tokens.slice(at, end));
    const isPossessive = typed.endsWith("s") && matches(phrase.viewNoun, tokens, end);
    const exact = names.get(typed) ?? (isPossessive ? names.get(typed.slice(0, -1)) : undefined);
    // A slip must not let a name swallow the "a" or "I" that follows it.
    const id = exact ?? (found ? undefined : nearest(names, typed));
    if (id) found = { id, end };
  }
  return found;
}

function nearest(names: Map<string, string>, typed: string): string | undefined {
  // One slip turns a short name into a word: "evans" into "evens".
  if (typed.length < 6) return undefined;
  for (const [name, id] of names) if (isTypoOf(typed, name)) return id;
  return undefined;
}

/** The text up to the next space or comma, as written: a model's id keeps its case and hyphens. */
export function readValue(
  { text, tokens }: Source,
  at: number,
): { value: string; end: number } | undefined {
  const start = tokens[at]?.start ?? text.length;
  const [value] = /^[^\s,;()*]*[\p{L}\p{N}]/u.exec(text.slice(start, start + 120)) ?? [];
  if (value === undefined) return undefined;
  let end = at;
  while ((tokens[end]?.start ?? Infinity) < start + value.length) end++;
  return { value, end };
}

export function castingOf(typed: string): string {
  return typed.includes("/") ? typed : typed.toLowerCase();
}
