import { expect, onTestFinished, test } from "vitest";
import { QUESTION, terminal, terminalWithPanel } from "../cli/terminal.ts";
import { SAID } from "../fakes/panel.ts";
import { startSlack } from "../fakes/slack.ts";
import { startBot } from "../support/bot.ts";
import { connectAgent } from "./agent.ts";

async function setUp(settings = {}) {
  const made = await terminalWithPanel({ settings });
  const connect = (...args) => connectAgent({ env: made.panel.env, cwd: made.cwd, args });
  return { ...made, connect };
}

test("an agent convenes a council, sees progress and reads the dissent, and only a person decides", async () => {
  const { connect, panel, council } = await setUp();
  const { client, call } = await connect();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["convene", "result", "search"]);

  const reports = [];
  const { data, text } = await call(
    "convene",
    { question: QUESTION, context: "The peak is 40 jobs a second.", verdict: "map" },
    { onprogress: (report) => reports.push(report) },
  );
  expect(reports[0].message).toContain("Skeptic");
  expect(data).toMatchObject({ status: "finished", verdict: { referee: { lean: null } } });
  expect(data.verdict.camps.map((it) => it.bottomLine)).toEqual([SAID.majority, SAID.dissent]);
  expect(text).toContain(SAID.dissent);
  expect(data.text).toBe(text);
  expect(data.answers.map((it) => it.text.split("\n")[0])).toEqual([
    SAID.majorityPlan,
    SAID.dissentPlan,
    SAID.majorityPlan,
  ]);
  const dispute = data.statements.find(({ kind }) => kind === "dispute");
  expect(data.statements.find(({ id }) => id === dispute.about).standing).toBe("disputed");
  expect(panel.calls({ kind: "opening", context: "40 jobs a second" })).toHaveLength(3);

  expect((await call("search", { text: "outgrows" })).data.results).toMatchObject([
    { id: data.id },
  ]);
  await council("decide", data.id, "--bottom-line", "2", "--reason", "Growth");
  const found = await call("search", { text: "job processor" });
  expect(found.data.results).toMatchObject([{ id: data.id, decision: { choice: SAID.dissent } }]);

  for (const [input, cause] of [
    [{ question: "?" }, "There is no question"],
    [{ question: "Why?", round: 3 }, "round"],
    [{ question: "Why?", choices: ["go", "Go"] }, "different choices"],
    [{ question: "Why?", context: "word ".repeat(90_000) }, "the limit is 400,000"],
  ]) {
    expect(await call("convene", input)).toMatchObject({
      isError: true,
      text: expect.stringContaining(cause),
    });
  }
});

test("a slow council returns its id, and finishes after its client has left", async () => {
  const { connect, panel, json } = await setUp();
  const release = panel.hold();
  const first = await connect("--wait", "0");
  const { data, text } = await first.call("convene", { question: QUESTION });
  expect(data).toMatchObject({ status: "running", verdict: null });
  expect(text).toContain("Call result");
  await first.client.close();

  release();
  await expect.poll(async () => (await json("show", data.id)).status).toBe("finished");
  expect(panel.calls()).toHaveLength(7);
  expect((await (await connect()).call("result", { id: data.id })).text).toContain(SAID.dissent);
});

test("null is taken for an argument that was left out", async () => {
  const { connect, panel } = await setUp();
  const { client, call } = await connect();
  const { tools } = await client.listTools();
  for (const [name, given] of Object.entries({
    convene: { question: "Rent or buy?" },
    search: { text: "rent" },
  })) {
    const { properties } = tools.find((it) => it.name === name).inputSchema;
    const nulls = Object.fromEntries(Object.keys(properties).map((key) => [key, null]));
    expect(await call(name, { ...nulls, ...given })).toMatchObject({ isError: false });
  }
  expect(panel.calls({ question: "Rent or buy?" })).toHaveLength(7);
});

