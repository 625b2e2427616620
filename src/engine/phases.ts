import { PREPARATION_KINDS, type PreparationKind, PREPARATIONS } from "../prepare/preparations.ts";
import { flowRules } from "./flows.ts";
import { memo } from "../lib/memo.ts";
import type { CharterDraft, Seat } from "./record/charter.ts";
import type { Question } from "./record/people.ts";
import type { Model } from "./record/model.ts";
import type { Event } from "./record/record.ts";
import { type TurnContent, stepKey } from "./record/turn.ts";
import { type Phrase, phrase, verbatim } from "../words/words.ts";

type GroupKind = "freethinker" | "grounder";

/** One turn that a council needs, however many attempts it takes. `who` names it for people. */
export type Step = { key: string; round: number; model: Model; who: Phrase } & (
  | { kind: "opening" | "critique" | GroupKind; seat: Seat }
  | { kind: PreparationKind; seat: null }
  | { kind: "referee"; seat: null }
  | { kind: "question"; seat: Seat | null; question: Question }
);

/** Steps that run at once. A phase begins when each step of the one before has a turn. */
export interface Phase {
  name: Phrase;
  round: number;
  steps: Step[];
  /** The key of the pause before the phase, if a person must open the phase. */
  pause: string | null;
}

/** A council's phases if nothing fails and no round is skipped. */
export const plannedPhases = memo((charter: CharterDraft): Phase[] => {
  const { rounds, seats } = charter;
  const { phaseNames, isSteered } = flowRules(charter.flow);
  const later = Array.from({ length: rounds - 1 }, (_, index) => index + 2);
  const phases = [
    ...preparationPhases(charter),
    ...firstRound(charter),
    ...later.map((round) =>
      phaseOf(
        roundName(charter, round),
        seats.map((seat) => seatStep(seat, round)),
      ),
    ),
    ...(charter.verdict === "none" ? [] : [phaseOf(phaseNames.referee, [refereeStep(charter)])]),
  ];
  return phases.map((it) => (isSteered && it.round > 0 ? { ...it, pause: `r${it.round}` } : it));
});

export function plannedSteps(charter: CharterDraft): Step[] {
  return plannedPhases(charter).flatMap(({ steps }) => steps);
}

export function refereeStep({ referee: model, rounds }: CharterDraft): Step {
  return {
    key: refereeKey(0),
    kind: "referee",
    who: phrase("Referee"),
    seat: null,
    round: rounds + 1,
    model,
  };
}

/** `referee`, then `referee-2` and so on for each retry. */
export function refereeKey(retries: number): string {
  return retries === 0 ? "referee" : `referee-${retries + 1}`;
}

export function isRefereeKey(key: string): boolean {
  return key.startsWith("referee");
}

export function groupStepKey(seat: Seat, kind: GroupKind): string {
  return `${stepKey(1, seat.id)}-${kind}`;
}

export function turnEvent(
  { key, kind, seat, round }: Step,
  model: Model,
  content: TurnContent,
): Event {
  const speaksFor = kind === "opening" || kind === "critique" ? seat.id : null;
  return { type: "turn", turn: { ...content, step: key, seat: speaksFor, round, model } };
}

function preparationPhases(charter: CharterDraft): Phase[] {
  return PREPARATION_KINDS.flatMap((kind) => {
    const steps = PREPARATIONS[kind]
      .plan(charter)
      .map(({ key, who, model = charter.referee }): Step => ({
        key,
        kind,
        who,
        seat: null,
        round: 0,
        model,
      }));
    return steps.length > 0 ? [phaseOf(PREPARATIONS[kind].phaseName, steps)] : [];
  });
}

function firstRound({ flow, seats, grounders }: CharterDraft): Phase[] {
  const openings = seats.map((seat) => seatStep(seat, 1));
  const { isBlind, hasGroups, phaseNames } = flowRules(flow);
  if (!isBlind) return openings.map((step) => phaseOf(phaseNames.opening, [step]));
  if (!hasGroups) return [phaseOf(phaseNames.opening, openings)];

  const groupSteps = (kind: GroupKind): Step[] =>
    seats.map((seat) => ({
      key: groupStepKey(seat, kind),
      kind,
      who:
        kind === "freethinker"
          ? phrase("{seat}''s freethinker", { seat: seat.name })
          : phrase("{seat}''s grounder", { seat: seat.name }),
      seat,
      round: 1,
      model: seat.model,
    }));
  return [
    phaseOf(phrase("Proposals"), groupSteps("freethinker")),
    ...(grounders ? [phaseOf(phrase("Grounding"), groupSteps("grounder"))] : []),
    phaseOf(phaseNames.opening, openings),
  ];
}

function roundName({ flow, rounds }: CharterDraft, round: number): Phrase {
  if (round === 2) return flowRules(flow).phaseNames.critique;
  return round === rounds
    ? phrase("Final positions")
    : phrase("Rebuttals {number}", { number: round - 2 });
}

function seatStep(seat: Seat, round: number): Step {
  const kind = round === 1 ? "opening" : "critique";
  return {
    key: stepKey(round, seat.id),
    kind,
    who: verbatim(seat.name),
    seat,
    round,
    model: seat.model,
  };
}

function phaseOf(name: Phrase, steps: Step[]): Phase {
  return { name, round: steps[0]?.round ?? 0, steps, pause: null };
}
