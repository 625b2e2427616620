import { memo } from "../../lib/memo.ts";
import type { Draft, Seat } from "../record/charter.ts";
import { stepKey } from "../debate/debate.ts";
import type { Model } from "../record/model.ts";
import type { Event } from "../record/record.ts";
import type { Content } from "../record/turn.ts";

type ClerkKind = "summary" | "framing" | "inversion" | "referee";
type AideKind = "freethinker" | "grounder";

/** One turn that a council needs, however many attempts it takes. `who` names it for people. */
export type Step = { key: string; round: number; model: Model; who: string } & (
  | { kind: "opening" | "critique" | AideKind; seat: Seat }
  | { kind: ClerkKind; seat: null }
);

/** Steps that run at once. A phase begins when each step of the one before has a turn. */
export interface Phase {
  name: string;
  round: number;
  steps: Step[];
  /** A person must let it begin. */
  gate: string | null;
}

/** Every flow, as the phases that it has when nothing fails and no round is skipped. */
export const protocolOf = memo((charter: Draft): Phase[] => {
  const { flow, rounds, seats } = charter;
  const later = Array.from({ length: rounds - 1 }, (_, index) => index + 2);
  const phases = [
    ...prelude(charter),
    ...firstRound(charter),
    ...later.map((round) =>
      phase(
        nameOf(charter, round),
        seats.map((seat) => seatStep(seat, round)),
      ),
    ),
    ...(charter.verdict === "none"
      ? []
      : [phase(flow === "dual" ? "Meta arbiter" : "Referee", [refereeStep(charter)])]),
  ];
  return phases.map((it) =>
    flow === "guided" && it.round > 0 ? { ...it, gate: `r${it.round}` } : it,
  );
});

export function plannedSteps(charter: Draft): Step[] {
  return protocolOf(charter).flatMap(({ steps }) => steps);
}

export function refereeStep({ referee: model, rounds }: Draft): Step {
  return {
    key: refereeKey(0),
    kind: "referee",
    who: "Referee",
    seat: null,
    round: rounds + 1,
    model,
  };
}

/** `referee`, then `referee-2` and so on for each recall. */
export function refereeKey(recalls: number): string {
  return recalls === 0 ? "referee" : `referee-${recalls + 1}`;
}

export function isRefereeKey(key: string): boolean {
  return key.startsWith("referee");
}

export function aideKey(seat: Seat, kind: AideKind): string {
  return `${stepKey(1, seat.id)}-${kind}`;
}

export function turnEvent({ key, kind, seat, round }: Step, model: Model, content: Content): Event {
  const speaksFor = kind === "opening" || kind === "critique" ? seat.id : null;
  return { type: "turn", turn: { ...content, step: key, seat: speaksFor, round, model } };
}

/** The referee's model does the clerical work: it holds no seat, so it takes no side. */
function prelude({ summaryWords, flow, parent, referee: model }: Draft): Phase[] {
  const clerk = (kind: ClerkKind, name: string, who: string): Phase[] => [
    phase(name, [{ key: kind, kind, who, seat: null, round: 0, model }]),
  ];
  return [
    ...(summaryWords === null ? [] : clerk("summary", "Summary", "Summariser")),
    ...(parent?.relation === "inversion" ? clerk("inversion", "Inverting", "Inverter") : []),
    ...(flow === "guided" ? clerk("framing", "Framing", "Coordinator") : []),
  ];
}

function firstRound({ flow, seats, grounders }: Draft): Phase[] {
  const openings = seats.map((seat) => seatStep(seat, 1));
  if (flow === "sequential") return openings.map((step) => phase("In turn", [step]));
  if (flow !== "dual") return [phase("Blind round", openings)];

  const aides = (kind: AideKind): Step[] =>
    seats.map((seat) => ({
      key: aideKey(seat, kind),
      kind,
      who: `${seat.name}'s ${kind}`,
      seat,
      round: 1,
      model: seat.model,
    }));
  return [
    phase("Proposals", aides("freethinker")),
    ...(grounders ? [phase("Grounding", aides("grounder"))] : []),
    phase("Arbiters", openings),
  ];
}

function nameOf({ flow, rounds }: Draft, round: number): string {
  if (round === 2) return flow === "dual" ? "Bridge" : "Critique";
  return round === rounds ? "Final positions" : `Rebuttals ${round - 2}`;
}

function seatStep(seat: Seat, round: number): Step {
  const kind = round === 1 ? "opening" : "critique";
  return { key: stepKey(round, seat.id), kind, who: seat.name, seat, round, model: seat.model };
}

function phase(name: string, steps: Step[]): Phase {
  return { name, round: steps[0]?.round ?? 0, steps, gate: null };
}
