import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readCases, SHIPPED_CASES } from "../../src/eval/cases.ts";
import { openStore } from "../../src/store/store.ts";
import { oneLine } from "../../src/text/text.ts";
import { TERMINAL } from "../../adapters/terminal/identity.ts";
import { replyTo, SAID } from "../fakes/panel.ts";
import { fenced } from "../fakes/panel/replies.ts";
import { MAIN } from "../support/bot.ts";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

const SHIPPED = readCases(SHIPPED_CASES);
const OWN = ["eval", "--yes", "--cases", "cases.jsonl"];
const isClaude = ({ model }) => model.includes("claude");

/** `isRight` says whether a model gets a case right. One that misses an error repeats the document. */
async function evaluation(isRight, { cases = SHIPPED, settings = {} } = {}) {
  const scene = await terminalWithPanel({ settings }, { LEASE_SECONDS: "2" });
  scene.save("cases.jsonl", cases.map((it) => JSON.stringify(it)).join("\n"));
  const answer = (call) => {
    const it = cases.find(({ context }) => oneLine(call.context).includes(oneLine(context)));
    const [item] = it.items;
    if (!isRight(call, it)) return [item ? "ship" : "hold", call.context];
    return [
      it.correct ?? "hold",
      item ? `It should be ${item.says?.[0] ?? item.what}.` : "It adds up.",
    ];
  };
  scene.panel.override({ kind: "plain" }, (call) => answer(call).join("\n"));
  scene.panel.override({ kind: "opening" }, (call) => {
    const [bottomLine, text] = answer(call);
    return JSON.stringify({ ...JSON.parse(replyTo(call.prompt)), bottomLine, answer: text });
  });
  scene.panel.override({ kind: "critique" }, (call) => {
    const critique = JSON.parse(replyTo(call.prompt));
    return JSON.stringify({
      ...critique,
      objection: critique.objection && answer(call)[1].slice(0, 200),
    });
  });
  return scene;
}

const verdicts = ({ differences }, measure) =>
  differences.filter((it) => it.measure === measure).map(({ verdict }) => verdict);

async function spentToday(cwd) {
  const store = await openStore({ databaseUrl: null, dataDir: join(cwd, ".council") });
  const { day } = await store.charges.use({
    key: "",
    place: TERMINAL,
    person: null,
    fingerprint: null,
  });
  await store.close();
  return day.usd;
}

test("a good panel finds more than one model, at a cost in the budget and not in the register", async () => {
  const { json, cwd, panel } = await evaluation((call, it) => !isClaude(call) || it.twinOf);
  const report = await json("eval", "--yes");
  expect(report).toMatchObject({
    version: 1,
    judge: null,
    cases: { finished: 20, modelWritten: true },
  });
  expect(
    report.arms.map(({ found, falseAlarms, failures }) => [found, falseAlarms.count, failures]),
  ).toEqual([0, 0, 10].map((count) => [{ count, of: 10 }, 0, []]));
  expect(verdicts(report, "found")).toEqual(["higher", "higher", "no difference"]);
  expect(report.differences.map(({ units }) => units)).toEqual(Array(15).fill(10));
  expect(await spentToday(cwd)).toBeCloseTo(
    report.arms.reduce((sum, it) => sum + it.usd, 0),
    6,
  );
  expect((await json("list")).councils).toEqual([]);
  expect((await json("search", "invoices")).results).toEqual([]);
  expect((await json("stats")).total.councils).toBe(0);

  panel.clear();
  expect(await json("eval")).toEqual(report);
  expect(panel.calls()).toEqual([]);
}, 120_000);

test("a bad panel raises more false alarms", async () => {
  const { json } = await evaluation((call, it) => isClaude(call) || !it.twinOf);
  expect(verdicts(await json("eval", "--yes"), "falseAlarms")).toEqual([
    "higher",
    "higher",
    "no difference",
  ]);
}, 120_000);

test("two panels that are alike, with noise, show no difference", async () => {
  const { json } = await evaluation(
    ({ model, lens }, { id }) => hash("sha1", `${model}${lens}${id}`, "buffer")[0] > 100,
  );
  const { trials, differences } = await json("eval", "--yes");
  const scores = (arm) =>
    trials.filter((it) => it.arm === arm).map((it) => [it.found, it.falseAlarms]);
  expect(scores("panel")).not.toEqual(scores("threeSeats"));
  const between = { differences: differences.filter(({ against }) => against === "threeSeats") };
  for (const measure of ["found", "falseAlarms"])
    expect(verdicts(between, measure)).toEqual(["no difference"]);
}, 120_000);

