import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TERMINAL } from "../../adapters/terminal/identity.ts";
import { TerminalSession } from "../../adapters/terminal/session.ts";
import { scratchFolder } from "../support/stores.ts";

test("an export in the terminal chat can be repeated, but leaves an edited file alone", async () => {
  const session = new TerminalSession();
  onTestFinished(() => session.close());
  const name = join(scratchFolder(), "adr.md");
  const save = () => session.chat.upload(TERMINAL, { name, content: "The export" });
  await save();
  await save();
  writeFileSync(name, "My edits");
  await expect(save()).rejects.toThrow("exists and differs");
  expect(readFileSync(name, "utf8")).toBe("My edits");
});
