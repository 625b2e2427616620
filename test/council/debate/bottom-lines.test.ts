import { expect, test } from "vitest";
import { verdictOf } from "../../../src/council/verdict/verdict.ts";
import { cardView } from "../../../src/views/card/card.ts";
import {
  convene,
  critique,
  map,
  opening,
  run,
  sample,
  scripted,
  SEATS,
  textOf,
} from "../../support/council.ts";

const [P, V, S] = SEATS;
const AT_ONCE = "billing sundays deal office launch licence queue review schule".split(" ");
const SAMPLES = [...AT_ONCE, "hire", "rewrite", "offer"];

/** Each seat is its opening bottom line, how it critiques, and what is laid over that reply. */
function council(seats, charter = {}, others = {}) {
  const replies = seats.flatMap(([bottomLine, how = {}, reply = {}], index) => [
    [`r1-${SEATS[index]}`, opening(SEATS[index], { bottomLine })],
    [`r2-${SEATS[index]}`, (turn) => ({ ...critique(turn, how), bottomLine: null, ...reply })],
  ]);
  return run(
    convene({ size: seats.length, ...charter }),
    scripted({ ...Object.fromEntries(replies), ...others }),
  );
}
const campsOf = (record) => verdictOf(record).camps.map(({ seats }) => seats);
const topOf = (record) => textOf({ sections: cardView(record).sections.slice(0, 1) }).split("\n");

test.for(SAMPLES)("%s replays to its camps", (name) => {
  const record = sample(name);
  expect(campsOf(record)).toEqual(name === "offer" ? [[P, S], [V]] : [[P, V, S]]);
  const moved = verdictOf(record).moves.filter(({ kind }) => kind === "moved");
  expect(moved.map(({ seat }) => seat)).toEqual(["hire", "rewrite"].includes(name) ? [V] : []);
  expect(topOf(record)[2].includes("before reading one another")).toBe(AT_ONCE.includes(name));
});

test("the samples average at most 200 words a card and 8,500 tokens a council", () => {
  const mean = (measure) => SAMPLES.map(sample).reduce((sum, it) => sum + measure(it), 0) / 12;
  const body = (record) =>
    textOf({ sections: cardView(record).sections.filter((it) => !it.quiet) });
  const sent = ({ prompt, result }) => prompt + JSON.stringify(JSON.parse(result.raw));
  expect(mean((it) => body(it).split(/\s+/).length)).toBeLessThanOrEqual(200);
  expect(mean((it) => it.attempts.map(sent).join("").length / 4)).toBeLessThanOrEqual(8_500);
});

test("a bottom line is backed, not reworded", () => {
  const record = council([
    ["Buy", {}, { bottomLine: "Buy, reworded" }],
    ["Build", { backs: P, movedBy: [P] }],
    ["Wait", { backs: "new" }, { bottomLine: "Rent" }],
  ]);
  const last = verdictOf(record).positions.filter(({ round }) => round === 2);
  expect(last.map(({ text }) => text)).toEqual([
    "Buy. Position 0 in round 2.",
    "Buy. Position 1 in round 2.",
    "Rent. Position 2 in round 2.",
  ]);
  expect(textOf(cardView(record))).toContain(
    "Visionary began with “Build”, and was moved by Pragmatist",
  );
});

test("a plan never takes the place of a bottom line because a critique left the field out", () => {
  const record = council([["Buy", {}, { bottomLine: undefined }], ["Build"]]);
  expect(topOf(record)[0]).toBe("Split: “Buy” vs. “Build”");
});

test("No is a bottom line", () => {
  expect(topOf(council([["Yes"], ["No"]]))[0]).toBe("Split: “Yes” vs. “No”");
});

test("the same words are one camp, whatever the critics say", () => {
  expect(campsOf(council([["Buy"], ["buy."], ["Build"]]))).toEqual([[P, V], [S]]);
  const restated = council([["Buy"], ["Build", { backs: "new" }, { bottomLine: "Buy" }]]);
  expect(topOf(restated)).toEqual([
    "Buy",
    expect.any(String),
    expect.stringContaining("after Visionary moved"),
  ]);
});

test("the seed picks whose wording heads a camp, and the others' stay on the card", () => {
  const same = { same: [P, V, S] };
  const records = [0, 1, 2].map((seed) =>
    council(
      [
        ["Buy", same],
        ["Buy it", same],
        ["Purchase", same],
      ],
      { seed },
    ),
  );
  expect(records.map((it) => topOf(it)[0])).toEqual(["Buy", "Buy it", "Purchase"]);
  expect(textOf(cardView(records[0]))).toContain("Skeptic (GPT), who says “Purchase”");
});

test.for([
  [
    { rounds: 1, verdict: "map" },
    {},
    "Not compared: “Buy” · “Build”",
    "No seat reviewed another's answer.",
  ],
  [{ verdict: "map" }, {}, "Split: “Buy” vs. “Build”", "Pragmatist and Skeptic vs. Visionary."],
  [{ verdict: "none" }, {}, "Split: “Buy” vs. “Build”", "Pragmatist and Skeptic vs. Visionary."],
  [
    {},
    { camp: null },
    "Split: “Buy” vs. “Build”",
    "Pragmatist and Skeptic vs. Visionary. The referee wants a fact first.",
  ],
  [
    {},
    { camp: "K2" },
    "Split: “Build” vs. “Buy”",
    "The referee leans to a minority: “Build”, with Visionary. Pragmatist and Skeptic dissent.",
  ],
])("the top of the card, for %j and the lean %j", ([charter, lean, headline, line]) => {
  const referee = map({ lean: { ...map().lean, ...lean } });
  const record = council([["Buy"], ["Build"], ["Buy"]], charter, { referee });
  expect(topOf(record)).toEqual([headline, record.charter.question, expect.stringContaining(line)]);
  expect(cardView(record).title).toBe(topOf(record).slice(0, 2).join(" · "));
});

test("seats that read one another are not said to have chosen blind", () => {
  const record = council([["Buy"], ["Buy"]], { flow: "sequential" });
  expect(topOf(record)).toEqual([
    "Not blind · Buy",
    expect.any(String),
    "Both seats gave this answer. Your call.",
  ]);
});
