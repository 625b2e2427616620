// Finds the options in a request. A phrase counts only where it stands apart from the question.
import { TIERS } from "../engine/record/options.ts";
import type { Vocabulary } from "./intent.ts";
import { findSeatId, type Setting, SETTING_KEYS } from "./options.ts";
import { BEFORE_COUNT, COUNTED, NUMBERS, OPTION_PHRASES } from "./phrases.ts";
import { Span } from "./span.ts";

export interface Stated {
  settings: Setting[];
  rest: Span;
}

/** More than a council can take, so that too many are refused. It bounds the work. */
const MAX_IN_A_ROW = 12;
/** Enough for "Andy Hunt and Dave Thomas". */
const MAX_NAME_WORDS = 5;

const KEYS = SETTING_KEYS.join("|");
const WORD = String.raw`[^\s,;()*=]{0,120}[\p{L}\p{N}]`;
/** A list goes on over commas, up to the next key. */
const VALUE = String.raw`${WORD}(?:,(?!\w+=)${WORD}){0,20}`;
const ANY_PAIR = new RegExp(String.raw`^[\s*_]{0,40}([a-z]{1,20}) ?= ?(${VALUE})`, "iu");
const ROUNDS_PAIR = /^[\s*_]{0,40}(rounds): ?(\d+)/iu;
const COUNT = new RegExp(String.raw`^[\s*_]{0,40}(\d+|${NUMBERS.join("|")})[ -]`, "iu");
/** Where options may begin: a known `key=`, a comma, or a sentence. */
const OPENINGS = new RegExp(
  String.raw`(?<pair>[ ,]{0,2}(?<![^\s,(*])(?=(?:${KEYS})=))|^|[,;(]|(?<=[.!?])\s|\n(?!\n)`,
  "giu",
);
/** Not a question mark: "dark, medium, light?" names no tier. */
const CLOSING = /^[ *_)]{0,9}(?=[.!:\n]|$)/u;

const AND = ["and"];
const WITH = ["with"];
const ARTICLES = ["the", "a", "an", "our"];
const SEAT_LABELS = ["panel", "lens", "lenses"];

/** The longest run of options that opens the span and ends where `mayEnd` allows. It may be empty. */
export function readOptions(
  span: Span,
  vocabulary: Vocabulary,
  mayEnd: (rest: Span) => boolean,
): Stated {
  let run: Stated = { settings: [], rest: span };
  let longest = run;
  for (let count = 0; count < MAX_IN_A_ROW; count++) {
    const next = readOption(afterJoiner(run.rest), vocabulary);
    if (!next) break;
    run = { settings: [...run.settings, ...next.settings], rest: next.rest };
    if (mayEnd(run.rest)) longest = run;
  }
  return longest;
}

/** Takes out every `key=value`, and the options that end a sentence after a comma or fill one. */
export function liftOptions(span: Span, vocabulary: Vocabulary): Stated {
  const settings: Setting[] = [];
  const kept: Span[] = [];
  let from = 0;
  for (const { index, groups, 0: opening } of span.plain.matchAll(OPENINGS)) {
    if (index < from) continue;
    const start = span.slice(index + opening.length);
    const isPair = groups?.pair !== undefined;
    const apart = readOptions(start, vocabulary, ({ plain }) => CLOSING.test(plain));
    const found = apart.rest === start ? isPair && readPair(start, ANY_PAIR) : apart;
    // In the question, "x=5" is the person's own.
    if (!found || found.settings.some(([key]) => !SETTING_KEYS.includes(key))) continue;
    settings.push(...found.settings);
    kept.push(span.slice(from, opening === "\n" ? index + 1 : index));
    // A sentence that held nothing but options takes its full stop with it.
    const rest =
      found === apart
        ? found.rest.afterPattern(opening.includes(",") ? /^[ *_)]*/u : /^[ *_)]*[.!]?/u)
        : null;
    from = span.plain.length - (rest ?? found.rest).plain.length;
  }
  kept.push(span.slice(from));
  const join = (side: "typed" | "plain"): string => kept.map((it) => it[side]).join("");
  return { settings, rest: new Span(join("typed"), join("plain")) };
}

function afterJoiner(span: Span): Span {
  const rest = span.skipComma();
  return rest.after(AND) ?? rest;
}

function readOption(span: Span, vocabulary: Vocabulary): Stated | null {
  const pair = readPair(span, ANY_PAIR) ?? readPair(span, ROUNDS_PAIR);
  if (pair) return pair;
  const phrase = span.lookUp(OPTION_PHRASES);
  if (phrase) return { settings: phrase.meaning, rest: phrase.rest };
  return readCount(span) ?? readSeats(span, vocabulary);
}

function readPair(span: Span, pattern: RegExp): Stated | null {
  const [, key, value] = pattern.exec(span.plain) ?? [];
  const rest = span.afterPattern(pattern);
  return key && value && rest ? { settings: [[key.toLowerCase(), value]], rest } : null;
}

function readCount(span: Span): Stated | null {
  const start = span.after(BEFORE_COUNT) ?? span;
  const [found, number = ""] = COUNT.exec(start.plain) ?? [];
  const counted = found && start.slice(found.length).lookUp(COUNTED);
  if (!counted) return null;
  const count = NUMBERS.indexOf(number.toLowerCase()) + 1 || number;
  return { settings: [[counted.meaning, String(count)]], rest: counted.rest };
}

/** "With a heavy skeptic, the builder and Kent Beck". */
function readSeats(span: Span, vocabulary: Vocabulary): Stated | null {
  const settings: Setting[] = [];
  let rest = span.after(WITH);
  while (rest && settings.length < MAX_IN_A_ROW) {
    const seat = readSeat(afterJoiner(rest), vocabulary);
    if (!seat) break;
    settings.push(...seat.settings);
    rest = seat.rest;
  }
  return rest && settings.length > 0 ? { settings, rest } : null;
}

function readSeat(span: Span, vocabulary: Vocabulary): Stated | null {
  const start = span.after(ARTICLES) ?? span;
  const words = Array.from(start.plain.slice(0, 120).matchAll(/[\p{L}\p{N}]+/gu));
  const tier = TIERS.find((it) => it === words[0]?.[0].toLowerCase());
  const name = words.slice(tier ? 1 : 0).slice(0, MAX_NAME_WORDS);
  for (const last of name.toReversed()) {
    const end = last.index + last[0].length;
    const id = findSeatId(start.plain.slice(name[0]?.index, end), vocabulary);
    if (!id) continue;
    const rest = start.slice(end);
    const seat = tier ? `${id}@${tier}` : id;
    return { settings: [["seats", seat]], rest: rest.after(SEAT_LABELS) ?? rest };
  }
  return null;
}
