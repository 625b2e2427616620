import { expect, test } from "vitest";
import { REPAIR } from "../../src/engine/attempts.ts";
import { stepAttempts, findTurn } from "../../src/engine/record/record.ts";
import { totalSpend } from "../../src/engine/ceiling.ts";
import { councilStatus } from "../../src/engine/steps.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import { decisionForm } from "../../src/messages/forms/decision.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import {
  convene,
  critique,
  Failed,
  map,
  model,
  opening,
  run,
  scripted,
  textOf,
} from "../support/council.ts";
import { inWords } from "../../src/words/words.ts";

const council = (replies, charter) => run(convene(charter), scripted(replies));
const cardOf = (record) => textOf(cardView(record));
const purposes = (record, step) => stepAttempts(record, step).map(({ purpose }) => purpose);
const inTurn =
  (...replies) =>
  ({ call }) =>
    replies[call.number - 1];
const TIMEOUT = new Failed("timeout");

test("a referee with no credit is replaced, and the card names the cause", () => {
  const record = council({ referee: inTurn(new Failed("no-credit"), map()) });
  expect(record.attempts).toHaveLength(8);
  expect(cardOf(record)).toContain("claude-1 stood in as referee: vendor said no-credit");
  expect(recordFile(record).content).toContain("Referee (Claude): claude-1 through claude-api");
  expect(cardOf(record)).toContain("says the referee: Load doubles.");
});

test("a retired model is replaced for the whole council, and the card says so", () => {
  const standIns = [model("Gemma"), model("GPT", { id: "gpt-2" })];
  const replies = { "r1-skeptic": inTurn(new Failed("unknown-model"), opening("skeptic")) };
  const record = council(replies, { standIns });
  expect(stepAttempts(record, "r2-skeptic").map((it) => it.model.id)).toEqual(["gpt-2"]);
  expect(cardOf(record)).toContain("gpt-2 stood in as Skeptic: gpt-1 was not found.");
});

test("when two of four seats time out, the shortfall comes first", () => {
  const record = council({ "r1-skeptic": TIMEOUT, "r1-operator": TIMEOUT }, { size: 4 });
  expect(cardOf(record).split("\n").slice(0, 2)).toEqual([
    "GPT is missing: vendor said timeout",
    "Grok is missing: vendor said timeout",
  ]);
});

test("a seat that ran out of time is not waited for again", () => {
  const disputing = (turn) => critique(turn, { marks: { pragmatist: "dispute" } });
  const record = council({ "r2-skeptic": TIMEOUT, "r2-visionary": disputing }, { rounds: 3 });
  expect(record.attempts.map(({ step }) => step).filter((step) => step.startsWith("r3"))).toEqual([
    "r3-pragmatist",
    "r3-visionary",
  ]);
});

test("a round that nobody answered settles nothing", () => {
  const refused = new Failed("refused");
  const record = council(
    { "r2-pragmatist": refused, "r2-visionary": refused },
    { size: 2, rounds: 3 },
  );
  expect(findTurn(record, "r3-visionary").kind).toBe("critique");
  expect(cardOf(record)).not.toContain("changed nothing");
});

test("a stand-in that the ceiling cannot afford is passed over for one that it can", () => {
  const free = (family) => model(family, { price: { input: 0, output: 0 } });
  const seats = convene().charter.seats.map((seat) => ({
    ...seat,
    model: free(seat.model.family),
  }));
  const charter = { seats, referee: free("GLM"), standIns: [model("Grok"), free("Gemma")] };
  const record = council({ referee: inTurn(new Failed("no-credit"), map()) }, charter);
  expect(findTurn(record, "referee")).toMatchObject({ kind: "ruling", model: { family: "Gemma" } });
});

test("a split stands, marked as carried, when every seat times out in the next round", () => {
  const record = council(
    {
      "r2-visionary": (turn) => critique(turn, { marks: { pragmatist: "dispute" } }),
      "r3-pragmatist": TIMEOUT,
      "r3-visionary": TIMEOUT,
    },
    { size: 2, rounds: 3 },
  );
  expect(computeVerdict(record).outcome).toBe("split");
  expect(computeVerdict(record).camps.map(({ carried }) => carried)).toEqual([true, true]);
  expect(cardOf(record)).toMatch(/^Claude missed round 3.*\nGemini missed round 3/);
});

