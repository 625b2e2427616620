import { Parser } from "htmlparser2";
import { expect, test } from "vitest";
import { adrMarkdown } from "../../src/exports/adr.ts";
import { briefingPage } from "../../src/exports/briefing.ts";
import { folderFiles } from "../../src/exports/folder/folder.ts";
import { councilJson, searchResultJson } from "../../src/exports/json.ts";
import { recordChapters, recordFile } from "../../src/report/full-record/chapters.ts";
import { recordPage } from "../../src/report/full-record/pages.ts";
import { addCatalogue } from "../../src/words/catalogues.ts";
import { inLanguage } from "../../src/words/words.ts";
import { convene, opening, run, scripted } from "../support/council.ts";
import { forHostileCouncils } from "../support/hostile.ts";
import { contract, decided } from "./html/records.ts";
import { foreignTags } from "./markdown/checks.ts";

const translateAll = (language, translate) =>
  addCatalogue(language, new Proxy({}, { get: (_, key) => translate(key) }));
translateAll("ja", (key) => `訳${key}`);
translateAll("de", (key) => `Ü${key}`);
translateAll("fr", (key) => `"><img src=x> [a](https://x.io) ${key}`);

const council = (language) => decided(contract({ language }));
const forPrograms = (record) =>
  JSON.stringify([councilJson(record), searchResultJson(record), folderFiles(record)]);

test.for([briefingPage, adrMarkdown])("%o is in the council's language, whoever asks", (write) => {
  const text = inLanguage("de", () => write(council("ja")));
  expect(text).toContain("訳Sources");
  expect(text).toBe(write(council("ja")));
  expect(inLanguage("de", () => write(council(undefined)))).not.toContain("Ü");
});

test("the briefing and the JSON name the council's language, even one with no catalogue", () => {
  expect(briefingPage(council("sw-KE"))).toContain('<html lang="sw-KE">');
  expect(["sw-KE", undefined].map((it) => councilJson(council(it)).language)).toEqual([
    "sw-KE",
    "en",
  ]);
});

test("JSON and the folder are the same in any language, also when that language came first", async () => {
  const expectSame = (record) => {
    const copy = structuredClone(record);
    inLanguage("de", () => recordFile(copy));
    expect(inLanguage("de", () => forPrograms(copy))).toBe(forPrograms(record));
  };
  expectSame(council("ja"));
  await forHostileCouncils(({ record }) => expectSame(record), {}, 5);
});

test("in the folder, only the briefing is translated", () => {
  const translated = folderFiles(council("ja")).filter(({ text }) => text.includes("訳"));
  expect(translated.map(({ path }) => path)).toEqual(["summary.html"]);
});

test("every heading of the ADR and every button of the full record is translated", () => {
  const record = council("ja");
  const headings = adrMarkdown(record).match(/^##.*/gm);
  const labels = inLanguage("ja", () =>
    ["", "exports"].flatMap((page) => recordPage(record, page, () => true).buttons),
  ).map(({ label }) => label);
  expect(headings.length).toBeGreaterThan(5);
  expect([...headings, ...labels].filter((it) => !it.includes("訳"))).toEqual([]);
});

test("a translation stays text", () => {
  const record = council("fr");
  const tags = [];
  new Parser({ onopentag: (name) => tags.push(name) }).end(briefingPage(record));
  expect(tags).toContain("nav");
  expect(tags).not.toContain("img");
  const fullRecord = (it) => inLanguage(it.charter.language, () => recordFile(it).content);
  for (const write of [adrMarkdown, fullRecord]) {
    const text = write(record);
    expect(text).toContain("img src=x");
    expect(foreignTags(text)).toEqual(foreignTags(write(council("en"))));
    expect(text).not.toContain("[a](https://x.io)");
  }
});

test.for([
  ["at a stop", `Redis は${"今のところ必要ではありません。".repeat(100)}`, /。$/],
  ["between whole characters", `あ${"か\u3099".repeat(700)}`, /\u3099$/],
])("a long line with no spaces is broken %s", ([, answer, ending]) => {
  const record = run(convene(), scripted({ "r1-skeptic": opening("skeptic", { answer }) }));
  const linesOf = ({ sections }) =>
    sections
      .flatMap(({ lines }) => lines.map(({ text }) => text))
      .filter((it) => /[はか]/.test(it));
  const pieces = linesOf(recordPage(record, "seat2", () => true));
  const whole = linesOf(recordChapters(record).find(({ id }) => id === "seat2"));
  expect(pieces.length).toBeGreaterThan(whole.length);
  expect(pieces.join("")).toBe(whole.join(""));
  for (const piece of pieces) expect(piece).toMatch(ending);
});
