import { expect, test } from "vitest";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import {
  convene,
  critique,
  Failed,
  opening,
  run,
  sample,
  scripted,
  SEATS,
  textOf,
} from "../support/council.ts";

// Seats are numbered from 0. A case gives each seat's critique, in seat order.

const FAILS = new Failed("refused");
const seatAt = (index) => SEATS[index] ?? index;
const numbers = (seats) => seats.map((seat) => SEATS.indexOf(seat)).join("");
const same = (...seats) => ({ same: seats });

function reply(stance) {
  if (stance === FAILS) return FAILS;
  const { same: alike = [], mark, backs, concedes } = stance;
  return (turn) =>
    critique(turn, {
      same: alike && alike.map(seatAt),
      marks: { [SEATS[0]]: mark },
      backs: seatAt(backs),
      concedes,
    });
}

function council(rounds, charter = {}, others = {}) {
  const replies = rounds.flatMap((stances, past) =>
    stances.map((stance, seat) => [`r${past + 2}-${SEATS[seat]}`, reply(stance)]),
  );
  const record = convene({ size: rounds[0].length, rounds: rounds.length + 1, ...charter });
  return run(record, scripted({ ...Object.fromEntries(replies), ...others }));
}

const nine = (stance) => SEATS.map((_, seat) => stance(seat));
const ALL = same(...SEATS.keys());
const inThirds = (seat) => same(seat % 3, (seat % 3) + 3, (seat % 3) + 6);

// The referee leans to the first camp. After the others, ! is "Dissent" and ~ is "Also held".
test.for([
  ["two that confirm each other", [same(1), same(0)], "01"],
  ["two that differ", [{}, {}], "0 1!"],
  ["sameness that is not returned", [same(1), {}], "0 1!"],
  ["sameness that only the other denies", [{}, same(0)], "0 1~"],
  ["two that do not say", [{ same: null }, { same: null }], "0 1~"],
  ["two that swap sides", [{ backs: 1 }, { backs: 0 }], "0 1!"],
  ["one of two won over", [{}, { backs: 0 }], "01"],
  ["one of two critics fails", [same(1), FAILS], "0 1~"],
  ["three of one mind", [ALL, ALL, ALL], "012"],
  ["two against one", [same(2), {}, same(0)], "02 1!"],
  ["a chain, which is not transitive", [same(1), same(0, 2), same(1)], "01 2!"],
  ["a star, which is not transitive", [same(1, 2), same(0), same(0)], "01 2!"],
  ["a new position", [ALL, ALL, { ...ALL, backs: "new" }], "01 2!"],
  ["two new positions", [{}, { backs: "new" }, { backs: "new" }], "0 1! 2!"],
  ["backing that cannot be read", [ALL, ALL, { ...ALL, backs: "all of them" }], "01 2~"],
  ["three that rotate", [{ backs: 1 }, { backs: 2 }, { backs: 0 }], "0 1! 2!"],
  ["a failed critic whom the others call the same", [ALL, ALL, FAILS], "01 2~"],
  ["a failed critic whom another backs", [{}, { backs: 2 }, FAILS], "0 12!"],
  ["nine of one mind", nine(() => ALL), "012345678"],
  ["nine in three camps", nine(inThirds), "036 147! 258!"],
  ["nine apart", nine(() => ({})), "0 1! 2! 3! 4! 5! 6! 7! 8!"],
  ["eight against one", nine((seat) => (seat === 8 ? {} : ALL)), "01234567 8!"],
  ["nine in a chain", nine((seat) => same(seat - 1, seat + 1)), "01 23! 45! 67! 8!"],
  ["nine with two failed", nine((seat) => (seat % 4 === 3 ? FAILS : ALL)), "0124568 3~ 7~"],
])("camps: %s", ([, stances, expected]) => {
  const signs = { "leaned-to": "", dissent: "!", "also-held": "~" };
  for (const seed of [0, 5]) {
    const { camps } = computeVerdict(council([stances], { seed }));
    expect(camps.map((it) => numbers(it.seats) + signs[it.relation]).join(" ")).toBe(expected);
  }
});

