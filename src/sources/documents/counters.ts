// The numbers of lists, clauses and notes: 4, 04, d or IV.

const ROMAN_DIGITS = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"];
const ROMAN_SIGNS = ["IVX", "XLC", "CDM", "M"];
/** Past this, letters and Roman numerals grow without bound. */
const MOST_SPELLED = 3999;

/** `format` is Word's, such as `lowerRoman`. An unknown format gets the same number in digits. */
export function counterText(count: number, format = "decimal"): string {
  if (format === "none") return "";
  if (format === "decimalZero") return String(count).padStart(2, "0");
  if (count < 1 || count > MOST_SPELLED) return String(count);
  if (format.startsWith("lower")) {
    return counterText(count, format.replace("lower", "upper")).toLowerCase();
  }
  if (format === "upperLetter") {
    return String.fromCharCode(65 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  }
  if (format !== "upperRoman") return String(count);
  return ROMAN_SIGNS.map((signs, power) =>
    ROMAN_DIGITS[Math.floor(count / 10 ** power) % 10]?.replace(/./g, (it) =>
      signs.charAt("abc".indexOf(it)),
    ),
  )
    .toReversed()
    .join("");
}

/** `style` is CSS's or PowerPoint's, such as `upper-roman` or `alphaLcPeriod`. */
export function listNumber(count: number, style: string): string {
  const kind = /roman/.test(style) ? "Roman" : /alpha|latin/.test(style) ? "Letter" : "";
  return `${counterText(count, (/upper|Uc/.test(style) ? "upper" : "lower") + kind)}.`;
}
