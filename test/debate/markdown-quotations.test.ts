import { expect, it } from "vitest";
import { checkedQuote, quotedRange } from "../../src/debate/evidence.ts";

const match = (quote, text) =>
  checkedQuote({ source: "S1", quote }, [{ id: "S1", kind: "link", name: "a", link: null, text }])
    .match;

it.each([
  "The Team plan costs **$12 a seat** each month.",
  "The [Team plan](https://example.com/a_(b) 'Plans') costs $12 a seat.",
  "The **[Team _plan_](/plans)** costs `$12` a *seat*.",
])("finds plain words in %j, and marks them", (source) => {
  const quote = "Team plan costs $12 a seat";
  expect(match(quote, source)).toBe("found");
  const { text, start, end } = quotedRange(quote, source);
  expect(text.slice(start, end)).toBe(quote);
});

it.each([
  ["it costs **$12** a seat", "Now it costs $12 a seat.", "found"],
  ["it costs **$12", "Now it costs **$12 a seat**.", "found"],
  ["it costs $12 a seat", "Now it costs ~~$12~~ a seat.", "not-found"],
  ["the total is 234", "So the total is 2*3*4.", "not-found"],
  ["set maxrowcount to ten", "Then set max_row_count to ten.", "not-found"],
  ["900 a week each", "It is 1,**900** a week each.", "not-found"],
  ["[plan](a b c)", "The plan is good.", "too-short"],
])("%j in %j is %s", (quote, source, expected) => {
  expect(match(quote, source)).toBe(expected);
});
