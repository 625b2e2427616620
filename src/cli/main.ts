import { CommanderError } from "commander";
import { messageOf, UsageError } from "../lib/errors.ts";
import { createProgram } from "./program.ts";

// A reader such as `head` may close the pipe before we have finished writing.
process.stdout.on("error", () => process.exit());

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed its own message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`council: ${messageOf(error)}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
