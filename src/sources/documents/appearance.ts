// How the look of text changes what it says: struck, raised, numbered, or not to be seen at all.
import { colord, extend } from "colord";
import names from "colord/plugins/names";
import type { Contents } from "./contents.ts";
import { counterText } from "./word/numbering.ts";

export type LeftOut = NonNullable<Contents["leftOut"]>;

export interface Marks {
  isStruck: boolean;
  /** `superscript` and `subscript` may be shortened, as in CSS. */
  position: string | undefined;
}

/** Of 255, in each of red, green and blue. */
const FAINTEST_DIFFERENCE = 10;

extend([names]);

/** Stands in for text that a person does not see, and reports that there was some. */
export function withheld(text: string, leftOut: LeftOut): string {
  if (!text.trim()) return text;
  leftOut.set("hidden content", "hidden");
  return "";
}

export function markedText(text: string, { isStruck, position = "" }: Marks): string {
  const shift = position.startsWith("super") ? "^" : position.startsWith("sub") ? "_" : "";
  const strike = isStruck ? "~~" : "";
  if (!shift && !strike) return text;
  return text.replace(/\S(.*\S)?/g, (words) => strike + shift + words + strike);
}

/** Editors split a word into runs at will, and `~~9~~~~00~~` is one figure. */
export function joinRuns(runs: string[]): string {
  return runs.join("").replaceAll("~~~~", "");
}

/** Takes CSS colours. An unknown colour, such as a photograph's, hides nothing. */
export function blendsIn(text: string | undefined, background: string | undefined): boolean {
  if (!text || !background) return false;
  const [ink, paper] = [colord(text), colord(background)];
  if (!ink.isValid() || !paper.isValid()) return text === background;
  if (ink.alpha() === 0) return true;
  const [a, b] = [ink.toRgb(), paper.toRgb()];
  const difference = Math.max(Math.abs(a.r - b.r), Math.abs(a.g - b.g), Math.abs(a.b - b.b));
  return paper.alpha() === 1 && difference <= FAINTEST_DIFFERENCE;
}

/** `style` is CSS's or PowerPoint's, such as `upper-roman` or `alphaLcPeriod`. */
export function listNumber(count: number, style: string): string {
  const kind = /roman/.test(style) ? "Roman" : /alpha|latin/.test(style) ? "Letter" : "";
  return `${counterText(count, (/upper|Uc/.test(style) ? "upper" : "lower") + kind)}.`;
}
