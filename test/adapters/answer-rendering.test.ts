import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as discord from "../../adapters/discord/render.ts";
import { plainSections } from "../../adapters/plain-text.ts";
import * as slack from "../../adapters/slack/render.ts";
import { checkMessage } from "../fakes/discord/checks.ts";
import { liveParts, markdownOf, smallPrint, visibleText } from "../fakes/discord/markup.ts";
import * as slackFake from "../fakes/slack/blocks.ts";
import { SEED } from "../support/seed.ts";

const SOURCE = "https://discord.com/channels/1/2/3";
const NOTE = "⚠ GPT disputes this: “no”";
const HOSTILE = [
  ..."* ** _ ~ ~~ ` `` ``` || \\ [ ] & : @ everyone <!here> <@1> <@U1> https: //a.example".split(
    " ",
  ),
  "[a](https://b.example)",
  "-# ",
  "# ",
  "> ",
  "- ",
  "1. ",
  "\n",
  "\r",
  "\u2028",
  " ",
  "┣━ ",
  "日本語",
  "😀",
  NOTE,
];

const flag = fc.constantFrom(undefined, undefined, true);
const anySpan = fc.record({
  text: fc.string({ unit: fc.constantFrom(...HOSTILE), maxLength: 5 }),
  bold: flag,
  italic: flag,
  code: flag,
  struck: flag,
  url: fc.constantFrom(undefined, undefined, undefined, SOURCE),
});
const line = (spans, more = {}) => ({ text: spans.map((it) => it.text).join(""), spans, ...more });
const anyLine = fc
  .tuple(
    fc.array(anySpan, { maxLength: 4 }),
    fc.record({
      style: fc.constantFrom(undefined, "bullet", "quote", "code"),
      depth: fc.constantFrom(0, 1, 12),
    }),
  )
  .map(([spans, more]) => line(spans, more));
const anyAnswer = fc.array(fc.array(anyLine, { maxLength: 3 }), { minLength: 1, maxLength: 3 });
const note = { text: NOTE, style: "note" };
const card = (paragraphs) => ({
  title: "Top",
  sections: [
    { lines: [{ text: "Top" }] },
    ...paragraphs.map((lines) => ({ lines, isAnswer: true })),
    { lines: [{ text: "End" }] },
  ],
  buttons: [{ label: "All answers", action: "a" }],
});
const ink = (text) => text.replace(/[\s•]/g, "");
const written = (view) => ink(view.sections.flatMap((it) => it.lines.map((l) => l.text)).join(""));
const check = (assertion) =>
  fc.assert(
    fc.property(anyAnswer, (paragraphs) => assertion(card([...paragraphs, [note]]))),
    { seed: SEED, numRuns: 1000 },
  );

function onSlack(blocks) {
  const message = JSON.parse(JSON.stringify({ text: "Top", blocks }));
  expect(slackFake.messageSchema.safeParse(message).error).toBeUndefined();
  return message;
}

function onDiscord(view) {
  const { body, files } = discord.renderForDiscord(view);
  const world = { violations: [] };
  checkMessage(world, body, files);
  expect([world.violations, files]).toEqual([[], []]);
  return body;
}

describe("a hostile answer shows every character, stays inside its frame and cannot draw a note", () => {
  it("on Slack", () =>
    check((view) => {
      const message = onSlack(slack.renderBlocks(view, null));
      expect(ink(slackFake.visibleText(message))).toBe(written(view));
      expect(message.blocks.map((it) => it.type).join(" ")).toMatch(
        /^section divider (rich_text )*context divider section actions$/,
      );
      for (const [, url] of JSON.stringify(message).matchAll(/"url":"(.*?)"/g))
        expect(url).toBe(SOURCE);
    }));

  it("on Discord", () =>
    check((view) => {
      const body = onDiscord(view);
      const markdown = markdownOf(body);
      expect(ink(visibleText(markdown))).toBe(written(view));
      expect(body.components.map((it) => it.type)).toEqual([10, 14, 10, 14, 10, 1]);
      expect(smallPrint(markdown)).toEqual([NOTE]);
      expect(liveParts(markdown)).toEqual([]);
    }));

  it("in a terminal, however narrow", () =>
    check((view) => {
      const rows = plainSections(view.sections, { columns: 44 }).split(/[\n\r\u2028]/);
      const answer = rows.slice(2, -2);
      expect(answer.filter((row) => !row.startsWith("┃"))).toEqual([`┣━ ${NOTE}`]);
      expect(answer.filter((row) => row.length > 44)).toEqual([]);
    }));
});

