import { render } from "../../adapters/terminal/render.ts";
import { latestOf } from "../council/debate/statements.ts";
import { wholeAnswer } from "../views/messages/all-answers.ts";
import { presentationOf } from "../views/presentation/presentation.ts";
import { isSameWording } from "../council/debate/answers.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import type { Options } from "../council/record/options.ts";
import { areChoices, CHOICES_RULE } from "../council/replies/choices.ts";
import { gateOf } from "../council/verdict/gate.ts";
import { UsageError } from "../lib/errors.ts";
import { wordingOf } from "../views/words.ts";
import { print, remark } from "./output.ts";

const BLOCKED = 3;

const CAUSES = {
  unfinished: "the council did not finish",
  "no-choice": "not every seat chose in its last round",
  unread: "something was not read",
  cut: "a server cut a prompt short",
  summarised: "the seats read only a summary",
};

/** Before anything is spent. */
export function requireGate({ choices, sealed }: Options, failOn: string[] | undefined): void {
  if (choices && !areChoices(choices))
    throw new UsageError(`--choices takes ${CHOICES_RULE}, as in merge,block.`);
  if (!failOn) return;
  if (!choices)
    throw new UsageError("--fail-on needs --choices, as in --choices merge,block --fail-on block.");
  const isChoice = (word: string): boolean => choices.some((it) => isSameWording(it, word));
  if (failOn.length === 0 || !failOn.every(isChoice))
    throw new UsageError(`--fail-on must name one of the choices: ${choices.join(", ")}.`);
  if (sealed)
    throw new UsageError("--fail-on would give a sealed council's answers away. Use one of them.");
}

export function applyGate(record: CouncilRecord, failOn: string[], isJson: boolean): void {
  const gate = gateOf(record, failOn);
  if (gate.kind === "passed") return remark("The gate passed.");
  if (gate.kind === "blocked") printReviews(record, gate.seats, isJson);
  process.exitCode = gate.kind === "blocked" ? BLOCKED : 1;
  remark(
    gate.kind === "blocked"
      ? `The gate failed: ${wordingOf(record).models(gate.seats)} ended on ${failOn.join(" or ")}.`
      : `The gate did not pass: ${CAUSES[gate.cause]}. The card says more.`,
  );
}

/** Each blocking seat's whole review, but for one that the card has just shown. JSON keeps standard output. */
function printReviews(record: CouncilRecord, seats: string[], isJson: boolean): void {
  const shown = presentationOf(record);
  const { answers, positions, best } = shown.verdict;
  const steps = seats.map((seat) => latestOf(positions, seat, "position")?.answerIn);
  const sections = answers
    .filter((it) => steps.includes(it.step) && (isJson || it !== best))
    .flatMap((it) => wholeAnswer(shown, it));
  if (sections.length === 0) return;
  if (isJson) remark(render({ sections }, process.stderr));
  else print(`\n${render({ sections }, process.stdout)}`);
}
