import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toMarkdown } from "../../../adapters/discord/markup.ts";
import { thirdPartyDir } from "../../support/third-party.ts";
import { liveParts, visibleText } from "../../fakes/discord/markup.ts";
import { startBot, viewOf } from "./bot.ts";
import { SEED } from "../../support/seed.ts";

const HOSTILE = [
  "@everyone",
  "@here",
  "<@123>",
  "<@&1>",
  "https://a.example/x_y_",
  "discord.gg/x",
  "[a](https://b.example)",
  "**",
  "_",
  "`",
  "```",
  "||",
  "~~",
  "\\",
  "# ",
  "-# ",
  "> ",
  "- ",
  "1. ",
  "\n",
  " ",
  "word",
  ":smile:",
  "é😀",
];

test("any text reads as it was written, and none of it is live", async () => {
  const texts = fc
    .array(fc.constantFrom(...HOSTILE), { maxLength: 12 })
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(texts, (text) => {
      const markdown = toMarkdown([{ lines: [{ text }] }]);
      const squeeze = (each) => each.replace(/^ +$/gm, "").trim();
      expect(liveParts(markdown)).toEqual([]);
      expect(squeeze(visibleText(markdown))).toBe(squeeze(text));
    }),
    { seed: SEED, numRuns: 1000 },
  );
});

test("ordinary prose is sent without a single escape", () => {
  const text =
    'Redis (v7.2) costs $0.09 & isn\'t "free": 3 > 2, e.g. ada@example.com, well-known #1!';
  expect(toMarkdown([{ lines: [{ text }] }])).toBe(text);
});

test("headings, bullets, quotes, links and small print use Discord's own styles", () => {
  const url = "https://discord.com/channels/1/2/3";
  expect(
    toMarkdown([
      {
        heading: "Dissent",
        lines: [
          { text: "a\nb", style: "quote" },
          { text: "c", style: "bullet", url },
        ],
      },
      { quiet: true, lines: [{ text: "7 calls" }] },
    ]),
  ).toBe(`**Dissent**\n> a\n> b\n- [c](<${url}>)\n\n-# 7 calls`);
});

test("mentions stay text in posts and edits", async () => {
  const { discord, chat, openThread } = await startBot();
  const place = await openThread();
  const id = await chat.post(place, viewOf("@everyone"), "m");
  await chat.edit(place, id, viewOf("@here <@123> https://a.example"));
  expect(discord.posts(place.thread)[0].text).toBe("@here <@123> https://a.example");
});

test("escapes count towards the limit, and a view past it arrives whole as a file", async () => {
  const { discord, chat, openThread } = await startBot();
  const place = await openThread();
  const [long, escaped] = ["x".repeat(3700), "`".repeat(2100)];
  expect([chat.fits(viewOf(long)), chat.fits(viewOf(escaped))]).toEqual([true, false]);
  await chat.post(place, viewOf(long), "a");
  await chat.post(place, viewOf(escaped, [{ label: "Decide", action: "d" }]), "b");
  expect(discord.posts(place.thread)).toMatchObject([{ text: long }, { buttons: ["Decide"] }]);
  expect(discord.files()[0].content.toString()).toBe(escaped);
});

test("the fake refuses and records a request that Discord would refuse", async () => {
  const { discord, chat, openThread } = await startBot();
  const twins = [
    { label: "A", action: "same" },
    { label: "B", action: "same" },
  ];
  await expect(chat.post(await openThread(), viewOf("x", twins), "m")).rejects.toThrow(
    "duplicated",
  );
  expect(discord.violations.splice(0)).toHaveLength(1);
});

test.skipIf(!thirdPartyDir)(
  "the fake applies the OpenAPI spec (needs COUNCIL_TEST_DATA)",
  async () => {
    const { discord, chat, openThread } = await startBot();
    await expect(chat.post(await openThread(), viewOf("x"), "m".repeat(26))).rejects.toThrow(
      "against the spec",
    );
    expect(discord.violations.splice(0)).toHaveLength(1);
  },
);
