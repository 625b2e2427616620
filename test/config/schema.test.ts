import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonSchema } from "../../src/config/settings-file.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const schema = JSON.parse(read("council.schema.json"));
const accepts = new Ajv().compile(schema);

function settingsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  return [...Object.entries(node.properties ?? {}), ...Object.values(node).flatMap(settingsIn)];
}

test("the schema is shipped and current: if not, run node scripts/schema.ts", () => {
  expect(schema).toEqual(jsonSchema());
  expect(JSON.parse(read("package.json")).files).toContain("council.schema.json");
});

test("every setting has a description and is in the reference", () => {
  const page = read("docs/configuration.md");
  const settings = settingsIn(schema);
  expect(settings.map(([key]) => key)).toContain("confirmAboveTokens");
  expect(settings.filter(([, { description }]) => !description)).toEqual([]);
  expect(settings.map(([key]) => key).filter((key) => !page.includes(key))).toEqual([]);
});

test("the examples in the docs are accepted", () => {
  const examples = readdirSync(new URL("../../docs", import.meta.url))
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => [...read(`docs/${name}`).matchAll(/^```yaml\n(.*?)^```/gms)])
    .map(([, text]) => parse(text, { stringKeys: true }))
    .filter((example) => Object.keys(example).some((key) => key in schema.properties));
  expect(examples.length).toBeGreaterThan(2);
  expect(examples.filter((example) => !accepts(example))).toEqual([]);
});

test("a panel may be a list or a set of keys", () => {
  expect(accepts({ panels: { a: ["x", "y"], b: { seats: ["x", "y"] } } })).toBe(true);
});

test.each([
  { budgit: {} },
  { budget: { perDay: 3 } },
  { budget: { perDayUsd: -1 } },
  { channels: { C1: { provider: ["ollama"] } } },
  { panels: { a: { seets: [] } } },
  { models: [{ provider: "openai" }] },
])("%j is rejected", (settings) => {
  expect(accepts(settings)).toBe(false);
});
