import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { terminal, terminalWithPanel } from "../cli/terminal.ts";

const line = (text: string, addressed = true) =>
  JSON.stringify({ text, addressed, inCouncilThread: false });

test("prints a line for each message, whatever saved the file, and opens no record", async () => {
  const { typing, cwd } = terminal();
  const input = [
    `\uFEFF${line("convene a council on this, 3 rounds, no synthesis", false)}`,
    "",
    line("is it wise to open on Sundays?"),
    line("convene a council on the lease, 9 rounds"),
    line("lunch?", false),
  ].join("\r\n");
  const { code, stdout } = await typing(input, "parse");
  expect(code).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((it) => JSON.parse(it)),
  ).toEqual([
    {
      intent: "convene",
      question: "",
      useThread: true,
      rounds: 3,
      verdict: "none",
      synthesis: false,
    },
    { intent: "help", question: "" },
    { intent: "help", question: "", problem: "A council has 1 to 5 rounds." },
    { intent: "none", question: "" },
  ]);
  expect(readdirSync(cwd)).toEqual([]);
});

test("--model asks the reader about what is not exact, and says when it gave nothing", async () => {
  const { typing, panel } = await terminalWithPanel();
  const text = panel.reads("too risky", { intent: "view", sure: false, others: ["ask"] });
  const input = [
    line("stats"),
    JSON.stringify({ text, addressed: true, inCouncilThread: true }),
    line("not scripted"),
  ].join("\n");
  const { code, stdout } = await typing(input, "parse", "--model");
  expect(code).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((it) => JSON.parse(it)),
  ).toMatchObject([
    { intent: "stats", sure: true },
    {
      intent: "view",
      text,
      confirm: true,
      sure: false,
      language: "en",
      others: [{ intent: "ask" }],
    },
    { intent: "help", sure: false, failure: "failed" },
  ]);
  const calls = panel.calls({ kind: "reader" });
  expect(calls.map(({ message }) => message)).toEqual([text, "not scripted"]);
  expect(calls[0].prompt).toContain("in this council's thread");
});

test.each([
  ["{oops", /Line 3: it is not JSON/],
  ['{"text": 7}', /Line 3: text: /],
])("names the bad line %s", async (bad, message) => {
  const { code, stdout, stderr } = await terminal().typing(`${line("help")}\n\n${bad}\n`, "parse");
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
  expect(JSON.parse(stdout)).toEqual({ intent: "help", question: "" });
});
