import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { escapeLine, undoMarkup } from "../../../adapters/slack/markup.ts";
import { fitsSlack, renderBlocks, renderNotification } from "../../../adapters/slack/render.ts";
import { messageSchema, visibleText } from "../../fakes/slack/blocks.ts";
import { SEED } from "../../support/seed.ts";

it.each([
  "max_retry_count and job_id",
  "2 * 3 * 4",
  "~5 ms, or ~10 ms",
  "at 10:30:45",
  'Zoë’s "plan": 50% (é, 日本語)',
  "SELECT * FROM t",
])("leaves ordinary text alone: %s", (text) => expect(escapeLine(text)).toBe(text));

it.each([
  ["<#C1|general> <#C2|>", "#general #C2"],
  ["<http://example.com|example.com> <mailto:a@b.co|a@b.co>", "example.com a@b.co"],
  ["<https://example.com/a|the plan>", "the plan (https://example.com/a)"],
  ["<!here|here> <!subteam^S1|@ops> <!date^1^{date}|1 May>", "@here @ops 1 May"],
  ["&amp;lt; &lt;@U1&gt;", "&lt; <@U1>"],
])("undoes %s", (markup, text) => expect(undoMarkup(markup)).toBe(text));

it("renders any view that fits within Slack's limits, with every character shown", async () => {
  const pieces = [
    "*",
    "_",
    "~",
    "`",
    "<!here>",
    "&",
    ">",
    " ",
    "\n",
    "a",
    ":",
    "https://",
    "😀".repeat(900),
  ];
  const text = fc
    .string({ unit: fc.constantFrom(...pieces), maxLength: 12 })
    .map((end) => `x${end}`);
  const line = fc.record({ text, style: fc.constantFrom(undefined, "quote", "bullet") });
  const section = fc.record({
    heading: text,
    lines: fc.array(line, { maxLength: 3 }),
    quiet: fc.boolean(),
  });
  const ink = (shown) => shown.replace(/[\s•]/g, "");
  const property = fc.property(
    text,
    fc.array(section, { minLength: 1, maxLength: 2 }),
    (title, sections) => {
      const view = { title, sections, buttons: [] };
      fc.pre(fitsSlack(view));
      const message = { text: renderNotification(view), blocks: renderBlocks(view, null) };
      expect(messageSchema.safeParse(message).error).toBeUndefined();
      const written = sections.flatMap(({ heading, lines }) => [
        heading,
        ...lines.map((each) => each.text),
      ]);
      expect(ink(visibleText(message))).toBe(ink(written.join("")));
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 2000 });
});

describe("the text for a screen reader", () => {
  const card = (title, answer) => ({
    title,
    sections: [
      { isAnswer: true, lines: answer },
      { heading: "Dissent", lines: [{ text: "Gemini: use <Redis>", url: "https://example.com" }] },
    ],
    buttons: [{ label: "All answers", action: "answers" }],
  });
  const rich = (text) => ({ text, spans: [{ text }] });

  it("has the notification and then the message, with no ping or address", () => {
    const code = { text: "curl https://example.com <!here>", style: "code" };
    expect(renderNotification(card("Postgres", [rich("One table."), code])).split("\n")).toEqual([
      "Postgres",
      "Start of the answer.",
      "One table.",
      "```",
      "curl https:\u00AD//example.com &lt;!here&gt;",
      "```",
      "End of the answer.",
      "Dissent",
      "Gemini: use &lt;Redis&gt;",
      "[All answers]",
    ]);
  });

  it("does not say a notice twice", () => {
    const view = { title: "a *b*", sections: [{ lines: [{ text: "a *b*" }] }], buttons: [] };
    expect(renderNotification(view)).toBe("a *b*");
  });

  it("keeps nine camps, a dispute and the dissent when the answer is too long", () => {
    const title = Array.from({ length: 9 }, (_, n) => `Camp ${n}: ${"x".repeat(120)}`).join(" · ");
    const lines = Array.from({ length: 40 }, (_, n) => rich(`Line ${n} ${"語".repeat(60)}`));
    const note = { text: "Claude disputes this", style: "note" };
    const text = renderNotification(card(title, [...lines, note]));
    expect(text.startsWith(`${title}\n`)).toBe(true);
    expect(text).toMatch(
      /Line 0 [^]*left out[^]*Line 39 語+\nClaude disputes this\n[^]*Gemini: use/,
    );
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4000);
  });

  it("makes a card shorten its bottom lines before any camp is cut off", () => {
    expect(fitsSlack(card("&".repeat(9 * 120), []))).toBe(false);
  });
});
