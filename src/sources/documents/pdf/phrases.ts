// Joins a page's glyphs into phrases: stretches of one line with no wide gap or rule in them.
import { LOWERED, RAISED, STRIKE } from "../notation.ts";
import type { Box, Glyph } from "./drawing.ts";

export interface Phrase extends Box {
  text: string;
  angle: number;
}

// Distances are in font sizes.
const WORD_GAP = 0.12;
const CELL_GAP = 0.95;
/** Justified lines stretch their spaces, and lists indent their items. */
const STRETCHED_GAP = 2.5;

const LIST_MARKER = /^(?:[•◦▪‣●○■–\p{Co}]|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)])$/u;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** A glyph, and whether a space comes before it. */
type Letter = Glyph & { isSpaced: boolean };

export function joinGlyphs(glyphs: Glyph[], shapes: Box[]): Phrase[] {
  const rules = shapes.filter((it) => it.right - it.left < 3 && it.bottom - it.top > 6);
  const phrases: Letter[][] = [];
  let spaces = 0;
  for (const glyph of glyphs) {
    if (!glyph.text.trim()) {
      spaces += glyph.text.length;
      continue;
    }
    const letters = phrases.at(-1) ?? [];
    const last = letters.at(-1);
    const isSpaced = !!last && (spaces > 0 || glyph.left - last.right > WORD_GAP * glyph.size);
    const isListed = letters.length < 6 && LIST_MARKER.test(letters.map((it) => it.text).join(""));
    const widest = spaces === 1 || isListed ? STRETCHED_GAP : CELL_GAP;
    if (last && follows(last, glyph, widest, rules)) letters.push({ ...glyph, isSpaced });
    else phrases.push([{ ...glyph, isSpaced: false }]);
    spaces = 0;
  }
  return joinBackward(phrases).map(toPhrase);
}

/** LibreOffice paints a right-to-left line in pieces, each to the left of the one before. */
function joinBackward(phrases: Letter[][]): Letter[][] {
  const joined: Letter[][] = [];
  for (const letters of phrases) {
    const [first, ...rest] = joined.at(-1) ?? [];
    const last = letters.at(-1);
    const isBackward = [...letters, ...rest].some((it) => RIGHT_TO_LEFT.test(it.text));
    if (first && last && isBackward && follows(last, first, 0.5, [])) {
      const isSpaced = first.left - last.right > WORD_GAP * first.size;
      joined.splice(-1, 1, [...letters, { ...first, isSpaced }, ...rest]);
    } else joined.push(letters);
  }
  return joined;
}

function follows(last: Glyph, next: Glyph, widestGap: number, rules: Box[]): boolean {
  const size = Math.max(last.size, next.size);
  const gap = next.left - last.right;
  if (Math.abs(next.angle - last.angle) > 2) return false;
  if (Math.abs(next.baseline - last.baseline) > 0.6 * size) return false;
  if (gap > widestGap * size || next.right < last.left - size) return false;
  const [, y] = next.centre;
  const divides = (it: Box) =>
    it.left > last.right - 1 && it.right < next.left + 1 && it.top < y && it.bottom > y;
  return gap < WORD_GAP * size || next.angle !== 0 || !rules.some(divides);
}

function toPhrase(letters: Letter[]): Phrase {
  const base = letters.reduce((most, it) => (it.size > most.size * 1.05 ? it : most));
  let text = "";
  let script = "";
  let isStruck = false;
  for (const letter of inReadingOrder(letters)) {
    const next = scriptMark(letter, base);
    if (isStruck && !letter.isStruck) text += STRIKE;
    // Without the space, a footnote's number would run into the figure after it.
    if (letter.isSpaced || (script && !next && /\d/.test(letter.text))) text += " ";
    if (!isStruck && letter.isStruck) text += STRIKE;
    text += (next === script ? "" : next) + letter.text;
    script = next;
    isStruck = Boolean(letter.isStruck);
  }
  return {
    text: isStruck ? text + STRIKE : text,
    angle: base.angle,
    left: letters.reduce((least, it) => Math.min(least, it.left), Infinity),
    right: letters.reduce((most, it) => Math.max(most, it.right), -Infinity),
    top: base.baseline - 0.7 * base.size,
    bottom: base.baseline + 0.1 * base.size,
  };
}

function scriptMark({ size, baseline, colours }: Glyph, base: Glyph): string {
  // A scan's recognised words wander, and the text beside a drop capital is no superscript.
  if (colours.length === 0 || size < 0.4 * base.size) return "";
  const rise = (base.baseline - baseline) / base.size;
  const isSmaller = size < 0.9 * base.size;
  if (rise > (isSmaller ? 0.15 : 0.25)) return RAISED;
  return isSmaller && rise < -0.06 ? LOWERED : "";
}

/** Hebrew and Arabic are painted from the left, with figures and Latin words already in order. */
function inReadingOrder(letters: Letter[]): Letter[] {
  const isBackward = (it: Letter) => RIGHT_TO_LEFT.test(it.text) && !/\p{N}/u.test(it.text);
  if (!letters.some(isBackward)) return letters;
  const isForward = (it: Letter) => !isBackward(it) && /[\p{L}\p{N}%$€£]/u.test(it.text);
  const isMainlyBackward =
    letters.filter(isBackward).length >= letters.filter(isForward).length / 2;
  const placed = letters.toSorted((a, b) => a.left - b.left);
  if (!isMainlyBackward) return reverseRuns(placed, isBackward, isForward);
  return reverseRuns(reverseLetters(placed), isForward, isBackward);
}

function reverseRuns(
  letters: Letter[],
  isMember: (it: Letter) => boolean,
  isEnd: (it: Letter) => boolean,
): Letter[] {
  const kinds = letters.map((it) => (isMember(it) ? "m" : isEnd(it) ? "e" : " ")).join("");
  const ordered = [...letters];
  for (const { index, 0: run } of kinds.matchAll(/m[m ]*m/g)) {
    ordered.splice(index, run.length, ...reverseLetters(letters.slice(index, index + run.length)));
  }
  return ordered;
}

function reverseLetters(letters: Letter[]): Letter[] {
  return letters
    .map((it, index) => ({ ...it, isSpaced: (letters[index + 1] ?? letters[0] ?? it).isSpaced }))
    .toReversed();
}