const CODE = "if a:\n    run(`ls`, 'https://a.example/*')";
const formatted = card([
  [line([{ text: "これは" }, { text: "「重要」", bold: true }, { text: "です" }])],
  [
    line([{ text: "Run " }, { text: "a*b", code: true }], { style: "bullet", number: 3 }),
    line(
      [
        { text: "old ", struck: true },
        { text: "p. 4", url: SOURCE },
      ],
      { style: "bullet", depth: 1 },
    ),
    note,
    line([{ text: "then", italic: true }], { style: "bullet", number: 4 }),
  ],
  [{ text: CODE, style: "code" }],
  [{ text: "one\ntwo", style: "quote" }],
]);

describe("an answer keeps its formatting", () => {
  it("on Slack", () => {
    const { blocks } = onSlack(slack.renderBlocks(formatted, null));
    expect(blocks[2].elements).toMatchObject([
      {
        elements: [
          { text: "これは" },
          { text: "「重要」", style: { bold: true } },
          { text: "です" },
        ],
      },
      { style: "ordered", offset: 2, elements: [{ elements: [{}, { style: { code: true } }] }] },
      { indent: 1, elements: [{ elements: [{ style: { strike: true } }, { url: SOURCE }] }] },
    ]);
    expect(blocks[4].elements).toMatchObject([
      { offset: 3, elements: [{ elements: [{ style: { italic: true } }] }] },
      { type: "rich_text_preformatted", elements: [{ text: CODE }] },
      { type: "rich_text_quote", elements: [{ text: "one\ntwo" }] },
    ]);
  });

  it("on Discord", () => {
    expect(onDiscord(formatted).components[2].content).toBe(
      `これは**「重要」**です\n\n3. Run \`a*b\`\n   - ~~old~~ [p. 4](<${SOURCE}>)\n-# ${NOTE}\n4. *then*\n\n\`\`\`\n${CODE}\n\`\`\`\n\n> one\n> two`,
    );
  });

  it("as text", () => {
    expect(plainSections(formatted.sections.slice(1, -1)).split("\n")).toEqual([
      "┃ これは**「重要」**です",
      "┃",
      "┃ 3. Run `a*b`",
      `┃    • ~~old~~ p. 4 (${SOURCE})`,
      `┣━ ${NOTE}`,
      "┃ 4. *then*",
      "┃",
      ...["```", ...CODE.split("\n"), "```"].map((row) => `┃ ${row}`),
      "┃",
      "┃ │ one",
      "┃ │ two",
    ]);
  });
});

it("fits forty paragraphs and a dozen notes in one message", () => {
  const paragraph = line([{ text: "Point. ", bold: true }, { text: "word ".repeat(12) }]);
  const view = card(
    Array.from({ length: 40 }, (_, at) =>
      at % 3 === 0 && at < 36 ? [paragraph, note] : [paragraph],
    ),
  );
  expect([slack.fitsSlack(view), discord.fitsDiscord(view)]).toEqual([true, true]);
  onSlack(slack.renderBlocks(view, null));
  onDiscord(view);
});

it("counts Discord's components, where many short answers share a message", () => {
  const answers = (count) => ({
    ...card([]),
    sections: Array.from({ length: count }, () => card([[{ text: "a" }]]).sections).flat(),
  });
  expect([discord.fitsDiscord(answers(9)), discord.fitsDiscord(answers(10))]).toEqual([
    true,
    false,
  ]);
  onDiscord(answers(9));
});

it("spreads a line that outgrows a Slack message over several, and loses nothing", () => {
  const view = card([[{ text: "let a = 1;\n".repeat(3000), style: "code" }]]);
  const pages = slack.paginate(slack.renderBlocks(view, null)).map(onSlack);
  expect(ink(pages.map(slackFake.visibleText).join(""))).toBe(written(view));
});
