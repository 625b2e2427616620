import { expect, test } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { QUESTION, terminalWithPanel } from "./terminal.ts";

test("a sealed council shows its status in a terminal, and no answer", async () => {
  const { council } = await terminalWithPanel();
  const { stdout, stderr, code } = await council(
    "ask",
    `convene a council, ask the team first: ${QUESTION}`,
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining("ready, and sealed")]);
  expect(stderr).toContain("council open");
  expect(stdout + stderr).not.toContain(SAID.majority);
});
