// What differs between writing systems.

/** A character of a script that puts no space between words. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

const ANY_UNSPACED = new RegExp(UNSPACED, "v");
const SYLLABLES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

// The first Intl object takes tens of milliseconds to make, which a short command should not pay.
const segmenters = new Map<string, Intl.Segmenter>();

export function segmentText(
  text: string,
  granularity: "grapheme" | "word" | "sentence",
): Intl.Segments {
  const segmenter = segmenters.get(granularity) ?? new Intl.Segmenter("en", { granularity });
  segmenters.set(granularity, segmenter);
  return segmenter.segment(text);
}

export function hasUnspacedScript(text: string): boolean {
  return ANY_UNSPACED.test(text);
}

/** About how many Latin letters would say as much: a character that is a syllable counts as two. */
export function lengthInLetters(text: string): number {
  return text.length + (text.match(SYLLABLES)?.length ?? 0);
}

/** Full-width letters and digits, and half-width kana, in their usual forms. */
export function usualWidth(text: string): string {
  return text.replace(/[\u3000\uff00-\uffef]+/g, (run) => run.normalize("NFKC"));
}