test("opening answers stand, unchecked, when every critique times out", () => {
  const card = cardOf(council({ "r2-pragmatist": TIMEOUT, "r2-visionary": TIMEOUT }, { size: 2 }));
  expect(card).toMatch(
    /missed round 2.*Opening position 0.*No other model checked.*Opening position 1/s,
  );
  expect(card).not.toMatch(/agree/i);
});

test.for([
  "Lorem ipsum.",
  "{}",
  map({ best: "Z", lean: { camp: "K1", advice: "Go.", cites: ["Z9"] } }),
])("junk from every referee leaves the positions, as paths too, and a retry: %j", (referee) => {
  const record = council({ referee });
  expect(purposes(record, "referee")).toEqual(["first", "repair", "stand-in", "repair"]);
  expect(cardOf(record)).toMatch(/^Split.*position 0.*position 1.*position 2.*The referee failed/s);
  expect(cardView(record).buttons.at(-1).label).toBe("Retry the referee");
  expect(decisionForm(record).fields[0].options[2].label).toBe("Opening position 2.");
});

test("a referee that was asked for a map and only picks is asked again", () => {
  const record = council(
    { referee: inTurn({ best: "A" }, map({ paths: [{ name: "Go", cites: ["A1"] }] })) },
    { verdict: "map" },
  );
  expect(purposes(record, "referee")).toEqual(["first", "repair"]);
});

test("the seed sets each reader's order, which is recorded", () => {
  const orders = [0, 1, 2, 3, 4, 5].map((seed) => {
    const [{ saw, prompt }] = stepAttempts(council({}, { seed }), "referee");
    const seats = [...prompt.matchAll(/First claim of (\d)/g)].map(([, n]) => n);
    const ids = seats.map((n) => ["pragmatist", "visionary", "skeptic"][n]);
    expect(saw).toEqual(ids.flatMap((id) => [`r1-${id}`, `r2-${id}`]));
    return seats.join("");
  });
  expect(new Set(orders).size).toBe(6);
});

test("reasoning that twice uses every token is a failed turn, and is still charged", () => {
  const usage = { inputTokens: 500, outputTokens: 3_500 };
  const record = council({ "r1-skeptic": new Failed("cut-off", { usage, costUsd: 0.05 }) });
  expect(findTurn(record, "r1-skeptic").kind).toBe("failed");
  expect(totalSpend(stepAttempts(record, "r1-skeptic"))).toMatchObject({ tokens: 8_000, usd: 0.1 });
});

test("a reply that does not parse gets one repair, which does not quote it", () => {
  const record = council({ "r1-skeptic": inTurn("Gibberish", opening("skeptic")) });
  const [first, repair] = stepAttempts(record, "r1-skeptic");
  expect(repair.prompt).toBe(`${first.prompt}\n\n${REPAIR}`);
  expect(findTurn(record, "r1-skeptic").opening.unstructured).toBe(false);
});

test("an opening that is still prose is an answer like any other; a critique is not", () => {
  const prose = "# Answer\n\nUse **Postgres**. The reasons:\n\n- You run it.\n- Load is low.";
  const record = council({ "r1-skeptic": prose, "r2-skeptic": prose });
  expect(purposes(record, "r1-skeptic")).toEqual(["first", "repair"]);
  expect(findTurn(record, "r1-skeptic").opening).toMatchObject({
    position: "Use Postgres.",
    answer: prose,
    unstructured: true,
  });
  expect(findTurn(record, "r2-skeptic").kind).toBe("failed");
  expect(cardOf(record)).toContain("GPT says: “Use Postgres.”");
});

