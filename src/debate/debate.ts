import { flowRules } from "../engine/flows.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { Critique, Opening, Turn } from "../engine/record/turn.ts";

/** What the seats delivered, by seat id. Failed seats and those that stepped aside are not in it. */
export interface Debate {
  /** Whether each opening was written without sight of the others. */
  blind: boolean;
  /** Every bottom line is one of the asker's choices, so code can compare them. */
  hasChoices: boolean;
  /** The first round, in seat order. */
  openings: Map<string, Opening>;
  /** The later rounds, from round 2. */
  critiques: Map<string, Critique>[];
}

/** Debates are cached by their last turn. Turns are only appended, so it stands for all before it. */
const debates = new WeakMap<Turn, Debate>();

export function debateIn(record: CouncilRecord, throughRound = Infinity): Debate {
  const last = record.turns.findLast(({ seat, round }) => seat !== null && round <= throughRound);
  if (!last) return collectDebate(record, throughRound);
  const debate = debates.get(last) ?? collectDebate(record, throughRound);
  debates.set(last, debate);
  return debate;
}

function collectDebate(record: CouncilRecord, throughRound: number): Debate {
  const debate: Debate = {
    blind: flowRules(record.charter.flow).isBlind,
    hasChoices: record.charter.options.choices !== undefined,
    openings: new Map(),
    critiques: [],
  };
  for (const { id } of record.charter.seats) {
    for (const turn of record.turns) {
      if (turn.seat !== id || turn.round > throughRound) continue;
      if (turn.kind === "opening") debate.openings.set(id, turn.opening);
      if (turn.round === 1) continue;
      while (debate.critiques.length < turn.round - 1) debate.critiques.push(new Map());
      if (turn.kind === "critique") debate.critiques[turn.round - 2]?.set(id, turn.critique);
    }
  }
  return debate;
}

export function answeringSeats(debate: Debate): string[] {
  return [...debate.openings.keys()];
}

/** A seat's critiques, oldest first. */
export function critiquesBy(debate: Debate, seat: string): Critique[] {
  return debate.critiques.flatMap((round) => round.get(seat) ?? []);
}
