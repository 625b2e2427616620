import { format, isDateFormat, isValidFormat } from "numfmt";

const DAYS_FROM_1900_TO_1904 = 1462;

/** The formats that a workbook gives only by number (ECMA-376, 18.8.30), in runs of ids. */
const BUILT_IN: [first: number, last: number, format: string][] = [
  [1, 1, "0"],
  [2, 2, "0.00"],
  [3, 3, "#,##0"],
  [4, 4, "#,##0.00"],
  [9, 9, "0%"],
  [10, 10, "0.00%"],
  [14, 17, "yyyy-mm-dd"],
  [18, 21, "hh:mm"],
  [22, 22, "yyyy-mm-dd hh:mm"],
  [27, 31, "yyyy-mm-dd"],
  [32, 35, "hh:mm"],
  [36, 36, "yyyy-mm-dd"],
  [45, 45, "mm:ss"],
  [46, 46, "[h]:mm:ss"],
  [47, 47, "mm:ss.0"],
  [50, 58, "yyyy-mm-dd"],
];

export function builtInFormat(id: number): string {
  return BUILT_IN.find(([first, last]) => first <= id && id <= last)?.[2] ?? "General";
}

/** As the sheet shows it, but a date has its year first: 01/02 is another day in each country. */
export function numberText(value: number, pattern: string, startsIn1904: boolean): string {
  // Excel keeps 15 digits. The rest are the noise of binary fractions.
  const plain = String(Number(value.toPrecision(15)));
  if (/^(general|@)$/i.test(pattern) || !isValidFormat(pattern)) return plain;
  const codes = pattern.replace(/"[^"]*"|\\.|\[[^\]]*\]|AM\/PM/gi, "");
  if (!isDateFormat(pattern) || !/[yd]|mmm/i.test(codes)) return format(pattern, value).trim();
  const day = startsIn1904 ? value + DAYS_FROM_1900_TO_1904 : value;
  const time = /h/i.test(codes) ? ` hh:mm${/s/i.test(codes) ? ":ss" : ""}` : "";
  return format(`yyyy-mm-dd${time}`, day);
}