test("it asks first, and stops at a budget with what is finished", async () => {
  const settings = { budget: { perDayUsd: 2 } };
  const { council, panel, cwd } = await evaluation(() => true, { settings });
  expect(await council("eval")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/could cost up to \$\d+\.\d\d.* Add --yes/),
  });
  expect(panel.calls()).toEqual([]);
  const { code, stdout, stderr } = await council("eval", "--yes");
  expect([code, stderr]).toEqual([1, expect.stringContaining("could pass budget.perDayUsd")]);
  expect(stdout).toMatch(/^Ran (1?[1-9]|10) of the 20 shipped, model-written cases/);
  expect(await spentToday(cwd)).toBeLessThan(2);
}, 120_000);

test("after a crash it pays only for what was not finished", async () => {
  const { json, panel, cwd } = await evaluation(() => true, { cases: SHIPPED.slice(0, 1) });
  const release = panel.hold({ kind: "referee" });
  const child = spawn(process.execPath, [MAIN, ...OWN], {
    cwd,
    env: { ...panel.env, LEASE_SECONDS: "2" },
    stdio: "ignore",
  });
  await vi.waitUntil(() => panel.calls({ kind: "referee" }).length > 0, 30_000);
  child.kill("SIGKILL");
  await once(child, "close");
  release();
  const { arms } = await json(...OWN);
  const calls = ["plain", "opening", "critique", "referee"].map(
    (kind) => panel.calls({ kind }).length,
  );
  expect(calls).toEqual([1, 6, 6, 3]);
  expect(arms[1]).toMatchObject({
    found: { count: 1 },
    failures: [expect.stringContaining("lost")],
  });
  expect(await spentToday(cwd)).toBeCloseTo(
    arms.reduce((sum, it) => sum + it.usd, 0),
    6,
  );
}, 60_000);

test("a card's disputes and additions score, and an answer that is not on it does not", async () => {
  const items = [SAID.why, SAID.addition, SAID.objection, SAID.dissentPlan].map((what) => ({
    what,
    says: [what],
  }));
  const { json, save } = await terminalWithPanel();
  save("cases.jsonl", JSON.stringify({ id: "queue", question: QUESTION, items }));
  const { text, found } = (await json(...OWN)).trials[2];
  expect(found).toEqual({ count: 3, of: 4 });
  expect(text).not.toContain(SAID.dissentPlan);
});

test("a failed call is counted and shown", async () => {
  const { council, panel } = await evaluation(() => true, { cases: SHIPPED.slice(0, 2) });
  panel.override({ kind: "plain" }, { status: 400 });
  panel.override({ model: "gemini" }, { status: 401 });
  const { stdout } = await council(...OWN);
  expect(stdout).toMatch(/^one model +0 of 1 +0 of 0 +2 of 2 +2 /m);
  expect(stdout).toMatch(/^Failed \(2\): panel, google\/gemini/m);
});

test("the judge is named, sees no arm or secret, and cannot credit an echo", async () => {
  const secret = `sk-${"a1B2".repeat(10)}`;
  const what = "The discount misses the fee";
  const cases = [
    {
      id: "quote",
      question: `Is it right? ${secret}`,
      context: SHIPPED[8].context,
      items: [{ what }],
    },
  ];
  const { json, panel } = await evaluation((call) => !isClaude(call), { cases });
  panel.override({ kind: "judge" }, ({ prompt }) =>
    JSON.stringify({ quotes: [fenced(prompt, "answer").includes(what) ? what : "Platform fee"] }),
  );
  // With no choices to get wrong, only the judge's quotation stands between an echo and a score.
  const { judge, arms } = await json(...OWN);
  expect(judge).toMatchObject({ model: "anthropic/claude-opus-5-5", calls: 3, failures: [] });
  expect(arms.map(({ found }) => found.count)).toEqual([0, 0, 1]);
  for (const { prompt } of panel.calls({ kind: "judge" }))
    expect(prompt).not.toMatch(
      /claude|gpt|gemini|panel|seat|alone|council|dissent|dispute|skeptic|adds:/i,
    );
  expect(panel.calls({ prompt: secret })).toEqual([]);
});
