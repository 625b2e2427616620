const COMMON_WORDS = new Set(
  `a about all an and any are as at be been but by can could did do does for from had has have how
   i if in into is it its more my no not of on or our should so than that the their them then there
   these they this to us was we were what when whether which who why will with would you your`.split(
    /\s+/,
  ),
);
/** Long enough to tell words apart, short enough that "archiving" finds "archive". */
const STEM_LETTERS = 5;

let segmenter: Intl.Segmenter | undefined;

/** The words that tell one subject from another, in lower case and without accents. */
export function extractKeywords(text: string): string[] {
  const plain = text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase();
  const words = (plain.replace(/['’]s\b/g, "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).flatMap(
    wordsOf,
  );
  return [...new Set(words)].filter((word) => !COMMON_WORDS.has(word));
}

/** Some scripts put no space between words. */
function wordsOf(run: string): string[] {
  if (/^\w+$/.test(run)) return [run];
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

export function keywordStems(text: string): Set<string> {
  return new Set(
    extractKeywords(text).map((word) => word.replace(/s$/, "").slice(0, STEM_LETTERS)),
  );
}

/** From 0 to 1: the share of their keywords that two questions have in common. One word is no likeness. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [keywordStems(a), keywordStems(b)];
  const shared = ours.intersection(theirs).size;
  return shared < 2 ? 0 : (2 * shared) / (ours.size + theirs.size);
}
