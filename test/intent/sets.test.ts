import { join } from "node:path";
import { expect, it } from "vitest";
import { score } from "./hear.ts";

// Every set is model-written and model-labelled.

it.each([
  ["triggers.jsonl", 120],
  ["replies.jsonl", 81],
  ["fresh/a.jsonl", 130],
  ["fresh/b.jsonl", 130],
])("gets every line of %s right", (file, total) => {
  expect(score(join(import.meta.dirname, file))).toEqual({ total, misses: [], unasked: [] });
});

// Counts only, so that a failure shows none of the lines and the set stays unseen.
it("keeps its score on the held-out set", () => {
  const { total, misses, unasked } = score(join(import.meta.dirname, "fresh/c.jsonl"));
  expect(total - misses.length).toBeGreaterThanOrEqual(126);
  expect(unasked.length).toBe(0);
});

it("keeps its score on the held-out replies to cards", () => {
  const { total, misses, unasked } = score(join(import.meta.dirname, "fresh/replies.jsonl"));
  expect(total - misses.length).toBeGreaterThanOrEqual(99);
  expect(unasked.length).toBe(0);
});
