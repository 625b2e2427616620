import { randomUUID } from "node:crypto";
import { operator, commandActor } from "../../../adapters/terminal/identity.ts";
import { render } from "../../../adapters/terminal/render.ts";
import { type Path, pathsOf } from "../../council/verdict/paths.ts";
import type { OutcomeReview } from "../../council/record/record.ts";
import { verdictOf } from "../../council/verdict/verdict.ts";
import { UsageError } from "../../lib/errors.ts";
import {
  decide,
  InvalidField,
  requireVerdict,
  type DecisionInput,
} from "../../service/actions/decide.ts";
import { reviewOutcome } from "../../service/actions/outcome-review.ts";
import { cardView } from "../../views/card/card.ts";
import { revisitView } from "../../views/messages/revisit.ts";
import { withStore } from "../with-store.ts";
import { print } from "../output.ts";
import type { Actor } from "../../service/actor.ts";
import { readCouncil } from "../../service/actions/read.ts";

export interface DecideOptions {
  path?: string;
  other?: string;
  notYet?: true;
  reason?: string;
  revisit?: string;
  by?: string;
}

export interface ReviewOptions {
  result: OutcomeReview["result"];
  note?: string;
  by?: string;
}

export function reviewCommand(id: string, { result, note = "", by }: ReviewOptions): Promise<void> {
  return withStore(async (service) => {
    const actor = actorNamed(by);
    const decision = (await readCouncil(service, actor, id)).decisions.length - 1;
    const record = await reviewOutcome(service, actor, id, {
      decision,
      result,
      note,
      idempotencyKey: randomUUID(),
    });
    print(render(revisitView(record, decision), process.stdout));
  });
}

export function decideCommand(id: string, options: DecideOptions): Promise<void> {
  return withStore(async (service) => {
    const actor = actorNamed(options.by);
    const before = await readCouncil(service, actor, id);
    requireVerdict(before);
    const { other = "", reason = "", revisit = "" } = options;
    const choice = choiceOf(options, pathsOf(verdictOf(before)));
    try {
      const { record } = await decide(service, actor, id, {
        idempotencyKey: randomUUID(),
        choice,
        other,
        reason,
        revisit,
      });
      print(render(cardView(record), process.stdout));
    } catch (error) {
      throw error instanceof InvalidField
        ? new UsageError(`--${error.field}: ${error.message}`)
        : error;
    }
  });
}

function actorNamed(name: string | undefined): Actor {
  return commandActor(name ? { id: name, name } : operator());
}

function choiceOf({ path, other, notYet }: DecideOptions, paths: Path[]): DecisionInput["choice"] {
  if (notYet) return "not-yet";
  if (path === undefined && other !== undefined) return "other";
  const chosen = paths.find(({ letter }) => letter === path?.trim().toUpperCase());
  if (chosen) return chosen;
  const choices = [
    ...paths.map(({ letter, name }) => `--path ${letter}      ${name}`),
    "--other TEXT  Something else",
    "--not-yet     No decision yet",
  ];
  const problem = path === undefined ? "Say what was decided" : `There is no path ${path}. Choose`;
  throw new UsageError(`${problem}:\n  ${choices.join("\n  ")}`);
}
