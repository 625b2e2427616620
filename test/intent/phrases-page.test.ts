import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { checked, hear } from "./hear.ts";

const page = readFileSync(new URL("../../docs/phrases.md", import.meta.url), "utf8");

/** A table's first heading says how its examples are used: Say, Add, Reply or Write. */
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
  expect(new Set(examples.map(({ use }) => use))).toEqual(
    new Set(["Say", "Add", "Reply", "Write"]),
  );
});

const usedAs = (...uses: string[]) => examples.filter(({ use }) => uses.includes(use));
const flat = (intent?: object) => ({ ...intent, ...(intent as { options?: object }).options });

it.each(usedAs("Say", "Reply"))("$words is exact", ({ use, words, meaning }) => {
  const { intent, isExact } = hear(words, use === "Reply");
  expect(flat(intent)).toMatchObject(meaning);
  expect(isExact).toBe(true);
});

it.each(usedAs("Add"))("$words is an option wherever it stands apart", ({ words, meaning }) => {
  for (const text of [
    `convene a council on the lease, ${words}`,
    `convene a council, ${words}: the lease`,
    `convene a council ${words} on the lease`,
    `convene a council: ${words}. the lease`,
  ]) {
    expect(hear(text).intent).toEqual({
      intent: "convene",
      question: "the lease",
      options: meaning,
    });
  }
});

it.each(usedAs("Add"))("the reader can give the option $words", ({ meaning }) => {
  // A model may write false for a field that does not apply, so the reader says "no".
  const research = { true: "yes", false: "no" }[meaning.research];
  const reading = checked("the lease", { intent: "convene", ...meaning, research });
  expect(reading?.intent).toEqual({ intent: "convene", question: "the lease", options: meaning });
});

it.each(usedAs("Write"))("$words reaches the reader, which can say so", ({ words, meaning }) => {
  expect([hear(words).isExact, hear(words, true).isExact]).toEqual([false, false]);
  const { confirm, ...reply } = meaning;
  expect(flat(checked(words, { ...reply, sure: !confirm })?.intent)).toMatchObject(meaning);
});
