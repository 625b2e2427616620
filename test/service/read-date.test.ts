import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readDate } from "../../src/service/read-date.ts";
import { shownDate } from "../../src/text/dates.ts";
import { addCatalogue } from "../../src/words/catalogues.ts";
import { inLanguage } from "../../src/words/words.ts";

beforeAll(() => {
  vi.useFakeTimers({ now: new Date("2026-12-10T09:00:00Z"), toFake: ["Date"] });
  for (const language of ["de", "ja", "it", "pl"]) addCatalogue(language, {});
});
afterAll(() => vi.useRealTimers());

const read = (language, text) => inLanguage(language, () => readDate(text, "due"));

test.for([
  "2027-01-22",
  "２０２７－０１－２２",
  "2027/1/22",
  "2027年1月22日",
  "２０２７年１月２２日まで",
  "1月22日",
  "2027년 1월 22일",
  "2027. 1. 22.",
  "1월 22일까지",
  "22.01.2027",
  "22/1/2027",
  "bis zum 22. Januar 2027",
  "22 de enero de 2027",
  "le 22 janvier 2027",
  "22 de janeiro de 2027",
  "by the 22nd of January",
])("%s is the same day to everyone", (text) => {
  for (const language of ["en", "de", "ja", "pl"]) expect(read(language, text)).toBe("2027-01-22");
});

test.for([
  ["en", "in 3 months"],
  ["en", "in 3 Monaten"],
  ["ja", "3ヶ月後"],
  ["ja", "３か月後"],
  ["en", "3개월 후"],
  ["en", "3个月后"],
  ["en", "em 3 meses"],
  ["en", "dans 3 mois"],
  ["it", "tra 3 mesi"],
  ["pl", "za 3 miesiące"],
  ["de", "10.03.2027"],
])("in %s, %s is three months on", ([language, text]) =>
  expect(read(language, text)).toBe("2027-03-10"),
);

test.for([
  ["ja", "来週の金曜日", "not a date"],
  ["de", "zwei Wochen nach dem 22. Januar", "not a date"],
  ["en", "not before March or April", "not a date"],
  ["pl", "22 stycznia, 17:00", "not a date"],
  ["ja", "2027年2月30日", "not a date"],
  ["en", "10.03.2027", "day first or month first"],
  ["de", "bis 10/03/2027", "day first or month first"],
  ["ja", "2020年1月22日", "in the past"],
])("in %s, %s is refused", ([language, text, cause]) =>
  expect(() => read(language, text)).toThrow(cause),
);

test.for([
  ["en", "2027-01-22"],
  ["de", "22. Januar 2027"],
  ["ja", "2027年1月22日"],
  ["pl", "22 stycznia 2027"],
])("a day is shown in %s as %s", ([language, shown]) =>
  expect(inLanguage(language, () => shownDate(Date.UTC(2027, 0, 22)))).toBe(shown),
);
