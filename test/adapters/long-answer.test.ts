import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoMessages } from "../../adapters/replies.ts";
import { fitsDiscord } from "../../adapters/discord/render.ts";
import { fitsSlack } from "../../adapters/slack/render.ts";
import { SEED } from "../support/seed.ts";

const line = fc
  .tuple(
    fc.constantFrom("word ", "*_", "語", "😀"),
    fc.constantFrom(1, 40, 300, 2500),
    fc.constantFrom(undefined, "bullet", "code"),
  )
  .map(([unit, times, style]) => ({ text: unit.repeat(times), style }));
const checkedLine = fc
  .tuple(line, fc.boolean())
  .map(([it, isDisputed]) => (isDisputed ? [it, { text: "⚠ no", style: "note" }] : [it]));
const answer = fc.array(checkedLine, { minLength: 1, maxLength: 5 }).map((lines) => [
  { heading: "Claude", lines: [{ text: "Checked." }] },
  { lines: lines.flat(), isAnswer: true },
]);
const ink = (text) => text.replace(/[\s•`┃┣━]/g, "");
const wordsIn = (sections) =>
  sections.flatMap(({ heading = "", lines }) => heading + lines.map((it) => it.text).join(""));

test.for(Object.entries({ slack: fitsSlack, discord: fitsDiscord }))(
  "on %s, any answers arrive whole in five messages that fit, with each note under its line",
  async ([, fits]) => {
    const property = fc.property(fc.array(answer, { minLength: 1, maxLength: 5 }), (answers) => {
      const sections = answers.flat();
      const messages = splitIntoMessages({ title: "All answers", sections, buttons: [] }, fits);
      expect(messages.length).toBeLessThanOrEqual(5);
      const read = messages.flatMap(({ view, file }) => {
        expect(fits(view)).toBe(true);
        if (file) return file.content;
        const own = view.sections.filter(({ quiet }) => !quiet);
        expect(own[0].lines[0]?.style).not.toBe("note");
        expect(own.at(-1).isAnswer).toBe(true);
        return wordsIn(own);
      });
      expect(ink(read.join(""))).toBe(ink(wordsIn(sections).join("")));
    });
    await fc.assert(property, { seed: SEED, numRuns: 100 });
  },
);
