import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { hear } from "./hear.ts";

const page = readFileSync(new URL("../../docs/phrases.md", import.meta.url), "utf8");

/** A table's first heading says how its examples are used: Say, Add or Reply. */
const examples = page
  .split("\n\n")
  .filter((block) => block.startsWith("|"))
  .flatMap((table) => {
    const [heading, , ...rows] = table.split("\n").map((row) => row.split("|").slice(1, 3));
    return rows.flatMap(([said, means]) =>
      Array.from(said.matchAll(/`(.+?)`/g), ([, words]) => ({
        use: heading[0].trim(),
        words,
        meaning: parseYaml(`{${means.replaceAll("`", "")}}`),
      })),
    );
  });

it("the page has examples of each use", () => {
  expect(new Set(examples.map(({ use }) => use))).toEqual(new Set(["Say", "Add", "Reply"]));
});

it.each(examples)("$use $words", ({ use, words, meaning }) => {
  if (use === "Add") {
    const intent = hear(`convene a council on the lease, ${words}`);
    expect(intent).toEqual({ intent: "convene", question: "the lease", options: meaning });
  } else {
    const intent = hear(words, use === "Reply");
    expect({ ...intent, ...("options" in intent && intent.options) }).toMatchObject(meaning);
  }
});
