import { expect, test } from "vitest";
import { addCatalogue, catalogueFaults } from "../../src/words/catalogues.ts";
import { inEnglish, inLanguage, inWords, phrase, t, verbatim } from "../../src/words/words.ts";

const FILES = "{count, plural, one {# file} other {# files}}";
addCatalogue("pl", {
  [FILES]: "{count, plural, one {# plik} few {# pliki} other {# plików}}",
  "Read {what}": "Przeczytano {what}",
});

test("a language holds across awaits, and two at once do not mix", async () => {
  const later = (language) =>
    inLanguage(language, async () => {
      await new Promise(setImmediate);
      return [t(FILES, { count: 5 }), inEnglish(() => t(FILES, { count: 1 }))];
    });
  expect(await Promise.all([later("pl-PL"), later("sw")])).toEqual([
    ["5 plików", "1 file"],
    ["5 files", "1 file"],
  ]);
});

test("a stored phrase is said in its reader's language, and people's text stays text", () => {
  const stored = JSON.stringify(phrase("Read {what}", { what: phrase(FILES, { count: 2 }) }));
  expect(inLanguage("pl", () => inWords(JSON.parse(stored)))).toBe("Przeczytano 2 pliki");
  expect(inWords(verbatim("<b>{count}'s #"))).toBe("<b>{count}'s #");
});

test("a translation that loses an argument or does not parse is a fault", () => {
  expect(catalogueFaults({ "Read {what}": "Lu l'{what}", Stop: "{", [FILES]: FILES })).toEqual([
    '"Read {what}" and its translation differ in {what}',
    'The translation of "Stop" is not a valid ICU message',
  ]);
});
