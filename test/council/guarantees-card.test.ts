import { describe, expect, test } from "vitest";
import { verdictOf } from "../../src/council/verdict/verdict.ts";
import { clip, oneLine } from "../../src/text/text.ts";
import { cardView } from "../../src/views/card/card.ts";
import { creditOf, wordingOf } from "../../src/views/words.ts";
import { convene, opening, run, scripted, SEATS, critique, textOf } from "../support/council.ts";
import { forHostileCouncils, stepsIn } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";

const CRITICS = {
  "mixed critics": {},
  "critics that call everything the same": { accord: 100, rounds: 2 },
  "critics that call nothing the same": { accord: 0, rounds: 2 },
  "replies with no bottom line": { bottomLines: 0, rounds: 2 },
};

/** What each seat ends on, worked out from the stored turns alone. */
function finalAnswers({ turns, charter }) {
  let held = new Map();
  for (let round = 1; round <= charter.rounds; round++) {
    const next = new Map(held);
    for (const turn of turns.filter((it) => it.round === round && it.seat && it[it.kind])) {
      const { bottomLine, position, backs, unclear } = turn[turn.kind];
      if (!position && !bottomLine) continue;
      const backed = held.get(unclear && !bottomLine ? turn.seat : backs);
      if (backed && (backed.isStated || bottomLine !== undefined))
        next.set(turn.seat, { ...backed, plan: position });
      else if (bottomLine)
        next.set(turn.seat, { line: bottomLine, plan: position, isStated: true });
      else next.set(turn.seat, { line: position, plan: "" });
    }
    held = next;
  }
  return held;
}

const headlineOf = (card) => card.sections.find(({ heading }) => heading).heading;
/** As much of a bottom line as may never be cut. */
const start = (record, line) => clip(wordingOf(record).say(line), 120).replace(/…$/, "");

describe.for(Object.keys(CRITICS))("with %s", (critics) => {
  const check = (property) =>
    forHostileCouncils(property, CRITICS[critics], critics === "mixed critics" ? 80 : 20);

  test.for(Object.keys(PLATFORMS))("11. every seat speaks, on %s", async (name) => {
    const { fits, markup, visible } = PLATFORMS[name];
    await check(({ record }) => {
      const [card, whole] = [cardView(record, fits), textOf(cardView(record))];
      expect(fits(card)).toBe(true);
      const seen = visible(markup(card));
      const { say } = wordingOf(record);
      for (const [seat, { line, plan }] of finalAnswers(record)) {
        const credit = creditOf(
          record,
          record.charter.seats.find(({ id }) => id === seat),
        );
        const section = card.sections.find(({ lines }) =>
          lines.some(({ style, text }) => style === "bullet" && text.startsWith(credit)),
        );
        const own = section.lines.find(({ text }) => text.startsWith(credit)).text;
        const above = ["How", "Held by"].includes(section.heading)
          ? headlineOf(card)
          : section.heading;
        expect(`${above}\n${own}`).toContain(start(record, line));
        expect(seen).toContain(oneLine(start(record, line)));
        expect(whole).toContain(say(line));
        expect(whole).toContain(say(plan));
        if (!own.includes(say(plan))) expect(seen).toContain("Shortened to fit");
      }
    });
  });

  test("12. the headline is a seat's words, and in a split never one camp's alone", async () => {
    await check(({ record }) => {
      const { camps, outcome } = verdictOf(record);
      const headline = headlineOf(cardView(record));
      const answers = finalAnswers(record);
      const named = camps.filter(({ seats }) =>
        seats.some((seat) => headline.includes(start(record, answers.get(seat).line))),
      );
      expect(named.length).toBeGreaterThanOrEqual(camps.length > 3 ? 2 : camps.length);
      expect(headline.includes("Split: ")).toBe(outcome === "split");
      for (const step of stepsIn(headline)) expect(step).toMatch(/^r\d-/);
    });
  });
});

test.for(Object.keys(PLATFORMS))("nine camps of nothing but markup, decided, fit on %s", (name) => {
  const line = (seat) => `${SEATS.indexOf(seat)}${"<*_&>".repeat(60)}`;
  const replies = Object.fromEntries(
    SEATS.flatMap((seat) => [
      [`r1-${seat}`, opening(seat, { bottomLine: line(seat), position: line(seat) })],
      [`r2-${seat}`, (turn) => ({ ...critique(turn), position: line(seat) })],
    ]),
  );
  const record = run(convene({ size: 9, question: `${line("")}?` }), scripted(replies));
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
