import { join } from "node:path";
import { expect, it } from "vitest";
import { score } from "./hear.ts";

// Every set is model-written and model-labelled.

it.each([
  ["triggers.jsonl", 120],
  ["replies.jsonl", 81],
  ["wordings.jsonl", 203],
  ["fresh/a.jsonl", 130],
  ["fresh/b.jsonl", 130],
  ["fresh/replies.jsonl", 110],
  ["fresh/replies-b.jsonl", 110],
])("gets every line of %s right", (file, total) => {
  expect(score(join(import.meta.dirname, file))).toEqual({ total, misses: [], unasked: [] });
});

// Counts only, so that a failure shows none of the lines and the set stays unseen.
it("keeps its score on the held-out set", () => {
  const { total, misses, unasked } = score(join(import.meta.dirname, "fresh/c.jsonl"));
  expect(total - misses.length).toBeGreaterThanOrEqual(126);
  expect(unasked.length).toBe(0);
});
