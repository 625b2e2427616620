import { expect, test } from "vitest";
import { configFor } from "../../src/config/channels.ts";
import { inLanguage, t } from "../../src/words/words.ts";
import { load, savedOnWindows } from "./load.ts";

test.each([
  ["de", "de"],
  ["de_DE", "de-DE"],
  ["' PT-br '", "pt-BR"],
  ["no", "no"],
])("language: %s is %s", (typed, tag) => {
  expect(load({}, { "council.yaml": `language: ${typed}` }).language).toBe(tag);
});

test.each(["German", "日本語", "xx", "''", "de, fr"])("language: %s is refused", (typed) => {
  expect(() => load({}, { "council.yaml": `language: ${typed}` })).toThrow(
    /council\.yaml:1: language must be a language's tag, such as de/,
  );
});

test("a channel's language comes before the overall one", () => {
  const config = load({}, { "council.yaml": "language: de\nchannels: { C1: { language: ja } }" });
  const languages = ["C1", "C2"].map((channel) => configFor(config, { channel }).language);
  expect(languages).toEqual(["ja", "de"]);
});

test("one file adds a language, though it was saved on Windows", () => {
  load({}, { "languages/sv_FI.json": savedOnWindows('{\n"Read {what}": "Läste {what}"\n}') });
  expect(inLanguage("sv-FI", () => t("Read {what}", { what: "a.pdf" }))).toBe("Läste a.pdf");
});

test.each([
  ["de.json", '{"Read {what}": "Gelesen: {was}"}', "differ in {what}, {was}"],
  ["pl.json", '{"Stop": "Stop",}', "not valid JSON"],
  ["pl.json", '{"Stop": ["Stop"]}', "must be one object"],
  ["polish.json", "{}", "no language's tag"],
])("a faulty %s is refused by name: %s", (name, text, cause) => {
  const loading = () => load({}, { [`languages/${name}`]: text });
  expect(loading).toThrow(`${name}: `);
  expect(loading).toThrow(cause);
});