const marking = (marks) => [{}, ...marks.map((mark) => (mark === FAILS ? FAILS : { mark }))];
const seven = (mark) => Array(7).fill(mark);
const standingOf = (record) => computeVerdict(record).lines[0].standing;

test.for([
  [["agree"], "agreed after reading"],
  [[null], "open"],
  [["dispute"], "disputed"],
  [[FAILS], "open"],
  [["agree", "agree"], "agreed after reading"],
  [["agree", null], "open"],
  [[null, "dispute"], "disputed"],
  [["agree", FAILS], "agreed after reading"],
  [[FAILS, FAILS], "open"],
  [[...seven("agree"), "agree"], "agreed after reading"],
  [[...seven("agree"), null], "open"],
  [[...seven("agree"), "dispute"], "disputed"],
  [[...seven(FAILS), "agree"], "agreed after reading"],
])("standing, case %#: $1", ([marks, standing]) => {
  expect(standingOf(council([marking(marks)]))).toBe(standing);
});

test.for([
  ["dispute", "agree", "agreed after reading"],
  ["agree", "dispute", "disputed"],
  ["dispute", null, "disputed"],
  ["dispute", FAILS, "disputed"],
])("the latest mark counts, case %#", ([first, second, standing]) => {
  // The author concedes, or a round with no dispute would be the last.
  const lively = marking([first]).with(0, { concedes: true });
  expect(standingOf(council([lively, marking([second])]))).toBe(standing);
});

test("the card names who checked and who did not review", () => {
  const record = council([marking(["agree", FAILS])], {}, { referee: FAILS });
  expect(textOf(cardView(record))).toMatch(
    /^GPT missed round 2.*Gemini checked 1 of its 2 lines\./s,
  );
});

test("a seat that steps aside is in no camp and marks nothing", () => {
  const aside = { "r1-skeptic": opening("skeptic", { stepAside: "Not my field." }) };
  const record = council([[ALL, ALL, ALL]], {}, aside);
  expect(computeVerdict(record).camps.map(({ seats }) => numbers(seats))).toEqual(["01"]);
  expect(record.attempts.map(({ step }) => step)).not.toContain("r2-skeptic");
});

test.for([
  [{ backs: 0, concedes: true }, [{ kind: "moved", by: ["visionary.1"] }]],
  [{ backs: 0 }, [{ kind: "moved", by: [] }]],
  [{ concedes: true }, [{ kind: "refined", by: ["visionary.1"] }]],
  [{}, []],
])("moves: %j", ([stance, moves]) => {
  expect(computeVerdict(council([[{}, stance]])).moves).toMatchObject(moves);
});

test("one round compares nothing", () => {
  const record = run(convene({ rounds: 1 }), scripted());
  expect(computeVerdict(record).camps.map(({ seats }) => numbers(seats))).toEqual(["0", "1", "2"]);
  expect(computeVerdict(record).outcome).toBe("not-compared");
  expect(textOf(cardView(record))).toContain("No other model checked it.");
});

test.for([
  ["first-release/queue", ["012"], [6, 3, 3, 1]],
  ["first-release/licence", ["02", "1"], [11, 1, 1, 1]],
  ["first-release/outbox", ["02", "1"], [13, 0, 2, 0]],
])("the sample council %s", ([name, expectedCamps, counts]) => {
  const record = sample(name);
  const { camps, lines, map } = computeVerdict(record);
  const standings = ["agreed blind", "agreed after reading", "open", "disputed"];
  expect(camps.map(({ seats }) => numbers(seats))).toEqual(expectedCamps);
  expect(standings.map((it) => lines.filter((c) => c.standing === it).length)).toEqual(counts);
  expect(record.attempts).toHaveLength(7);
  expect(map.paths).not.toEqual([]);
});
