import { expect, test } from "vitest";
import { replyTo, SAID } from "../fakes/panel.ts";
import { QUESTION, terminal, terminalWithPanel } from "./terminal.ts";

test.for([
  ["--flow debate --yes", 10, /A debate/],
  ["--flow sequential --panel 2", 3, /^Not blind · .*No other model checked it/s],
  ["--flow dual", 9, /dissents: Use Redis queues.*Dual: /s],
  ["--flow dual --no-grounders --rounds 1", 5, /Dual/],
  ["--flow guided --yes", 8, new RegExp(SAID.neutral)],
  ["--verdict map --seats architecture", 7, /Simulated Fowler.*No recommendation/s],
  [
    "--verdict none --seats plain,plain",
    4,
    new RegExp(
      `chose the same independently.*${SAID.majorityClaim}.*No referee.*: ${SAID.majority}\\n.*${SAID.majorityClaim}`,
      "s",
    ),
  ],
])("ask %s makes %i calls, as announced", async ([flags, calls, card]) => {
  const { council, panel } = await terminalWithPanel();
  const { code, stdout, stderr } = await council("ask", QUESTION, ...flags.split(" "));
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(card);
  expect(stderr).toContain(`about ${calls} calls`);
  expect(panel.calls()).toHaveLength(calls);
});

test("options can be given in words, and a flag wins", async () => {
  const { council, panel } = await terminalWithPanel();
  await council(
    "ask",
    `Convene a council with the builder and the critic, 3 rounds: ${QUESTION}`,
    "--rounds",
    "1",
  );
  expect(
    panel
      .calls()
      .map(({ lens }) => lens ?? "")
      .toSorted(),
  ).toEqual(["", "Builder", "Critic"]);
  expect(panel.calls().map(({ question }) => question)).toEqual(Array(3).fill(QUESTION));
});

test.for([
  [["--rounds", "9"], /from 1 to 5/],
  [["--seats", "wizard,critic"], /wizard.*pragmatist/s],
  [["--flow", "chaos"], /parallel, debate/],
])("ask %j is told what is allowed", async ([flags, allowed]) => {
  const { code, stderr } = await (await terminalWithPanel()).council("ask", QUESTION, ...flags);
  expect(code).toBe(2);
  expect(stderr).toMatch(allowed);
});

test("a guided council waits between commands, takes a fact, and can be inverted", async () => {
  const { json, council, panel } = await terminalWithPanel();
  const { id, status } = await json("ask", QUESTION, "--flow", "guided");
  expect([status, panel.calls().length]).toEqual(["waiting", 1]);
  expect((await json("resume", id, "--fact", "Peak is 900.")).status).toBe("waiting");
  expect(panel.calls({ context: "Peak is 900." })).toHaveLength(3);
  expect((await json("resume", id, "--yes")).status).toBe("finished");

  const { stdout } = await council("invert", id);
  expect(stdout).toMatch(/^Inverted · Use a Postgres table.*As first asked.*from the other side/s);
  expect(panel.calls({ question: SAID.inverted })).toHaveLength(7);
});

test("a whole council runs by pasting, with no model set up", async () => {
  const { json, council, typing } = terminal();
  let state = await json("ask", QUESTION, "--paste", "--panel", "2", "--rounds", "1");
  while (state.status === "waiting") {
    const turn = [state.id, state.waitingFor[0]];
    const reply = replyTo((await council("paste", ...turn)).stdout);
    state = JSON.parse((await typing(reply, "paste", ...turn, "--reply", "-", "--json")).stdout);
  }
  expect(state).toMatchObject({ status: "finished", cost: { calls: 0, usd: 0 } });
  expect(state.verdict.camps).toHaveLength(2);
});

test("the terminal chat takes a pasted reply of several lines beside API seats", async () => {
  const { typing, panel } = await terminalWithPanel();
  const request = `convene a council seats=skeptic@paste,builder rounds=1: ${QUESTION}`;
  const reply = ["Neither will do.", "", "A cron job is enough.", "END", ""];
  const { stdout } = await typing([request, "1", "1", ...reply].join("\n") + "\n");
  expect(stdout).toMatch(/Skeptic says: “Neither will do.”/);
  expect(panel.calls({ kind: "referee" })[0].prompt).toContain("A cron job is enough.");
});

test("a long context is summarised once", async () => {
  const { council, panel, save } = await terminalWithPanel({ settings: { contextTokens: 12_000 } });
  save("long.txt", "A long discussion. ".repeat(4_000));
  const { stderr } = await council("ask", QUESTION, "--context", "long.txt");
  expect(stderr).toContain("summarised first");
  expect(panel.calls({ context: "A long discussion." }).map(({ kind }) => kind)).toEqual([
    "summary",
  ]);
  expect(panel.calls({ context: SAID.summary })).toHaveLength(7);
});
