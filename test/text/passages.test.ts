import * as fc from "fast-check";
import { expect, it } from "vitest";
import { relevantPassages } from "../../src/text/passages.ts";

it("leaves a text that fits as it is", () => {
  expect(relevantPassages("One.\n\nTwo.", "three", 10)).toBe("One.\n\nTwo.");
});

it.each([
  ["Deskline is loved by teams. ", "Our prices start at $36 a seat.", "Deskline price per seat"],
  [
    "当社は多くのお客様に選ばれています。",
    "月額料金は一人あたり三千円です。",
    "デスクラインの料金",
  ],
])("finds the one sentence that matters among: %s", (filler, fact, query) => {
  const kept = relevantPassages(filler.repeat(400) + fact + filler.repeat(400), query, 600);
  expect(kept).toContain(fact);
  expect(kept).toMatch(/^\[…\]\n.*\n\[…\]$/s);
});

it("keeps the opening when nothing matches", () => {
  const kept = relevantPassages(`First. ${"More of it. ".repeat(500)}`, "zebra", 600);
  expect(kept).toMatch(/^First\. .*\[…\]$/s);
});

it("fits the limit with verbatim passages, in order, and marks every gap", async () => {
  const word = fc.constantFrom("price ", "seat. ", "\n", "料金", "です。", "😀", "x".repeat(90));
  const texts = fc.array(word, { minLength: 50, maxLength: 600 }).map((words) => words.join(""));
  const property = fc.property(texts, fc.integer({ min: 20, max: 2000 }), (text, limit) => {
    const kept = relevantPassages(text, "price 料金", limit);
    expect(kept.length).toBeLessThanOrEqual(limit);
    expect(kept.isWellFormed()).toBe(true);
    const parts = kept.split("[…]").map((part) => part.trim());
    expect(text.trim().startsWith(parts[0] ?? "")).toBe(true);
    expect(text.trim().endsWith(parts.at(-1) ?? "")).toBe(true);
    let from = 0;
    for (const part of parts) {
      const at = text.indexOf(part, from);
      expect(at).not.toBe(-1);
      from = at + part.length;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
