// Finds exact phrases in a message, whatever their case, emphasis or kind of punctuation.
import { memo } from "../lib/memo.ts";

/** A stretch of a message. Phrases are sought in `plain`, which is as long as `typed`. */
export interface Span {
  typed: string;
  plain: string;
}

/** Each row has the phrases that mean one thing. */
export type PhraseTable<Meaning> = [phrases: string[], meaning: Meaning][];

const QUOTED = new RegExp(
  [
    /```[^]*?(?:```|(?![^]))/u,
    /``[^`]+``|`[^`]+`/u,
    /^(?:>>>|&gt;&gt;&gt;)[^]*/u,
    /^(?:>|&gt;).*/u,
    /(?<!\d)"[^"\n]*"|「[^「」\n]*」|『[^『』\n]*』/u,
    /(?<![\p{L}\p{N}])'(?:[^'\n]|(?<=\p{L})'(?=\p{L}))*'(?!\p{L})/u,
    /~~?[^~\s\d][^~\n]*~~?/u,
    /https?:\/\/\S+/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gmu",
);
const MENTION = /(?<![a-z\d])@council(?![a-z\d-])/giu;
const EMOJI_NAME = /(?<![\p{L}\p{N}]):[a-z+][\w+-]{0,40}:/gu;
/** Takes the place of quoted text: a letter, so that it counts as words, that is in no phrase. */
const HIDDEN = "ǂ";

/** A mention ends a sentence, as a full-width stop does. */
export function toSpan(typed: string): Span {
  const plain = typed
    .replaceAll(/[‘’ʼ]/gu, "'")
    .replaceAll(/[“”„«»]/gu, '"')
    .replaceAll(/[。！？]/gu, "\n")
    .replaceAll(/[、，]/gu, ",")
    .replaceAll(/[＂-～]/gu, (wide) => wide.normalize("NFKC"))
    .replaceAll(/\p{Cf}/gu, coverWith(" "))
    .replaceAll(QUOTED, coverWith(HIDDEN))
    .replaceAll(EMOJI_NAME, coverWith("☺"))
    .replaceAll(MENTION, coverWith("\n"));
  return { typed, plain };
}

function coverWith(character: string): (found: string) => string {
  return (found) => character.repeat(found.length);
}

export function sliceSpan({ typed, plain }: Span, from: number, to?: number): Span {
  return { typed: typed.slice(from, to), plain: plain.slice(from, to) };
}

/** What follows a pattern that is anchored at the start, or null. */
export function afterPattern(span: Span, pattern: RegExp): Span | null {
  const found = pattern.exec(span.plain);
  return found && sliceSpan(span, found[0].length);
}

const patternFor = memo((phrases: string[]): RegExp => {
  const longestFirst = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((it) => it.replaceAll(/[ -]/gu, String.raw`[\s*_-]+`).replaceAll("'", "'?"));
  return new RegExp(String.raw`^[\s*_¡¿]{0,40}(?:${longestFirst.join("|")})(?![\p{L}\p{N}])`, "iu");
});

/** What follows the longest of these phrases that opens the span, or null. */
export function afterPhrase(span: Span, phrases: string[]): Span | null {
  return afterPattern(span, patternFor(phrases));
}

const phrasesIn = memo((table: PhraseTable<unknown>) => table.flatMap(([phrases]) => phrases));

export function lookUpPhrase<Meaning>(
  span: Span,
  table: PhraseTable<Meaning>,
): { meaning: Meaning; rest: Span } | null {
  const rest = afterPhrase(span, phrasesIn(table));
  const row =
    rest && table.find(([it]) => afterPhrase(span, it)?.plain.length === rest.plain.length);
  return row ? { meaning: row[1], rest } : null;
}

export function afterColon(span: Span): Span | null {
  return afterPattern(span, /^[\s*_]*(?::|[—–]|--?(?=\s))/u);
}

export function afterComma(span: Span): Span {
  return afterPattern(span, /^[\s*_]{0,40}[,;(]/u) ?? span;
}

/** Only punctuation, emoji and mentions are left. */
export function isBlank({ plain }: Span): boolean {
  return !/[\p{L}\p{N}]/u.test(plain);
}

/** The words as typed, without the mention and the marks that belong to the request around them. */
export function typedWords(span: Span): string {
  if (isBlank(span)) return "";
  const words = span.typed
    .replace(/^(?:@council\b|[\s,;:!?)、，。！？：]|[.*_]+(?=[\s,:])){1,40}/iu, "")
    .trimEnd()
    .replace(/[\s,]{0,9}@council$/iu, "");
  const [, inner = words, mark = ""] = /^([^]*[^\s*_])([*_]){1,3}$/u.exec(words) ?? [];
  return inner.includes(mark) ? words : inner;
}
