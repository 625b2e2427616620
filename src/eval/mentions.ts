import { oneLine } from "../text/text.ts";

/** Digits with every separator that joins them, so that 124 is not found in 3,124 or 124.5. */
const NUMBER = /\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*/g;
/** Scripts without spaces have no edge of a word to look for. */
const WORD_CHARACTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`;

/** Whether the text has one of these as a whole number or as whole words. */
export function mentionsAny(text: string, wanted: (number | string)[]): boolean {
  const plain = plainText(text);
  const numbers = (plain.match(NUMBER) ?? []).map(numberIn);
  return wanted.some((it) => {
    if (typeof it === "number") return numbers.includes(it);
    const phrase = plainText(it).replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    // A time may run straight into "am", so only a digit can continue a digit.
    const after = /\d$/.test(phrase) ? String.raw`\d` : WORD_CHARACTER;
    return new RegExp(`(?<!${WORD_CHARACTER})${phrase}(?!${after})`, "u").test(plain);
  });
}

function plainText(text: string): string {
  return oneLine(text.normalize("NFKC").replaceAll(/[*`]/g, "")).toLowerCase();
}

/** A point is decimal, as in the cases' JSON, unless a comma or another point follows it. */
function numberIn(written: string): number {
  const hasPointGroups = /^\d{1,3}(?:\.\d{3})+(?:,\d+|\.\d{3})$/.test(written);
  const ungrouped = written.replaceAll(hasPointGroups ? /\./g : /[ '’]|,(?=\d{3}(?!\d))/g, "");
  return Number(ungrouped.replace(",", "."));
}
