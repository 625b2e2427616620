import { createInterface, type Interface } from "node:readline";
import type { Environment } from "../../../config/environment.ts";
import { Refusal, UsageError } from "../../../lib/errors.ts";
import { remark } from "../../output.ts";
import { objection, tidy } from "./answers.ts";

interface AnswerForm<T> {
  show(value: T): string;
  /** Null for an answer that is not understood, which gets the `advice`. */
  read(answer: string): T | null;
  advice: string;
}

/** Asks for one variable after another, and keeps the answers in memory. */
export class Interview {
  readonly answers = new Map<string, string>();
  readonly #env: Environment;
  readonly #reader: Interface;
  readonly #lines: AsyncIterator<string>;
  #isInterrupted = false;
  readonly #stop = (): void => {
    this.#isInterrupted = true;
    this.#reader.close();
  };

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
    if (line.done) throw stopped();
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
    rejectAnswer(`${variable}:`, problem);
    return this.ask(variable, label);
  }

  /** A setting's value from now on. Piped answers may end before it, which leaves it as it is. */
  async offer<T>(label: string, current: T, form: AnswerForm<T>): Promise<T> {
    process.stderr.write(`  ${label} [${form.show(current)}]: `);
    const line = await this.#lines.next();
    if (line.done && (process.stdin.isTTY || this.#isInterrupted)) throw stopped();
    const answer = line.done ? "" : line.value.trim();
    const value = answer === "" ? current : form.read(answer);
    remark(value === null ? "not taken" : form.show(value));
    if (value !== null) return value;
    rejectAnswer(label, `${form.advice}.`);
    return this.offer(label, current, form);
  }

  close(): void {
    process.off("SIGINT", this.#stop);
    this.#reader.close();
  }
}

function rejectAnswer(question: string, problem: string): void {
  // Asking a pipe again would put each later answer in the wrong place.
  if (!process.stdin.isTTY) throw new UsageError(`${question} ${problem} Nothing was written.`);
  remark(`  ${problem} Try again, or press Enter.`);
}

function stopped(): Refusal {
  remark("");
  return new Refusal("Set-up stopped before the last question, so nothing was written.");
}
