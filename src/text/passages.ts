import { extractKeywords, foldText, termsForKeyword, wordStem } from "./keywords.ts";

const GAP = "\n[…]\n";
const PASSAGE_CHARACTERS = 500;
/** Where a passage may end, best first: after a line, a sentence or a word. */
const ENDINGS = [/^.*\n/s, /^.*(?:[.!?]\s|[。！？])/s, /^.*[\s、，]/s];
/** A price often stands just below the heading that names it. */
const NEIGHBOUR_SHARE = 0.4;

/** The parts of a text that bear most on a query: verbatim, in order, and with each gap marked. */
export function relevantPassages(text: string, query: string, characters: number): string {
  if (text.length <= characters) return text;
  const size = Math.min(PASSAGE_CHARACTERS, characters - 2 * GAP.length);
  if (size < 2) return "";
  const passages = splitPassages(text, size);
  const kept = new Set<number>();
  let room = characters - GAP.length;
  for (const { index, length } of rankPassages(passages, query)) {
    if (length + GAP.length > room) break;
    kept.add(index);
    room -= length + GAP.length;
  }
  const parts = passages.map((passage, index) => {
    if (kept.has(index)) return passage;
    return index === 0 || kept.has(index - 1) ? GAP : "";
  });
  return parts.join("").trim();
}

/** Joined, the passages are the text. */
function splitPassages(text: string, size: number): string[] {
  const passages: string[] = [];
  let rest = text;
  while (rest.length > size) {
    const head = rest.slice(0, size).replace(/[\ud800-\udbff]$/, "");
    const cuts = ENDINGS.map((ending) => ending.exec(head)?.[0] ?? "");
    const passage = cuts.find((cut) => cut.length > size / 4) ?? head;
    passages.push(passage);
    rest = rest.slice(passage.length);
  }
  return [...passages, rest];
}

/** Best first, and the earlier of two equals. A term counts for more, the fewer passages hold it. */
function rankPassages(passages: string[], query: string): { index: number; length: number }[] {
  const wanted = new Set(extractKeywords(query).flatMap(termsForKeyword).map(wordStem));
  // Splitting a long Japanese page into words would take a second, so the terms are searched for.
  const folded = passages.map(foldText);
  const terms = [...wanted].filter(Boolean).map((term) => {
    const pattern = new RegExp(/^[a-z]/.test(term) ? `(?<![a-z])${term}` : term);
    const holders = folded.filter((passage) => pattern.test(passage)).length;
    return { pattern, weight: Math.log(1 + passages.length / holders) };
  });
  const scores = folded.map((passage) =>
    terms.reduce((sum, { pattern, weight }) => (pattern.test(passage) ? sum + weight : sum), 0),
  );
  const scoreAt = (index: number): number => scores[index] ?? 0;
  return passages
    .map(({ length }, index) => ({
      index,
      length,
      score: scoreAt(index) + NEIGHBOUR_SHARE * Math.max(scoreAt(index - 1), scoreAt(index + 1)),
    }))
    .toSorted((a, b) => b.score - a.score);
}