test("cancelling stops the council, and the refusal of a retry names it", async () => {
  const { connect, panel, json } = await setUp();
  panel.hold();
  const { call } = await connect();
  const controller = new AbortController();
  const cancelled = call("convene", { question: QUESTION }, { signal: controller.signal });
  await expect.poll(() => panel.calls()).toHaveLength(3);
  controller.abort();
  await expect(cancelled).rejects.toThrow(/abort/i);

  const { isError, text, data } = await call("convene", { question: QUESTION });
  expect(isError).toBe(true);
  expect(text).toContain(`Its id is ${data.id}`);
  await expect.poll(async () => (await json("show", data.id)).status).toBe("stopped");
});

test("a client that leaves in the middle of a call does not stop its council", async () => {
  const { connect, panel } = await setUp();
  const release = panel.hold();
  const { client, call } = await connect();
  const left = call("convene", { question: QUESTION }).catch(() => null);
  await expect.poll(() => panel.calls()).toHaveLength(3);
  await client.close();
  await left;
  release();
  await expect.poll(() => panel.calls()).toHaveLength(7);
});

test("an agent that loops is stopped by the cap, also after a restart", async () => {
  const { connect, panel, council } = await setUp({
    rounds: 1,
    budget: { councilsPerPersonPerDay: 2 },
  });
  const first = await connect();
  const ask = (agent, n) => agent.call("convene", { question: `${QUESTION} Case ${n}.` });
  expect((await ask(first, 1)).isError).toBe(false);
  expect((await ask(first, 1)).text).toContain("That was put to a council here");
  const burst = await Promise.all([2, 3, 4].map((n) => ask(first, n)));
  expect(burst.filter((it) => !it.isError)).toHaveLength(1);
  await first.client.close();

  expect(await ask(await connect(), 5)).toMatchObject({
    isError: true,
    text: expect.stringContaining("2 councils today, which is the limit"),
  });
  expect(panel.calls({ kind: "referee" })).toHaveLength(2);
  expect((await council("ask", QUESTION)).code).toBe(0);
});

test("a dear council waits for a person's command, which starts it once", async () => {
  const { connect, panel, json, council } = await setUp({ budget: { confirmAboveUsd: 0.01 } });
  const { call } = await connect();
  const { data, text } = await call("convene", { question: QUESTION });
  expect(text).toMatch(/could cost up to \$/);
  expect(data).toMatchObject({ text, status: "unconfirmed" });
  expect(data.text).toContain("Do not run this yourself");
  expect(data.id).toBeUndefined();
  expect(panel.calls()).toEqual([]);

  const offer = /council confirm (\w+)$/.exec(data.command)[1];
  const { id } = await json("confirm", offer);
  expect((await call("result", { id })).data.status).toBe("finished");
  expect(await council("confirm", offer)).toMatchObject({ code: 1 });
  expect(panel.calls()).toHaveLength(7);
});

test("an agent reads the terminal's councils, and a chat channel's only if it is listed", async () => {
  const { connect, panel, json, cwd } = await setUp({
    rounds: 1,
    mcp: { channels: ["C0GENERAL"] },
  });
  const slack = await startSlack();
  onTestFinished(() => slack.close());
  const bot = await startBot({ env: { ...panel.env, ...slack.env }, cwd });
  onTestFinished(() => bot.kill());
  await slack.connected();
  for (const channel of ["general", "secret"]) {
    const { thread } = slack.say({ channel, text: `Convene a council: queues for ${channel}?` });
    await expect.poll(() => slack.posts(thread).at(-1)?.buttons).toContain("Full record");
  }
  await json("ask", "Which queues here?");

  const { call } = await connect();
  const { results } = (await call("search", { text: "queues" })).data;
  expect(results.map((it) => it.question).join(" ")).toMatch(/^Which queues here\? .*general\?$/);
  const all = (await json("search", "queues")).results;
  for (const { id, question } of all)
    expect((await call("result", { id })).isError).toBe(question.includes("secret"));
  expect(all).toHaveLength(3);
});

test("the commands for agents take their proxy from the folder's .env", async () => {
  const { cwd, save, council } = terminal();
  save(".env", "HTTPS_PROXY=http://ada:a/b@127.0.0.1:3128");
  const runs = [
    terminal().council("mcp", "--dir", cwd),
    council("work", "x"),
    council("confirm", "x"),
  ];
  for (const run of await Promise.all(runs))
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("HTTPS_PROXY is not") });
});
