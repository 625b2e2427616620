import type { Person } from "../record/place.ts";
import { type Step, turnEvent } from "./phases.ts";
import type { CouncilRecord, Event } from "../record/record.ts";
import { dueSteps } from "./steps.ts";

/** The seats that a round still waits for, once it has the two answers that make a council. */
export function slowSteps(record: CouncilRecord): Step[] {
  const due = dueSteps(record).filter(({ kind }) => kind === "opening" || kind === "critique");
  const answers = record.turns.filter(
    ({ round, kind }) => round === due[0]?.round && kind === due[0].kind,
  );
  return answers.length >= 2 ? due : [];
}

/** They count as late, so no later round waits for them either. */
export function leaveBehind(stragglers: Step[], by: Person): Event[] {
  const failure = {
    kind: "failed",
    cause: `${by.name} chose to continue without it`,
    late: true,
  } as const;
  return stragglers.map((step) => turnEvent(step, step.model, failure));
}
