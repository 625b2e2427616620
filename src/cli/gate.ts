import { isSameWording } from "../council/debate/answers.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import { gateOf } from "../council/verdict/gate.ts";
import { UsageError } from "../lib/errors.ts";
import { wordingOf } from "../views/words.ts";
import { remark } from "./output.ts";

const BLOCKED = 3;
const MAX_CHOICES = 9;
const CHOICE_CHARACTERS = 80;

const CAUSES = {
  unfinished: "the council did not finish",
  "no-choice": "not every seat chose in its last round",
  unread: "something was not read",
  summarised: "the seats read only a summary",
};

export interface GateOptions {
  choices?: string[];
  failOn?: string[];
}

/** Before anything is spent. */
export function requireGate({ choices, failOn }: GateOptions): void {
  if (!choices) {
    if (failOn)
      throw new UsageError(
        "--fail-on needs --choices, as in --choices merge,block --fail-on block.",
      );
    return;
  }
  const isDistinct = choices.every(
    (it, index) => choices.findIndex((other) => isSameWording(it, other)) === index,
  );
  if (
    choices.length < 2 ||
    choices.length > MAX_CHOICES ||
    !isDistinct ||
    choices.some((it) => it.length > CHOICE_CHARACTERS)
  ) {
    throw new UsageError(
      `--choices takes 2 to ${MAX_CHOICES} different choices of up to ${CHOICE_CHARACTERS} characters, as in merge,block.`,
    );
  }
  if (
    failOn &&
    !(
      failOn.length > 0 && failOn.every((it) => choices.some((choice) => isSameWording(choice, it)))
    )
  ) {
    throw new UsageError(`--fail-on must name one of the choices: ${choices.join(", ")}.`);
  }
}

export function applyGate(record: CouncilRecord, failOn: string[]): void {
  const gate = gateOf(record, failOn);
  if (gate.kind === "passed") return remark("The gate passed.");
  process.exitCode = gate.kind === "blocked" ? BLOCKED : 1;
  remark(
    gate.kind === "blocked"
      ? `The gate failed: ${wordingOf(record).names(gate.seats)} ended on ${failOn.join(" or ")}.`
      : `The gate did not pass: ${CAUSES[gate.cause]}. The card says more.`,
  );
}
