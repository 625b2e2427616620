import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { threadCardView } from "../../src/report/card/card.ts";
import { run, textOf } from "../support/council.ts";
import { conveneOn } from "../support/threads.ts";

const SEATS = { A: "pragmatist", B: "visionary", C: "skeptic" };
const read = (path) =>
  JSON.parse(readFileSync(new URL(`../samples/checked/${path}.json`, import.meta.url), "utf8"));
const CASES = read("cases");

/** The recorded critics all saw the same letters, where the product gives each reader its own. */
function relettered(critique, letters) {
  const label = (id) => (SEATS[id[0]] ? letters[SEATS[id[0]]] + id.slice(1) : id);
  const reviews = critique.reviews.map((review) => ({
    ...review,
    answer: label(review.answer),
    right: review.right.map(label),
    wrong: review.wrong.map((it) => ({ ...it, line: label(it.line) })),
  }));
  return { ...critique, reviews, backs: label(critique.backs) };
}

/** The recorded referee calls an addition `B+A2`: the second of critic B's to answer A. */
function additionIds(id, add, prompt) {
  return add.map((name) => {
    const [, critic, answer, number] = /(\w)\+(\w)(\d)/.exec(name);
    const { reviews } = read(`${id}/critique-${SEATS[critic]}`);
    const text = reviews.find((it) => it.answer === answer).missed[number - 1];
    const entry = prompt.split("\n").findLast((line) => line.endsWith(`An addition: ${text}`));
    return /^\[(\w+)\]/.exec(entry)[1];
  });
}

/** With `hasSlip`, Pragmatist's answer has a planted error, and the referee shows it all the same. */
function replay(thread, hasSlip = false) {
  const { id } = thread;
  return run(conveneOn(thread), ({ step: { kind, seat }, letters, call }) => {
    if (kind === "referee") {
      const { best, add } = hasSlip ? { best: "A", add: [] } : read(`${id}/referee`);
      return { best: letters[SEATS[best]], add: additionIds(id, add, call.prompt) };
    }
    const isSlipped = hasSlip && (kind === "opening") === (seat.id === "pragmatist");
    const reply = read(`${id}/${isSlipped ? "slip/" : ""}${kind}-${seat.id}`);
    return kind === "opening" ? reply : relettered(reply, letters);
  });
}

const cardOf = (record) => textOf(threadCardView(record, () => true));
const wordsIn = (text) => text.match(/\p{L}+/gu).join(" ");

test("of the ten councils, the game's release date alone is split", () => {
  const outcomes = Object.groupBy(CASES, (it) => computeVerdict(replay(it)).outcome);
  expect(outcomes.split.map(({ id }) => id)).toEqual(["04-game-release-date"]);
  expect(outcomes["one-camp"]).toHaveLength(9);
});

describe.for(CASES)("$id", (thread) => {
  test("the card has the answer that the referee picked, whole, and its additions", () => {
    const { best, add } = read(`${thread.id}/referee`);
    const { answer, bottomLine } = read(`${thread.id}/opening-${SEATS[best]}`);
    const record = replay(thread);
    const { sections } = threadCardView(record, () => true);
    const lines = sections.flatMap((it) => (it.isAnswer ? it.lines : []));
    const shown = lines.filter(({ style }) => style !== "note").map(({ text }) => text);
    expect(sections[0].heading).toBe(bottomLine);
    expect(wordsIn(shown.join("\n"))).toBe(wordsIn(answer));
    expect(computeVerdict(record).additions).toHaveLength(add.length);
    expect(cardOf(record)).not.toContain(thread.question);
  });

  test("a planted error has both critics' reasons directly under its line", () => {
    const { answer } = read(`${thread.id}/slip/opening-pragmatist`);
    const card = cardOf(replay(thread, true)).split("\n");
    for (const critic of ["visionary", "skeptic"]) {
      const { reviews } = read(`${thread.id}/slip/critique-${critic}`);
      const { wrong } = reviews.find((it) => it.answer === "A");
      expect(wrong).not.toEqual([]);
      for (const { line, why } of wrong) {
        const disputed = answer.split("\n").filter((it) => it.trim())[line.slice(1) - 1];
        const above = card.slice(0, card.findIndex((it) => it.includes(why)) + 1);
        expect(wordsIn(above.findLast((it) => !it.startsWith("⚠")))).toBe(wordsIn(disputed));
      }
    }
  });
});