test.for([
  [" \n", "its reply was blank", 1],
  ["<think>Still thinking", "its reply was blank", 1],
  ["I'm sorry, but I can't help with that.", "it declined to answer", 1],
  ['{"stepAside": null, "posi', "not in the form", 2],
  ['```json\n{"verdict": "Redis"}\n```', "not in the form", 2],
  ["null", "not in the form", 2],
  [null, "lost in a restart", 4],
])("%j is a failed turn", ([reply, cause, attempts]) => {
  const record = council({ "r1-skeptic": reply });
  expect(inWords(findTurn(record, "r1-skeptic").cause)).toContain(cause);
  expect(stepAttempts(record, "r1-skeptic")).toHaveLength(attempts);
});

test("a server that rejects the schema is asked again without it", () => {
  const record = council({ "r1-skeptic": inTurn(new Failed("rejected"), opening("skeptic")) });
  expect(stepAttempts(record, "r1-skeptic").map((it) => it.structured)).toEqual([true, false]);
});

test("one answer is an opinion, and nothing more is paid for", () => {
  const record = council({ "r1-visionary": TIMEOUT }, { size: 2 });
  expect(record.attempts).toHaveLength(2);
  expect(cardOf(record)).toMatch(/One model's opinion: Opening position 0/);
});

test("with no answer, each seat's cause is given", () => {
  const record = council(
    { "r1-pragmatist": new Failed("bad-key"), "r1-visionary": TIMEOUT },
    { size: 2 },
  );
  expect(councilStatus(record)).toBe("failed");
  expect(cardOf(record)).toMatch(/Claude.*bad-key\nGemini.*timeout/);
});

const turnedAway = (kind, more) => new Failed(kind, { turnedAway: true, ...more });
const triesOf = (record, key) => record.attempts.filter(({ step }) => step === key);

test("an outage is waited out, with growing pauses, and uses up no paid attempt", () => {
  let tries = 0;
  const flaky = (turn) => (++tries <= 6 ? turnedAway("unavailable") : opening(turn.step.seat.id));
  const record = council({ "r1-visionary": flaky }, { size: 2, ceiling: { calls: 5 } });
  expect(computeVerdict(record).absences).toEqual([]);
  expect(cardOf(record)).toContain("5 calls");
  const starts = triesOf(record, "r1-visionary").map(({ startedAt }) => startedAt);
  expect(starts[6] - starts[5]).toBeGreaterThanOrEqual(15_000);
});

test("an outage that outlasts the round is named as the cause, within the round", () => {
  const record = council({ "r1-visionary": turnedAway("unavailable") });
  const tries = triesOf(record, "r1-visionary");
  expect(tries.at(-1).startedAt - tries[0].startedAt).toBeGreaterThan(70_000);
  expect(tries.at(-1).startedAt - tries[0].startedAt).toBeLessThan(130_000);
  expect(cardOf(record)).toContain("is missing: vendor said unavailable");
});

test.for([
  ["", [3_500, 7_000]],
  ["word ".repeat(2_800), [3_500]],
])("a reply is tried once more with room only if reasoning cut it off: %#", ([raw, limits]) => {
  const asked = [];
  const usage = { inputTokens: 500, outputTokens: 3_500 };
  const cutOff = ({ call }) => (
    asked.push(call.maxOutputTokens),
    new Failed("cut-off", { raw, usage })
  );
  council({ "r1-visionary": cutOff });
  expect(asked).toEqual(limits);
});

test.each([
  [{ scope: "model" }, { kind: "ruling", model: { id: "glm-2" } }],
  [{}, { kind: "failed" }],
])("with one vendor, a referee's spent quota %j comes to %j", (scope, turn) => {
  const failure = { kind: "no-credit", message: "No quota.", retryAfterMs: null, ...scope };
  const sibling = model("GLM", { id: "glm-2" });
  const seats = convene().charter.seats.map((seat) => ({
    ...seat,
    model: { ...seat.model, provider: sibling.provider },
  }));
  const record = council(
    { referee: inTurn(new Failed("no-credit", { failure }), map()) },
    { standIns: [sibling], seats },
  );
  expect(findTurn(record, "referee")).toMatchObject(turn);
});
