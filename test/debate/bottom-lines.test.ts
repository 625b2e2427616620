import { expect, test } from "vitest";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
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
} from "../support/council.ts";

const [P, V, S] = SEATS;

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
const campsOf = (record) => computeVerdict(record).camps.map(({ seats }) => seats);
const topOf = (record) => textOf({ sections: cardView(record).sections.slice(0, 1) }).split("\n");

test.for([
  ["billing", [[P, V, S]], []],
  ["office", [[P, V, S]], []],
  ["hire", [[P, V, S]], [V]],
  ["offer", [[P, S], [V]], []],
])("the older record %s keeps its camps", ([name, camps, movers]) => {
  const record = sample(name);
  expect(campsOf(record)).toEqual(camps);
  const moved = computeVerdict(record).moves.filter(({ kind }) => kind === "moved");
  expect(moved.map(({ seat }) => seat)).toEqual(movers);
  expect(topOf(record)[1].includes("independently")).toBe(["billing", "office"].includes(name));
  expect(textOf(cardView(record))).toContain(computeVerdict(record).best.plan);
});

test("a first-release position, which is too long for a headline, is on the card whole", () => {
  const record = sample("first-release/licence");
  for (const { position } of computeVerdict(record).camps)
    expect(textOf(cardView(record))).toContain(position.text);
});

test("a bottom line is backed, not reworded", () => {
  const record = council([
    ["Buy", {}, { bottomLine: "Buy, reworded" }],
    ["Build", { backs: P }],
    ["Wait", { backs: "new" }, { bottomLine: "Rent" }],
  ]);
  const last = computeVerdict(record).positions.filter(({ round }) => round === 2);
  expect(last.map(({ text }) => text)).toEqual(["Buy", "Buy", "Rent"]);
  expect(textOf(cardView(record))).toContain("Gemini came round to it.");
});

test("a critique that leaves the field out keeps its bottom line", () => {
  const record = council([["Buy", {}, { bottomLine: undefined }], ["Build"]], { verdict: "none" });
  expect(topOf(record)[0]).toBe("Split: “Buy”, or “Build”");
});

test("No is a bottom line", () => {
  expect(topOf(council([["Yes"], ["No"]], { verdict: "none" }))[0]).toBe("Split: “Yes”, or “No”");
});

test("the same words are one camp, whatever the critics say", () => {
  expect(campsOf(council([["Buy"], ["buy."], ["Build"]]))).toEqual([[P, V], [S]]);
  const restated = council([["Buy"], ["Build", { backs: "new" }, { bottomLine: "Buy" }]], {
    verdict: "none",
  });
  expect(topOf(restated)).toEqual(["Buy", expect.stringContaining("Gemini came round to it.")]);
});

test("with no referee the seed picks whose wording heads a camp, and the others' stay on the card", () => {
  const same = { same: [P, V, S] };
  const records = [0, 1, 2].map((seed) =>
    council(
      [
        ["Buy", same],
        ["Buy it", same],
        ["Purchase", same],
      ],
      { seed, verdict: "none" },
    ),
  );
  expect(records.map((it) => topOf(it)[0])).toEqual(["Buy", "Buy it", "Purchase"]);
  expect(textOf(cardView(records[0]))).toContain("GPT put it: “Purchase”");
});

const SPLIT = "Split: “Buy”, or “Build”";

test.for([
  [
    { rounds: 1, verdict: "map" },
    {},
    "Not compared: “Buy”, or “Build”",
    "Claude, Gemini and GPT answered, and none checked another.",
  ],
  [{ verdict: "map" }, {}, SPLIT, "Claude and GPT vs. Gemini."],
  [{ verdict: "none" }, {}, SPLIT, "Claude and GPT vs. Gemini."],
  [{}, { camp: null }, SPLIT, "Claude and GPT vs. Gemini. The referee wants a fact first."],
  [
    {},
    { camp: "K2" },
    "Build",
    "Gemini wrote this. The referee picked it, although it is a minority's. No other model checked it. Claude and GPT dissent: “Buy”.",
  ],
])("the top of the card, for %j and the lean %j", ([charter, lean, headline, line]) => {
  const referee = map({ lean: { ...map().lean, ...lean } });
  const record = council([["Buy"], ["Build"], ["Buy"]], charter, { referee });
  expect(topOf(record)).toEqual([headline, line]);
  expect(cardView(record).title).toMatch(/Buy.*Build|Build.*Buy/);
});

test("seats that read one another are not said to have chosen blind", () => {
  const record = council([["Buy"], ["Buy"]], { flow: "sequential" });
  expect(topOf(record)).toEqual([
    "Not blind · Buy",
    expect.stringMatching(/^\w+ wrote this\. \w+ chose the same\. No other/),
  ]);
});
