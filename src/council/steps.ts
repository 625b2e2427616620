import type { Seat } from "./charter.ts";
import { debateOf, stepKey } from "./debate.ts";
import type { Model } from "./model.ts";
import { type CouncilRecord, turnOf } from "./record.ts";

/** One turn that a council needs, however many attempts it takes. */
export type Step = { key: string; round: number; model: Model } & (
  | { kind: "opening" | "critique"; seat: Seat }
  | { kind: "referee"; seat: null }
);

/** Steps that run at once. A phase begins when each step of the one before has a turn. */
export interface Phase {
  name: string;
  steps: Step[];
}

export type Status = "running" | "finished" | "failed" | "stopped";

/** The one function that drives a council: whoever stores a turn asks it what comes next. */
export function dueSteps(record: CouncilRecord): Step[] {
  if (record.stop) return [];
  return (phasesOf(record).at(-1)?.steps ?? []).filter((step) => !turnOf(record, step.key));
}

export function statusOf(record: CouncilRecord): Status {
  if (record.stop) return "stopped";
  if (dueSteps(record).length > 0) return "running";
  return record.turns.some((turn) => turn.kind === "opening") ? "finished" : "failed";
}

/** The phases that are done, and the one under way. */
export function phasesOf(record: CouncilRecord): Phase[] {
  const phases: Phase[] = [];
  for (const phase of protocol(record)) {
    phases.push(phase);
    if (phase.steps.some((step) => !turnOf(record, step.key))) break;
  }
  return phases;
}

/** Until it is, no answer may be shown to anyone. */
export function isBlindRoundClosed(record: CouncilRecord): boolean {
  return dueSteps(record).every((step) => step.round > 1);
}

/** Whether the council has come to its card. It has while the referee is being tried again. */
export function hasEnded(record: CouncilRecord): boolean {
  return record.recalls.length > 0 || dueSteps(record).length === 0;
}

/** Lazy, so that each phase can depend on how the ones before it turned out. */
function* protocol(record: CouncilRecord): Generator<Phase> {
  const { seats, rounds, referee } = record.charter;
  yield {
    name: "Blind round",
    steps: seats.map((seat) => seatStep(record, seat, 1)),
  };

  const { openings } = debateOf(record, 1);
  if (openings.size < 2) return;

  for (let round = 2; round <= rounds; round++) {
    const present = seats.filter(({ id }) => openings.has(id) && !wasLate(record, id, round));
    yield { name: "Critique", steps: present.map((seat) => seatStep(record, seat, round)) };
  }

  const key = record.recalls.length === 0 ? "referee" : `referee-${record.recalls.length + 1}`;
  yield {
    name: "Referee",
    steps: [{ key, kind: "referee", seat: null, round: rounds + 1, model: referee }],
  };
}

function seatStep(record: CouncilRecord, seat: Seat, round: number): Step {
  return {
    key: stepKey(round, seat.id),
    kind: round === 1 ? "opening" : "critique",
    seat,
    round,
    // A model that stood in keeps the seat.
    model: turnOf(record, stepKey(round - 1, seat.id))?.model ?? seat.model,
  };
}

function wasLate(record: CouncilRecord, seat: string, beforeRound: number): boolean {
  return record.turns.some(
    (turn) => turn.seat === seat && turn.round < beforeRound && turn.kind === "failed" && turn.late,
  );
}
