import { describe, expect, test } from "vitest";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import { answersView } from "../../src/messages/all-answers.ts";
import { councilWording } from "../../src/report/wording.ts";
import { convene, critique, opening, run, scripted, SEATS, textOf } from "../support/council.ts";
import { forHostileCouncils, stepsIn } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";
import { sentAnswers, sentMarks } from "../support/sent.ts";

const ROOMS = {
  anywhere: () => true,
  slack: PLATFORMS.slack.fits,
  discord: PLATFORMS.discord.fits,
};
const CRITICS = [
  [{}, 80],
  [{ accord: 100, rounds: 2 }, 15],
  [{ accord: 0, rounds: 2 }, 15],
  [{ bottomLines: 0, rounds: 2 }, 15],
  [{ isUnspaced: true }, 20],
];

const tagsIn = (text) => text.match(/Tag-[\w-]+?-n\d+/g) ?? [];
/** Letters alone: formatting, source marks and people's names are all that may change. */
const lettersIn = (text) =>
  text.replaceAll(/\[S\d+\]|Person 1|@everyone <!here> <b>Sam<\/b>|```js|\P{L}/gu, "");
const answerLines = (sections) =>
  sections.filter(({ isAnswer }) => isAnswer).flatMap(({ lines }) => lines);
const ownText = (sections) =>
  answerLines(sections)
    .flatMap(({ style, text }) => (style === "note" ? [] : text))
    .join("\n");
const topOf = (card) => card.sections.find(({ heading }) => heading);
/** As much of a bottom line as is never cut. */
const start = (record, { bottomLine }) =>
  councilWording(record)
    .say(bottomLine.replace(/\p{Cc}|\p{Cf}|\p{Cs}/gu, " "))
    .slice(0, 12);
const says = (record, text, held) =>
  text.includes(tagsIn(held.bottomLine)[0] ?? start(record, held));

/** The card's answers, each with the step that wrote it. One ends where the bot speaks again. */
function answersOn({ sections }) {
  const runs = [[]];
  for (const section of sections) {
    if (section.isAnswer) runs.at(-1).push(section);
    else runs.push([]);
  }
  return runs
    .filter((it) => it.length > 0)
    .map((it) => ({ sections: it, step: stepsIn(ownText(it))[0] }));
}

describe.for(Object.keys(ROOMS))("%s", (room) => {
  const fits = ROOMS[room];
  const cards = new WeakMap();
  async function check(property) {
    for (const [overrides, runs] of CRITICS) {
      await forHostileCouncils(
        (council) => {
          const { record } = council;
          if (!cards.has(record)) cards.set(record, cardView(record, fits));
          const card = cards.get(record);
          const { models } = councilWording(record);
          property({
            council,
            record,
            card,
            held: sentAnswers(council),
            name: (seat) => models([seat]),
          });
        },
        overrides,
        runs,
      );
    }
  }

  test("the card fits", () => check(({ card }) => expect(fits(card)).toBe(true)));

  test("3. an answer is one seat's text, unedited, under its name, and a cut is owned up to", () =>
    check(({ record, card, held, name }) => {
      const text = textOf(card);
      for (const { sections, step } of answersOn(card)) {
        const { author, answer } = held.values().find((it) => it.step === step);
        const [shown, sent] = [lettersIn(ownText(sections)), lettersIn(answer)];
        expect(sent.slice(0, shown.length)).toBe(shown);
        const above = textOf({
          sections: card.sections.slice(0, card.sections.indexOf(sections[0])),
        });
        expect(above.match(/\w+ wrote this/g).at(-1)).toBe(`${name(author)} wrote this`);
        const next = card.sections[card.sections.indexOf(sections.at(-1)) + 1];
        if (shown !== sent) expect(next.lines[0].text).toMatch(/^… \d+ more line/);
      }
      const { best } = computeVerdict(record);
      const isCut = text.includes("in “Rest of the answer”");
      expect(card.buttons.some(({ label }) => label === "Rest of the answer")).toBe(isCut);
      if (room === "anywhere") expect(isCut).toBe(false);
      if (best?.text && !isCut) expect(answersOn(card)[0].step).toBe(best.step);
    }));

  test("11. every seat is named beside the bottom line that it ended on, and its answer is a press away", () =>
    check(({ record, card, held, name }) => {
      const top = topOf(card);
      const wordings = card.sections.at(-2);
      const all = lettersIn(ownText(answersView(record).sections));
      for (const [seat, own] of held) {
        expect(top.lines[0].text).toContain(name(seat));
        expect(all).toContain(lettersIn(own.answer));
        // A seat's own wording comes first, then its camp's. The headline is for those named with neither.
        const lead = String.raw`\b${name(seat)}\b(?:,? \w+)*? (?:put it|dissents?|says?): `;
        const named = new RegExp(
          `${lead}“(.*?)(?=” · |”\\.? \\w+(?:,? \\w+)* (?:dissents?|says?): |$)`,
        );
        const beside =
          named.exec((wordings.quiet && wordings.lines[0].text) || "") ??
          named.exec(top.lines[0].text);
        expect(says(record, beside?.[1] ?? top.heading, own)).toBe(true);
      }
      expect(card.buttons.some(({ label }) => label === "All answers")).toBe(held.size > 0);
    }));

  test("12. the headline is a seat's bottom line, and the top and the notification name every camp's", () =>
    check(({ record, card, held }) => {
      if (held.size === 0) return;
      const top = topOf(card);
      const bottomLines = [...held.values()].flatMap(({ bottomLine }) => tagsIn(bottomLine));
      expect(bottomLines).toEqual(expect.arrayContaining(tagsIn(top.heading)));
      expect(held.values().some((it) => says(record, top.heading, it))).toBe(true);
      for (const { seats } of computeVerdict(record).camps) {
        for (const text of [textOf({ sections: [top] }), card.title])
          expect(seats.some((seat) => says(record, text, held.get(seat)))).toBe(true);
      }
      if (
        record.charter.verdict !== "lean" &&
        computeVerdict(record).outcome === "split" &&
        new Set(held.values()).size > 1
      )
        expect(top.heading).toContain("Split: ");
    }));

  test("16. a dispute is directly under its line, and only marked lines are called checked", () =>
    check(({ council, record, card, name }) => {
      const { lines, best } = computeVerdict(record);
      const linesOf = (step) => lines.filter((it) => it.step === step);
      const disputes = (line) => [...sentMarks(council, line)].filter(([, it]) => !it.isRight);
      for (const { sections, step } of answersOn(card)) {
        const notes = [];
        for (const { style, text } of answerLines(sections)) {
          if (style !== "note") notes.push([]);
          else if (text.startsWith("⚠")) notes.at(-1).push(text);
        }
        for (const [index, under] of notes.entries()) {
          const sent = disputes(linesOf(step)[index]);
          expect(under).toHaveLength(sent.length);
          for (const [critic, { why }] of sent) {
            const note = under.find((it) => it.startsWith(`⚠ ${name(critic)} disputes this`));
            expect(note).toContain(why ? "“" : "gave no reason");
            if (why && !note.endsWith("…”")) expect(note).toContain(tagsIn(why)[0]);
          }
        }
      }
      if (!best?.lines.length) return;
      const marked = linesOf(best.step).filter((it) => sentMarks(council, it).size > 0).length;
      const all = linesOf(best.step).length;
      const checked =
        marked === all ? /(?<!model) checked it/ : `checked ${marked} of its ${all} line`;
      expect(topOf(card).lines[0].text).toMatch(
        marked === 0 ? "No other model checked it." : checked,
      );

      // While any of the answer is shown, so is every dispute of it, even of a line that was cut.
      if (answersOn(card)[0]?.step !== best.step) return;
      const end = card.sections.findIndex((it) => it.heading && it !== topOf(card));
      const shown = card.sections.slice(0, end < 0 ? undefined : end).flatMap(({ lines }) => lines);
      expect(
        shown.filter(({ style, text }) => style === "note" && text.startsWith("⚠")),
      ).toHaveLength(linesOf(best.step).flatMap(disputes).length);
    }));
});

test.for(
  Object.keys(PLATFORMS).flatMap((name) => [
    [name, "lean"],
    [name, "map"],
  ]),
)("nine camps of nothing but markup, decided, fit on %s with a %s", ([name, verdict]) => {
  const line = (seat) => `${SEATS.indexOf(seat)}${"<*_&>".repeat(60)}`;
  const marks = Object.fromEntries(SEATS.map((seat) => [seat, "dispute"]));
  const replies = Object.fromEntries(
    SEATS.flatMap((seat) => [
      [`r1-${seat}`, opening(seat, { bottomLine: line(seat), answer: line(seat) })],
      [`r2-${seat}`, (turn) => ({ ...critique(turn, { marks }), objection: line(seat) })],
    ]),
  );
  const record = run(convene({ size: 9, verdict, question: `${line("")}?` }), scripted(replies));
  const decision = {
    by: { name: "Ada" },
    kind: "other",
    choice: line(""),
    reason: line(""),
    cites: [],
    at: 0,
  };
  const { fits } = PLATFORMS[name];
  const card = cardView({ ...record, decisions: [decision] }, fits);
  expect(fits(card)).toBe(true);
  for (const seat of SEATS) expect(textOf(card)).toContain(line(seat).slice(0, 119));
});
