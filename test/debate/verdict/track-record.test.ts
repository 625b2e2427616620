import { expect, test } from "vitest";
import { trackRecordsIn } from "../../../src/debate/verdict/track-record.ts";
import { forgotten } from "../../../src/engine/forget.ts";
import { pasteReply, stepsToPaste } from "../../../src/engine/paste.ts";
import { modelName, PASTED } from "../../../src/engine/record/model.ts";
import { applyEvent } from "../../../src/engine/record/record.ts";
import {
  ASKER,
  convene,
  critique,
  Failed,
  map,
  model,
  opening,
  run,
  scripted,
} from "../../support/council.ts";

// The seats are pragmatist (Claude), visionary (Gemini) and skeptic (GPT).
const byModel = (record) => Object.fromEntries(trackRecordsIn(record).map((it) => [it.model, it]));
const column = (record, name) => trackRecordsIn(record).map((it) => it[name]);
const says = (what) => (turn) => critique(turn, what);
const seatedWith = (...models) =>
  convene().charter.seats.map((seat, at) => ({ ...seat, model: models[at] ?? seat.model }));

const TWO_TO_ONE = {
  "r2-pragmatist": says({ same: ["visionary"] }),
  "r2-visionary": says({ same: ["pragmatist"] }),
};
const split = run(convene(), scripted(TWO_TO_ONE));

function decide(record, more) {
  const decision = { by: ASKER, kind: "path", choice: "", cites: [], reason: "", source: "d" };
  return applyEvent(record, { type: "decided", decision: { ...decision, ...more } }, 1);
}

test.for([
  [
    "claude-sonnet-4.5",
    "anthropic/claude-sonnet-4.5 claude-sonnet-4-5 claude-sonnet-4-5-20250929 claude-sonnet-4-5@20250929 eu.anthropic.claude-sonnet-4-5-20250929-v1:0 arn:aws:bedrock:us-east-1:1:inference-profile/us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0",
  ],
  ["claude-3.5-sonnet", "claude-3-5-sonnet-v2@20241022 anthropic.claude-3-5-sonnet-20241022-v2:0"],
  ["gpt-4.1", "openai/gpt-4.1:nitro gpt-4.1-2025-04-14"],
  ["gpt-4.1-mini", "GPT-4.1-mini"],
  ["gpt-oss-120b", "openai/gpt-oss-120b:free openai.gpt-oss-120b-1:0"],
  ["nova-pro", "amazon/nova-pro-v1 us.amazon.nova-pro-v1:0"],
  ["deepseek-r1", "deepseek/deepseek-r1 us.deepseek.r1-v1:0"],
  ["deepseek-v3", "deepseek-v3 deepseek.v3-v1:0"],
  ["llama-3.3-70b-instruct", "meta-llama/llama-3.3-70b-instruct meta.llama3-3-70b-instruct-v1:0"],
  ["gemma-3-1b", "google/gemma-3-1b"],
  ["qwen3:8b", "qwen3:8b"],
])("%s has one name on every route", ([name, ids]) => {
  for (const id of ids.split(" ")) expect(modelName(model("Any", { id })), id).toBe(name);
});

test("one answer is shown, and the referee has no track record", () => {
  expect(column(split, "model")).toEqual(["claude-1", "gemini-1", "gpt-1"]);
  expect(column(split, "compared")).toEqual([1, 1, 1]);
  expect(column(split, "shown").toSorted((a, b) => a - b)).toEqual([0, 0, 1]);
  const noLean = run(convene({ verdict: "map" }), scripted({ referee: map({ lean: null }) }));
  expect(column(noLean, "compared")).toEqual([0, 0, 0]);
});

test("a dispute is an error caught only if one model raised it and the author conceded", () => {
  const marks = {
    "r2-visionary": says({ marks: { pragmatist: "dispute", skeptic: "dispute" } }),
    "r2-skeptic": says({ marks: { pragmatist: "dispute", visionary: "agree" } }),
    "r3-pragmatist": says({ concedes: true }),
  };
  const stood = run(convene({ rounds: 3 }), scripted(marks));
  expect(byModel(stood)).toMatchObject({
    "claude-1": { checked: 1, disputed: 1, raised: 0 },
    "gemini-1": { checked: 1, disputed: 0, raised: 2, alone: 1, caught: 0 },
    "gpt-1": { checked: 1, disputed: 1, raised: 1, alone: 0, caught: 0 },
  });
  const replies = { ...marks, "r3-skeptic": says({ concedes: true }) };
  expect(column(run(convene({ rounds: 3 }), scripted(replies)), "caught")).toEqual([0, 1, 0]);
});

test("the team goes a model's way only by choosing a side", () => {
  const dissent = decide(split, { chosen: { camp: "K2" } });
  expect(column(dissent, "decided")).toEqual([1, 1, 1]);
  expect(column(dissent, "followed")).toEqual([0, 0, 1]);
  const agreed = run(
    convene(),
    scripted({ ...TWO_TO_ONE, "r2-skeptic": says({ backs: "pragmatist" }) }),
  );
  for (const record of [
    decide(split, { kind: "other" }),
    decide(dissent, { kind: "not-yet" }),
    decide(agreed, { chosen: { camp: "K1" } }),
  ])
    expect(column(record, "decided")).toEqual([0, 0, 0]);
});

