import { distance } from "fastest-levenshtein";

/** One edit turns a shorter word into too many others. */
const MIN_LETTERS_FOR_EDIT = 5;

/** These change the meaning: "convened a council" reports, it does not ask. */
const ENDINGS = ["s", "d", "ed", "r"];

/** One edit from a word of the grammar, but meant as written. */
const OTHER_WORDS = new Set([
  "cancer",
  "fellow",
  "motels",
  "about",
  "deride",
  "expert",
  "invent",
  "insert",
  "invest",
  "heave",
  "sounds",
  "tires",
]);

export function isSwapOf(typed: string, word: string): boolean {
  if (typed.length !== word.length || word.length < 3) return false;
  let at = 0;
  while (at < word.length && word[at] === typed[at]) at++;
  if (typed[at] !== word[at + 1]) return false;
  return typed === word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
}

export function isTypoOf(typed: string, word: string): boolean {
  if (isSwapOf(typed, word)) return true;
  if (word.length < MIN_LETTERS_FOR_EDIT || Math.abs(typed.length - word.length) > 1) return false;
  if (OTHER_WORDS.has(typed) || ENDINGS.some((ending) => typed === word + ending)) return false;
  // People rarely miss the first letter, and without it "please" is "lease".
  return typed[0] === word[0] && distance(typed, word) === 1;
}
