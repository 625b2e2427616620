import { join } from "node:path";
import { expect, it } from "vitest";
import { hear, score } from "./hear.ts";

// Every set is model-written and model-labelled.

it.each([
  ["triggers.jsonl", 120],
  ["replies.jsonl", 81],
  ["wordings.jsonl", 578],
  ["fresh/a.jsonl", 130],
  ["fresh/b.jsonl", 130],
  ["fresh/replies.jsonl", 110],
  ["fresh/replies-b.jsonl", 110],
  ["fresh/replies-c.jsonl", 110],
])("gets every line of %s right", (file, total) => {
  expect(score(join(import.meta.dirname, file))).toEqual({ total, misses: [], unasked: [] });
});

// Counts only, so that a failure shows none of the lines and the set stays unseen.
it.each([
  ["fresh/c.jsonl", 126],
  ["fresh/replies-d.jsonl", 116],
])("keeps its score on the held-out %s", (file, right) => {
  const { total, misses, unasked } = score(join(import.meta.dirname, file));
  expect(total - misses.length).toBeGreaterThanOrEqual(right);
  expect(unasked.length).toBe(0);
});

it.each([
  "we don't need another council on this",
  "another council would be overkill",
  "maybe a fresh council could look at tax later",
  "Tom wants a separate panel on pricing",
  "the city council needs running again",
  "the import job needs running again",
  "we need a new panel for the roof",
  "I'd like a second opinion before we have another council look at it",
  "the last follow-up council on pricing was useless",
  "if the quote changes, have another council dig into it",
  "don't do it fresh",
  "we had a new council look at that last week",
  "we have another council looking at tax already",
  "we have a new council tax bill",
  "I have a follow-up question: who pays?",
  "i need a follow-up email for the client",
  "we have a second round in March",
  "we need another round of interviews",
  "we need a follow-up with the supplier",
  "I'd like a follow-up on this from Dana next week",
  "could a new council look at this, or is that a waste of money?",
  "can another council review our decision after it's recorded?",
  "could a second panel look different?",
  "can a new council look at files I upload?",
  "it needs redoing every year, the roof coating",
  "the paint is peeling, needs redoing",
  "we want this redone by a proper contractor",
  "i want a deep dive on this in our next meeting",
  "we need a deep dive on costs, I'll do it myself",
  "repeat the analysis in simple words",
  "the bread: we do it fresh every morning",
  "do it fresh or buy frozen?",
  "do we need a follow-up on pricing?",
  "we need a second round to close the funding",
  "we want a new panel installed",
  "another run, and the machine will break",
  "we need a new council election",
  "I want another debate with my cofounder first",
  "i need a second panel on the dashboard",
  "we want another council to approve the permit",
  "time for a rerun?",
  "that needs rerunning at some point",
])("starts no council on %j", (text) => {
  const heard = hear(`@council ${text}`, true);
  const starts =
    ["convene", "follow-up", "invert", "redo"].includes(heard.intent) && !heard.confirm;
  expect(starts).toBe(false);
});
