import { CommanderError } from "commander";
import { errorMessage, UsageError } from "../lib/errors.ts";
import { createProgram } from "./program.ts";

/** The commands that reach no vendor, link or platform, and so need no proxy. */
const OFFLINE = new Set(
  "list show search stats export decide review forget view parse demo migrate".split(" "),
);

// A reader such as `head` may close the pipe before we have finished writing.
process.stdout.on("error", () => process.exit());

try {
  await createProgram()
    .hook("preAction", async (_program, command) => {
      // The doctor does this itself, to report a mistake among its findings.
      if (command.name() === "doctor") return;
      const { trustAuthorities, useProxies } = await import("./network.ts");
      await trustAuthorities();
      if (!OFFLINE.has(command.name())) await useProxies();
    })
    .parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed its own message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`council: ${errorMessage(error)}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
