import { createInterface, type Interface } from "node:readline";
import type { Environment } from "../../../config/environment.ts";
import { Refusal, UsageError } from "../../../lib/errors.ts";
import { remark } from "../../output.ts";
import { objection, tidy } from "./answers.ts";

/** Asks for one variable after another, and keeps the answers in memory. */
export class Interview {
  readonly answers = new Map<string, string>();
  readonly #env: Environment;
  readonly #reader: Interface;
  readonly #lines: AsyncIterator<string>;
  readonly #stop = (): void => this.#reader.close();

  constructor(env: Environment) {
    this.#env = env;
    // With no output nothing is echoed: a secret can be pasted at any question.
    this.#reader = createInterface({
      input: process.stdin,
      terminal: process.stdin.isTTY,
      historySize: 0,
      crlfDelay: Infinity,
    });
    this.#lines = this.#reader[Symbol.asyncIterator]();
    process.once("SIGINT", this.#stop);
  }

  /** The variable's value from now on: the answer, or else what it already had. */
  async ask(variable: string, label: string): Promise<string | null> {
    const current = this.#env.get(variable);
    process.stderr.write(`  ${label} (${variable}): `);
    const line = await this.#lines.next();
    if (line.done) {
      remark("");
      throw new Refusal("Set-up stopped before the last question, so nothing was written.");
    }
    const value = tidy(line.value);
    if (value === "") {
      remark(current === null ? "skipped" : "kept as it is");
      return current;
    }
    const problem = objection(variable, value);
    remark(problem === null ? "taken" : "not taken");
    if (problem === null) {
      this.answers.set(variable, value);
      return value;
    }
    // Asking a pipe again would put each later answer in the wrong place.
    if (!process.stdin.isTTY) throw new UsageError(`${variable}: ${problem} Nothing was written.`);
    remark(`  ${problem} Try again, or press Enter.`);
    return this.ask(variable, label);
  }

  close(): void {
    process.off("SIGINT", this.#stop);
    this.#reader.close();
  }
}
