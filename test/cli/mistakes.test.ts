import { expect, test } from "vitest";
import { freePort } from "../support/servers.ts";
import { QUESTION, terminal, terminalWithPanel } from "./terminal.ts";

test("a real question with no model gets advice, and no canned answer", async () => {
  const result = await terminal().council("ask", QUESTION);
  expect(result).toMatchObject({ code: 2, stdout: "" });
  expect(result.stderr).toMatch(/No model is available. Put a key/);
});

test("an empty question", async () => {
  const { council, panel } = await terminalWithPanel();
  const { code, stderr } = await council("ask", " ");
  expect(code).toBe(2);
  expect(stderr).toMatch(/The question is empty. Give one/);
  expect(panel.calls()).toEqual([]);
});

test("a bad key names its variable, and is not repeated", async () => {
  const { council, panel } = await terminalWithPanel();
  panel.override({}, { status: 401, message: "Incorrect API key: fake-panel-key" });
  const { code, stdout, stderr } = await council("ask", QUESTION);
  expect(code).toBe(1);
  expect(stdout).toMatch(/Claude is missing: .*key.*PANEL_API_KEY/);
  expect(stdout + stderr).not.toContain("fake-panel-key");
});

test("a broken council.yaml", async () => {
  const { council, save } = terminal();
  save("council.yaml", "budget:\n  perDayUsd: 20\n perCouncilUsd: 2\n");
  const { code, stderr } = await council("ask", QUESTION);
  expect(code).toBe(2);
  expect(stderr).toMatch(/council.yaml:3: this is not valid YAML.*Check the indentation/);
});

test.for([
  ["REDIS_URL", "redis", /Cannot use Redis.*nothing is listening.*Start Redis/],
  ["DATABASE_URL", "postgres", /Cannot open the record in PostgreSQL.*Start the server/],
])("a dead server in %s", async ([variable, scheme, message]) => {
  const url = `${scheme}://me:hunter2@127.0.0.1:${await freePort()}`;
  const { council } = await terminalWithPanel({}, { [variable]: url });
  const { code, stderr } = await council("ask", QUESTION);
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain("hunter2");
});

test.for([
  [["show", "nothing"], 1, /There is no council nothing/],
  [["aks"], 2, /unknown command 'aks'/],
  [["start", "--role", "worker"], 2, /needs Redis/],
])("council %j", async ([args, code, message]) => {
  const result = await terminal().council(...args);
  expect(result.code).toBe(code);
  expect(result.stderr).toMatch(message);
});
