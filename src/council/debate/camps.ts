import { type Debate, seatsOf } from "./debate.ts";
import type { Critique } from "../record/turn.ts";

export interface Camp {
  /** K1, K2… in the order of each camp's first seat. */
  id: string;
  seats: string[];
  /** The seats whose previous positions this camp backs. Empty for a new position. */
  authors: string[];
}

export interface Move {
  seat: string;
  round: number;
  /** A refinement stays in its camp. */
  kind: "moved" | "refined";
  /** The claims that did it. A move without any is unexplained. */
  by: string[];
}

type Round = Map<string, Critique>;

export function campsOf(debate: Debate): Camp[] {
  const seats = seatsOf(debate);
  const round = lastHeld(debate);
  const groups = groupPositions(seats, round);
  const camps: Camp[] = [];
  for (const seat of seats) {
    const backed = backedBy(seat, round);
    const authors = groups.find((group) => backed !== null && group.includes(backed)) ?? [];
    const camp = camps.find((other) => other.authors === authors);
    if (camp) camp.seats.push(seat);
    else camps.push({ id: `K${camps.length + 1}`, seats: [seat], authors });
  }
  return camps;
}

export function movesOf(debate: Debate): Move[] {
  return debate.critiques.flatMap((round, index) => {
    const groups = groupPositions(seatsOf(debate), round);
    return [...round].flatMap(([seat, { backs, unclear, movedBy }]): Move[] => {
      const stayed = groups.some(
        (group) => backs !== null && group.includes(seat) && group.includes(backs),
      );
      if ((stayed || unclear) && movedBy.length === 0) return [];
      return [{ seat, round: index + 2, kind: stayed ? "refined" : "moved", by: movedBy }];
    });
  });
}

/** Whether one of a camp's seats said that it differs from another camp. Silence is not dissent. */
export function saidItDiffers(debate: Debate, camp: Camp, from: Camp): boolean {
  const round = lastHeld(debate);
  return camp.seats.some((seat) => {
    const backed = round.get(seat)?.unclear ? seat : backedBy(seat, round);
    if (backed === null) return from.authors.length > 0;
    // A seat that left the other camp's position has compared it with the one that it went to.
    const compared = from.authors.includes(seat) ? [backed] : from.authors;
    return compared.some((other) => sameConclusion(round, seat, other) === false);
  });
}

/** A round in which every seat failed changes nothing: the camps before it stand. */
function lastHeld(debate: Debate): Round {
  return debate.critiques.findLast((round) => round.size > 0) ?? new Map();
}

function backedBy(seat: string, round: Round): string | null {
  const critique = round.get(seat);
  return critique ? critique.backs : seat;
}

/** Sameness need not be transitive, so a position must be the same as every other in its group. */
function groupPositions(seats: string[], round: Round): string[][] {
  const groups: string[][] = [];
  for (const seat of seats) {
    const group = groups.find((members) =>
      members.every(
        (other) => sameConclusion(round, seat, other) && sameConclusion(round, other, seat),
      ),
    );
    if (group) group.push(seat);
    else groups.push([seat]);
  }
  return groups;
}

function sameConclusion(round: Round, critic: string, author: string): boolean | null {
  const review = round.get(critic)?.reviews.find(({ seat }) => seat === author);
  return review?.sameConclusion ?? null;
}
