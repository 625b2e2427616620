import { inert, renderForTerminal } from "../../adapters/terminal/render.ts";
import { latestStatement } from "../debate/statements.ts";
import { wholeAnswer } from "../messages/all-answers.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { isSameWording } from "../debate/positions.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { Options } from "../engine/record/options.ts";
import { areValidChoices, CHOICES_RULE } from "../debate/replies/given-choices.ts";
import { type GateCause, judgeGate } from "../debate/verdict/gate.ts";
import { UsageError } from "../lib/errors.ts";
import { readingTexts } from "../report/presentation/sources.ts";
import { councilWording } from "../report/wording.ts";
import { print, remark } from "./output.ts";

const BLOCKED = 3;

const CAUSES: Record<GateCause, string> = {
  unfinished: "the council did not finish",
  "no-choice": "not every seat chose plainly in every round",
  unclear: "a seat's reply could be read as a failing choice",
  "stand-in": "another model stood in for a seat's own",
  unread: "something was not read",
  cut: "a server cut a prompt short",
  summarised: "the seats read only a summary, or a model's account of an image",
};

/** Checks a gate's flags before anything is spent. */
export function requireGate({ choices, sealed }: Options, failOn: string[] | undefined): void {
  if (choices && !areValidChoices(choices))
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
  const gate = judgeGate(record, failOn);
  if (gate.kind === "passed") return remark("The gate passed.");
  if (gate.kind === "blocked") printReviews(record, gate.seats, isJson);
  process.exitCode = gate.kind === "blocked" ? BLOCKED : 1;
  remark(
    gate.kind === "blocked"
      ? `The gate failed: ${councilWording(record).models(gate.seats)} ended on ${failOn.join(" or ")}.`
      : `The gate did not pass: ${CAUSES[gate.cause]}. "council show ${record.charter.id}" says more.`,
  );
  const { unread } = readingTexts(record, Infinity);
  if (unread) remark(inert(`${unread}. A person must review that.`));
}

/** Each blocking seat's whole review, but for one that the card has just shown. JSON keeps standard output. */
function printReviews(record: CouncilRecord, seats: string[], isJson: boolean): void {
  const shown = presentCouncil(record);
  const { answers, positions, best } = shown.verdict;
  const steps = seats.map((seat) => latestStatement(positions, seat, "position")?.answerStep);
  const sections = answers
    .filter((it) => steps.includes(it.step) && (isJson || it !== best))
    .flatMap((it) => wholeAnswer(shown, it));
  if (sections.length === 0) return;
  if (isJson) remark(renderForTerminal({ sections }, process.stderr));
  else print(`\n${renderForTerminal({ sections }, process.stdout)}`);
}
