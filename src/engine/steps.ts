import { findPreparation } from "../prepare/preparations.ts";
import { findSettledRound } from "../debate/settled.ts";
import { memo } from "../lib/memo.ts";
import { isPasted } from "./record/model.ts";
import { type CouncilRecord, type Event, findTurn } from "./record/record.ts";
import { lookUpStage } from "./look-ups.ts";
import { laterSteps } from "./later-work.ts";
import { groupStepKey, type Phase, plannedPhases, type Step, turnEvent } from "./phases.ts";
import { isSealed } from "./seal.ts";
import type { Person } from "./record/place.ts";
import { phrase } from "../words/words.ts";

/** A council that is `waiting` needs a person: to open a phase, or to paste a reply. */
export type Status = "running" | "waiting" | "finished" | "failed" | "stopped" | "forgotten";

/** The one function that drives a council: whoever stores a turn asks it what comes next. */
export function dueSteps(record: CouncilRecord): Step[] {
  if (record.stop || pausedPhase(record)) return [];
  return [
    ...unfinishedSteps(record),
    ...laterSteps(record).filter(({ key }) => !findTurn(record, key)),
  ];
}

/** A model is at work, or is about to be. That may be on a question, after the council has finished. */
export function isBusy(record: CouncilRecord): boolean {
  return dueSteps(record).some(({ model }) => !isPasted(model));
}

export function dueStep(record: CouncilRecord, key: string): Step | undefined {
  return dueSteps(record).find((step) => step.key === key);
}

/** The phase that waits for a person to open it. */
export function pausedPhase(record: CouncilRecord): Phase | undefined {
  const phase = phasesSoFar(record).at(-1);
  const isOpen = record.endedPauses.some(({ pause }) => pause === phase?.pause);
  return phase?.pause && !isOpen && !record.stop ? phase : undefined;
}

export function councilStatus(record: CouncilRecord): Status {
  if (record.stop) return record.forgotten ? "forgotten" : "stopped";
  const due = dueSteps(record).filter(({ kind }) => kind !== "question");
  if (due.some(({ model }) => !isPasted(model))) return "running";
  if (due.length > 0 || pausedPhase(record)) return "waiting";
  return record.turns.some((turn) => turn.kind === "opening") ? "finished" : "failed";
}

/** The phases that are done, and the one under way. */
export const phasesSoFar = memo((record: CouncilRecord): Phase[] => {
  const phases: Phase[] = [];
  for (const planned of plannedPhases(record.charter)) {
    const steps = planned.steps
      .filter((it) => isNeeded(record, it))
      .map((it) => withCurrentModel(record, it));
    if (steps.length > 0) phases.push({ ...planned, steps });
    if (steps.some((step) => blocksLaterPhases(record, step))) break;
  }
  return phases;
});

/** No answer may be shown before the blind round closes. A seal holds it open for people to answer. */
export function isBlindRoundClosed(record: CouncilRecord): boolean {
  if (isSealed(record)) return false;
  return record.stop !== null || unfinishedSteps(record).every((step) => step.round > 1);
}

/** Whether the council is stopped or has come to its card. Work after the card does not undo that. */
export function hasEnded(record: CouncilRecord): boolean {
  return record.stop !== null || unfinishedSteps(record).length === 0;
}

export function hasVerdict(record: CouncilRecord): boolean {
  return hasCard(record) && councilStatus(record) !== "failed";
}

export function hasCard(record: CouncilRecord): boolean {
  return hasEnded(record) && !record.stop && !isSealed(record);
}

/** Models are at work on the way to the first card, and the council waits for no person. */
export function isInProgress(record: CouncilRecord): boolean {
  return !hasEnded(record) && councilStatus(record) === "running";
}

/** The seats that a round still waits for, once it has the two answers that make a council. */
export function slowSteps(record: CouncilRecord): Step[] {
  const due = dueSteps(record).filter(({ kind }) => kind === "opening" || kind === "critique");
  const answers = record.turns.filter(
    ({ round, kind }) => round === due[0]?.round && kind === due[0].kind,
  );
  return answers.length >= 2 ? due : [];
}

/** Steps that are left behind count as late, so no later round waits for their seats. */
export function leaveBehind(steps: Step[], by: Person): Event[] {
  const failure = {
    kind: "failed",
    cause: phrase("{person} chose to continue without it", { person: by.name }),
    late: true,
  } as const;
  return steps.map((step) => turnEvent(step, step.model, failure));
}

function unfinishedSteps(record: CouncilRecord): Step[] {
  return (phasesSoFar(record).at(-1)?.steps ?? []).filter(
    ({ key }) => !findTurn(record, key) || lookUpStage(record, key),
  );
}

function blocksLaterPhases(record: CouncilRecord, step: Step): boolean {
  const turn = findTurn(record, step.key);
  if (!turn || lookUpStage(record, step.key)) return true;
  return turn.kind === "failed" && findPreparation(step)?.isEssential === true;
}

/** Whether a planned step is still wanted. Every earlier phase must have ended. */
function isNeeded(record: CouncilRecord, { kind, seat, round }: Step): boolean {
  if (seat && wasLate(record, seat.id, round)) return false;
  if (kind === "grounder")
    return findTurn(record, groupStepKey(seat, "freethinker"))?.kind === "notes";
  if (round <= 1) return findPreparation({ kind })?.isNeeded?.(record) ?? true;

  const answered = record.turns.filter((turn) => turn.kind === "opening").map((turn) => turn.seat);
  if (answered.length < 2) return false;
  return !seat || (answered.includes(seat.id) && findSettledRound(record, round) === null);
}

/** A model that stood in keeps the seat. */
function withCurrentModel({ turns }: CouncilRecord, step: Step): Step {
  const previous = turns.findLast(
    ({ seat, round }) => seat === step.seat?.id && round < step.round,
  );
  return previous ? { ...step, model: previous.model } : step;
}

function wasLate(record: CouncilRecord, seat: string, beforeRound: number): boolean {
  return record.turns.some(
    (turn) => turn.seat === seat && turn.round < beforeRound && turn.kind === "failed" && turn.late,
  );
}
