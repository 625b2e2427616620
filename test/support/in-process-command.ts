import PQueue from "p-queue";
import { vi } from "vitest";
import { createProgram } from "../../src/cli/program.ts";

/** A command borrows the process's variables, folder and output, so only one can run at a time. */
const commands = new PQueue({ concurrency: 1 });

/**
 * Runs a command without starting Node, and rejects with its error. For exit codes, standard input
 * and signals, use `runCouncil`.
 */
export function runInProcess(args: string[], { env, cwd }) {
  return commands.add(async () => {
    const printed = { stdout: "", stderr: "" };
    using stack = new DisposableStack();
    const before = { env: process.env, exitCode: process.exitCode };
    stack.defer(() => Object.assign(process, before));
    // Replaced whole, so that no key of the person running the tests can reach the command.
    process.env = { ...env };
    stack.adopt(process.cwd(), (folder) => process.chdir(folder));
    process.chdir(cwd);
    for (const stream of ["stdout", "stderr"]) {
      const write = (text) => Boolean((printed[stream] += text));
      stack.use(vi.spyOn(process[stream], "write").mockImplementation(write));
    }
    await createProgram().parseAsync(args, { from: "user" });
    return printed;
  });
}
