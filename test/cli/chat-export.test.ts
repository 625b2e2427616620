import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

test("an export in the terminal chat leaves an edited file alone", async () => {
  const { cwd, typing, save } = await terminalWithPanel();
  const first = await typing(`convene a council: ${QUESTION}\nexport as ADR\n`, "start");
  const [, name] = /Saved (\S+)/.exec(first.stderr);
  save(name, "My edits");
  const second = await typing("export as ADR\n", "start");
  expect(second.stdout).toContain("exists and differs");
  expect(readFileSync(join(cwd, name), "utf8")).toBe("My edits");
});
