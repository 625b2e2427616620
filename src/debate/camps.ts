// Which seats ended on the same bottom line, and who moved.
import type { VerdictMode } from "../engine/record/options.ts";
import type { Critique } from "../engine/record/turn.ts";
import { type Position, positionsAfter, isSameChoice } from "./positions.ts";
import { type Debate, answeringSeats } from "./debate.ts";

/** The seats that ended on the same bottom line. */
export interface Camp {
  /** K1, K2… in the order of each camp's first seat. */
  id: string;
  seats: string[];
  /** The seats whose bottom lines this camp backs. Empty for a new bottom line. */
  authors: string[];
}

/** A change in a seat's position. */
export interface Move {
  seat: string;
  round: number;
  /** A refinement stays in its camp. */
  kind: "moved" | "refined";
  /** The ids of the lines that moved the seat. A move without any is unexplained. */
  by: string[];
}

type Round = Map<string, Critique>;

export function formCamps(debate: Debate): Camp[] {
  const round = lastAnsweredRound(debate);
  const groups = groupSameBottomLines(debate, round);
  const positions = isCompared(debate) ? positionsAfter(debate) : new Map<string, Position>();
  const camps: Camp[] = [];
  for (const seat of answeringSeats(debate)) {
    const backed = backedBy(seat, round);
    const authors = groups.find((group) => backed !== null && group.includes(backed)) ?? [];
    const saysTheSame = (other: string): boolean =>
      isSameChoice(positions.get(seat), positions.get(other));
    const camp =
      camps.find(({ seats }) => seats.some(saysTheSame)) ??
      camps.find((other) => other.authors === authors);
    if (camp) camp.seats.push(seat);
    else camps.push({ id: `K${camps.length + 1}`, seats: [seat], authors });
  }
  return camps;
}

/** Whether bottom lines are given choices, or a critique came in a form that code can read marks from. */
export function isCompared({ critiques, hasChoices }: Debate): boolean {
  return hasChoices || critiques.some((round) => round.values().some(({ remarks }) => !remarks));
}

/** With one camp nobody would read a map, unless a map is what they asked for. */
export function needsMap(debate: Debate, mode: VerdictMode): boolean {
  return mode === "map" || formCamps(debate).length > 1;
}

export function findMoves(debate: Debate): Move[] {
  return debate.critiques.flatMap((round, index) => {
    const groups = groupSameBottomLines(debate, round);
    const [before, after] = [1, 2].map((it) => positionsAfter(debate, index + it));
    return [...round].flatMap(([seat, { backs, unclear, movedBy }]): Move[] => {
      const stayed =
        isSameChoice(before?.get(seat), after?.get(seat)) ||
        groups.some((group) => backs !== null && group.includes(seat) && group.includes(backs));
      if ((stayed || unclear) && movedBy.length === 0) return [];
      return [{ seat, round: index + 2, kind: stayed ? "refined" : "moved", by: movedBy }];
    });
  });
}

/** Whether one of a camp's seats said that it differs from another camp. Silence is not dissent. */
export function saidItDiffers(debate: Debate, camp: Camp, from: Camp): boolean {
  const round = lastAnsweredRound(debate);
  return camp.seats.some((seat) => {
    const backed = round.get(seat)?.unclear ? seat : backedBy(seat, round);
    if (backed === null) return from.authors.length > 0;
    // A seat that left the other camp's position has compared it with the one that it went to.
    const compared = from.authors.includes(seat) ? [backed] : from.authors;
    return compared.some((other) => sameConclusion(round, seat, other) === false);
  });
}

/** A round in which every seat failed changes nothing: the camps before it stand. */
function lastAnsweredRound(debate: Debate): Round {
  return debate.critiques.findLast((round) => round.size > 0) ?? new Map();
}

function backedBy(seat: string, round: Round): string | null {
  const critique = round.get(seat);
  return critique ? critique.backs : seat;
}

/** Sameness need not be transitive, so a bottom line must be the same as every other in its group. */
function groupSameBottomLines(debate: Debate, round: Round): string[][] {
  const compared = positionsAfter(debate, debate.critiques.indexOf(round) + 1);
  const areSame = (a: string, b: string): boolean | null =>
    (isCompared(debate) && isSameChoice(compared.get(a), compared.get(b))) ||
    (sameConclusion(round, a, b) && sameConclusion(round, b, a));
  const groups: string[][] = [];
  for (const seat of answeringSeats(debate)) {
    const group = groups.find((members) => members.every((other) => areSame(seat, other)));
    if (group) group.push(seat);
    else groups.push([seat]);
  }
  return groups;
}

function sameConclusion(round: Round, critic: string, author: string): boolean | null {
  const review = round.get(critic)?.reviews.find(({ seat }) => seat === author);
  return review?.sameConclusion ?? null;
}
