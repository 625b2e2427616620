import { expect, test } from "vitest";
import { judgeGate } from "../../../src/debate/verdict/gate.ts";
import { computeVerdict } from "../../../src/debate/verdict/verdict.ts";
import { convene, critique, Failed, opening, run, scripted, SEATS } from "../../support/council.ts";

const [P, V, S] = SEATS;
const options = { choices: ["merge", "block"] };
const opens = (bottomLine) => (turn) => opening(turn.step.seat.id, { bottomLine });
const ends =
  (reply, how = {}) =>
  (turn) => ({ ...critique(turn, { same: [P, V, S], ...how }), bottomLine: null, ...reply });

/** Every seat merges, and calls every other the same, but for what `replies` says. */
function council(replies, charter = {}) {
  const usual = [P, V, S].flatMap((seat) => [
    [`r1-${seat}`, opens("Merge.")],
    [`r2-${seat}`, ends({})],
  ]);
  return run(
    convene({ options, ...charter }),
    scripted({ ...Object.fromEntries(usual), ...replies }),
  );
}

test("it passes when every seat merges", () => {
  expect(judgeGate(council({}), ["block"])).toEqual({ kind: "passed" });
});

test.for([
  ["from the start", { [`r1-${S}`]: opens("“BLOCK”") }],
  ["as a new bottom line", { [`r2-${S}`]: ends({ bottomLine: "block" }, { backs: "new" }) }],
  ["and then fails", { [`r1-${S}`]: opens("block"), [`r2-${S}`]: new Failed("timeout") }],
])("one seat that blocks %s is a camp, and fails it", ([, replies]) => {
  const record = council(replies);
  expect(computeVerdict(record).camps.map(({ seats }) => seats)).toEqual([[P, V], [S]]);
  expect(judgeGate(record, ["block"])).toEqual({ kind: "blocked", seats: [S] });
});

test.for([
  ["no-choice", { [`r1-${S}`]: opens("Do not merge") }, {}],
  ["no-choice", { [`r1-${S}`]: opening(S, { stepAside: "Not my field." }) }, {}],
  ["no-choice", { [`r1-${S}`]: "I would merge this. It is fine." }, { rounds: 1 }],
  ["no-choice", { [`r2-${S}`]: new Failed("timeout") }, {}],
  ["no-choice", { [`r2-${S}`]: ends({ backs: "all of them" }) }, {}],
  ["no-choice", { [`r2-${S}`]: ends({ bottomLine: "block" }) }, {}],
  ["unread", {}, { unread: [{ name: "big.diff", cause: "too-large" }] }],
  ["summarised", {}, { summaryWords: 100 }],
  [
    "unfinished",
    Object.fromEntries([P, V, S].map((seat) => [`r1-${seat}`, new Failed("bad-key")])),
    {},
  ],
])("it never passes by default: %s %#", ([cause, replies, charter]) => {
  expect(judgeGate(council(replies, charter), ["block"])).toEqual({ kind: "incomplete", cause });
});

test("it does not pass when a server cut a prompt", () => {
  const record = council({}, { context: "The diff goes on and on. ".repeat(1_000) });
  const usage = { inputTokens: 2_048, outputTokens: 100 };
  const attempts = record.attempts.map((it) => ({ ...it, result: { ...it.result, usage } }));
  expect(judgeGate({ ...record, attempts }, ["block"])).toEqual({
    kind: "incomplete",
    cause: "cut",
  });
});

test("choices form camps even without a critique", () => {
  const { outcome, camps } = computeVerdict(
    council({ [`r1-${S}`]: opens("block") }, { rounds: 1 }),
  );
  expect(outcome).toBe("split");
  expect(camps.map(({ seats }) => seats)).toEqual([[P, V], [S]]);
});