test("a path counts for the side that it restates, and otherwise for none", () => {
  const path = (name, camp) => ({ name, camp, when: "", cites: ["A1"] });
  const paths = [path("Go slowly", "K1"), path("Try both", null)];
  const record = run(convene(), scripted({ ...TWO_TO_ONE, referee: map({ paths }) }));
  const [restated, between] = paths.map(({ name }) => decide(record, { chosen: { path: name } }));
  expect(column(restated, "decided")).toEqual([1, 1, 1]);
  expect(column(between, "decided")).toEqual([0, 0, 0]);
});

test("a dissent is judged only where it was the only one", () => {
  const reviewed = (record, dissentWasRight) => {
    const review = { decision: 0, by: ASKER, result: "badly", note: "", dissentWasRight };
    const decided = decide(record, { chosen: { camp: "K1" } });
    const after = applyEvent(decided, { type: "outcome-reviewed", review }, 2);
    return trackRecordsIn(after).map((it) => `${it.vindicated}/${it.judged}`);
  };
  const referee = ({ letters }) => map({ best: letters.pragmatist, lean: null });
  const leaning = run(convene(), scripted({ ...TWO_TO_ONE, referee }));
  const objected = (camp) =>
    applyEvent(leaning, { type: "stance", stance: { by: ASKER, camp, isObjection: true } }, 1);
  expect(reviewed(leaning, "yes")).toEqual(["0/0", "0/0", "1/1"]);
  expect(reviewed(objected("K2"), "yes")).toEqual(["0/0", "0/0", "1/1"]);
  expect(reviewed(leaning, "partly")).toEqual(["0/0", "0/0", "0/1"]);
  expect(reviewed(leaning, undefined)).toEqual(["0/0", "0/0", "0/0"]);
  expect(reviewed(objected(null), "yes")).toEqual(["0/0", "0/0", "0/0"]);
  expect(reviewed(run(convene(), scripted()), "yes")).toEqual(["0/0", "0/0", "0/0"]);
});

test("a model in two seats counts once, and takes no side against itself", () => {
  const routed = model("Claude", { provider: "openrouter", id: "anthropic/claude-1" });
  const record = run(convene({ seats: seatedWith(null, null, routed) }), scripted(TWO_TO_ONE));
  expect(trackRecordsIn(decide(record, { chosen: { camp: "K1" } }))).toMatchObject([
    { model: "claude-1", councils: 1, compared: 1, asked: 4, decided: 0 },
    { model: "gemini-1", councils: 1, compared: 1, asked: 2, decided: 1, followed: 1 },
  ]);
  const alone = run(convene({ seats: seatedWith(null, routed, routed) }), scripted());
  expect(trackRecordsIn(alone)).toMatchObject([{ councils: 1, compared: 0, shown: 0 }]);
});

test("a failure is the model's, and the answer its stand-in's", () => {
  const record = run(convene({ standIns: [model("Grok")] }), (turn) =>
    turn.call.model.family === "GPT" ? new Failed("unknown-model") : scripted()(turn),
  );
  expect(byModel(record)).toMatchObject({
    "gpt-1": { councils: 1, compared: 0, asked: 1, failed: 1, ms: 0, usd: 0 },
    "grok-1": { compared: 1, asked: 2, failed: 0, ms: 2_000 },
  });
  const calls = record.attempts.filter((it) => it.model.family === "Grok");
  expect(byModel(record)["grok-1"].usd).toBeCloseTo(
    calls[0].result.costUsd + calls[1].result.costUsd,
    9,
  );
});

test("attempts that Council lost are no failure of the model's", () => {
  const record = run(convene(), scripted({ "r2-skeptic": null }));
  expect(byModel(record)["gpt-1"]).toMatchObject({ asked: 1, failed: 0 });
});

test("a pasted seat has no track record, whoever is said to have answered", () => {
  let record = convene({ seats: seatedWith(null, null, PASTED), rounds: 1 });
  const reply = JSON.stringify(opening("skeptic"));
  const [{ key }] = stepsToPaste(record);
  for (const event of pasteReply(record, key, { by: ASKER, reply, answeredBy: "claude-1" }))
    record = applyEvent(record, event, 1);
  expect(trackRecordsIn(run(record, scripted()))).toMatchObject([
    { model: "claude-1", asked: 1 },
    { model: "gemini-1", asked: 1 },
  ]);
});

test("a running, sealed or forgotten council counts for nothing, nor does the demo", () => {
  const counted = [];
  run(convene(), scripted(), { watch: (it) => counted.push(trackRecordsIn(it).length) });
  expect(counted.filter(Boolean)).toEqual([3]);
  const sealed = run(convene({ sealMs: 60_000 }), scripted());
  for (const record of [
    sealed,
    forgotten(split, ASKER, 1),
    run(convene({ replay: true }), scripted()),
  ])
    expect(trackRecordsIn(record)).toEqual([]);
  const opened = run(applyEvent(sealed, { type: "unsealed", by: ASKER }, 1), scripted());
  expect(trackRecordsIn(opened)).toHaveLength(3);
});
