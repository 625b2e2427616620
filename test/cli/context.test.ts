import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { QUESTION, terminal, terminalWithPanel } from "./terminal.ts";

const WARNING = "Standard input is not read";
const BINARY = Buffer.from([0, 1, 2, 255]);
const context = (...paths) => paths.flatMap((path) => ["--context", path]);

test("every file and standard input reach every seat, and what cannot is said first", async () => {
  const { typing, save, panel } = await terminalWithPanel();
  save("council.yaml", "documents: false");
  save("Makefile", "deploy: by hand");
  save("memo.rtf", String.raw`{\rtf1 A memo}`);
  save("page.html", "<p>Forty <b>jobs</b> a second.</p>");
  save("core.bin", BINARY);
  const flags = context("Makefile", "-", "", "page.html", "memo.rtf", "core.bin");
  const { code, stderr } = await typing("+ a piped line", "ask", ...flags, QUESTION);
  expect(code).toBe(0);
  expect(stderr).toMatch(/^Not read: core.bin \(/);
  expect(stderr).not.toContain(WARNING);
  expect(panel.calls()).toHaveLength(7);
  for (const call of panel.calls())
    expect(call.context).toMatch(/by hand.*piped line.*Forty jobs.*A memo/s);
});

test.each([
  [["good.txt", "missing.txt"], "missing.txt cannot be read"],
  [["core.bin"], "No council was convened"],
])("%j is a usage error, at no cost", async (paths, words) => {
  const { council, save, panel } = await terminalWithPanel();
  save("good.txt", "Fine.");
  save("core.bin", BINARY);
  const result = await council("ask", QUESTION, ...context(...paths));
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  expect(panel.calls()).toEqual([]);
});

test.each([
  ['echo next | { "$@"; cat; }', true, /next\n$/],
  ['echo piped | "$@" --context /dev/stdin', false, /"id"/],
  // Its input is left open and idle.
  ['"$@"', false, /"id"/],
])("%s warns: %s", async (script, warns, printed) => {
  const main = join(import.meta.dirname, "../../src/cli/main.ts");
  const ask = [process.execPath, main, "ask", "--paste", "--json", QUESTION];
  const { stdout, stderr } = await promisify(execFile)("sh", ["-c", script, "sh", ...ask], {
    cwd: terminal().cwd,
    env: { PATH: process.env.PATH },
  });
  expect(stderr.includes(WARNING)).toBe(warns);
  expect(stdout).toMatch(printed);
});

test("input from a parent program gets the warning too", async () => {
  const { stderr } = await terminal().typing("a diff", "ask", "--paste", QUESTION);
  expect(stderr).toContain(WARNING);
});
