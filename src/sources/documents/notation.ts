// How plain text shows what a page shows by its looks: ~~struck~~, ^raised, _lowered and ☒ ticked.

export const STRIKE = "~~";
export const RAISED = "^";
export const LOWERED = "_";

export interface Marks {
  isStruck: boolean;
  /** `superscript` and `subscript` may be shortened, as in CSS. */
  position: string | undefined;
}

/** The words of each line, without the space around them. */
const WORDS = /\S(.*\S)?/g;

export function markedText(text: string, { isStruck, position = "" }: Marks): string {
  const shift = position.startsWith("super") ? RAISED : position.startsWith("sub") ? LOWERED : "";
  const shifted = shift ? text.replace(WORDS, (words) => shift + words) : text;
  return isStruck ? struckText(shifted) : shifted;
}

export function struckText(text: string): string {
  return text.replace(WORDS, (words) => STRIKE + words + STRIKE);
}

/** Editors split a word into runs at will, and `~~9~~~~00~~` is one figure. */
export function joinRuns(runs: string[]): string {
  return runs.join("").replaceAll(STRIKE + STRIKE, "");
}

export function tickBox(isTicked: boolean): string {
  return isTicked ? "☒" : "☐";
}
