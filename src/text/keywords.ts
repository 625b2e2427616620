import { COMMON_IN_ENGLISH, withoutCommonWords } from "./common-words.ts";
import { segmentText, usualWidth } from "./scripts.ts";

/** Long enough to tell words apart, short enough that "archiving" finds "archive". */
const STEM_LETTERS = 5;
/** Scripts in which one word is often part of another: キュー of ジョブキュー, 회의 of 회의실에서. */
const COMPOUND = /\p{sc=Han}+|[\p{sc=Katakana}ー]+|\p{sc=Hangul}+/gu;
/** Korean joins its particles to the word. The second kind also ends many words of two syllables. */
const KOREAN_PARTICLE =
  /(?<=\p{sc=Hangul})(?:에서는|에서|에게|에는|으로|부터|까지|[은는을를에])$|(?<=\p{sc=Hangul}{2})[이가의도와과로]$/u;
/** A particle after a word in another script, as in "Redis를". */
const LONE_KOREAN_PARTICLE = /(?<=[a-z\d])(?:에서|으로|[은는을를에이가의도와과로])(?!\p{L})/gu;

/** The words that tell one subject from another, in lower case and without accents. */
export function extractKeywords(text: string): string[] {
  return withoutCommonWords(distinctWords(text));
}

/** What a text is found by. `most` limits its words, and in proportion the parts of its compounds. */
export function indexTerms(text: string, most = Infinity): string[] {
  const words = distinctWords(text).filter((word) => !COMMON_IN_ENGLISH.has(word));
  const runs = foldText(text).match(COMPOUND) ?? [];
  const parts = new Set(runs.flatMap((run) => [...characterPairs(run), ...Array.from(run)]));
  return [...new Set([...words.slice(0, most), ...[...parts].slice(0, 4 * most)])];
}

/** The index terms that a text has if it holds a keyword, even inside a longer word. */
export function termsForKeyword(keyword: string): string[] {
  return keyword.match(COMPOUND)?.flatMap(characterPairs) ?? [keyword];
}

/** Each two neighbouring characters, or the one where there is no more. */
function characterPairs(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((second, index) => `${characters[index]}${second}`);
}

/** In lower case and the usual width, without accents. */
export function foldText(text: string): string {
  return usualWidth(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase()
    .replace(/['’]s\b/g, "")
    .replace(LONE_KOREAN_PARTICLE, "");
}

function distinctWords(text: string): string[] {
  const runs = foldText(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...new Set(runs.flatMap(splitRun))];
}

/** Some scripts put no space between words. */
function splitRun(run: string): string[] {
  if (/^\w+$/.test(run)) return [run];
  return Array.from(segmentText(run, "word"), ({ segment }) =>
    segment.replace(KOREAN_PARTICLE, ""),
  );
}

export function keywordStems(text: string): Set<string> {
  return new Set(extractKeywords(text).map(wordStem));
}

export function wordStem(word: string): string {
  return word.replace(/s$/, "").slice(0, STEM_LETTERS);
}

/** From 0 to 1: the share of their keywords that two questions have in common. One word is no likeness. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [keywordStems(a), keywordStems(b)];
  const shared = ours.intersection(theirs).size;
  return shared < 2 ? 0 : (2 * shared) / (ours.size + theirs.size);
}
