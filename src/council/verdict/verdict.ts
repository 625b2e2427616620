import { memo } from "../../lib/memo.ts";
import {
  type Camp,
  campsOf,
  isCompared,
  type Move,
  movesOf,
  saidItDiffers,
} from "../debate/camps.ts";
import { type Debate, debateOf, seatsOf } from "../debate/debate.ts";
import { type DisputedClaim, disputedClaimsOf } from "../debate/disputes.ts";
import { type Claim, claimsOf } from "../debate/standings.ts";
import {
  latestOf,
  type Position,
  positionsOf,
  type Statement,
  statementsOf,
} from "../debate/statements.ts";
import { isRefereeKey } from "../flow/phases.ts";
import { isBlindRoundClosed, phasesOf } from "../flow/steps.ts";
import { type CouncilRecord, turnOf } from "../record/record.ts";
import { peoplesWords } from "../record/topic.ts";
import { type Agreement, agreementsOf } from "./agreements.ts";
import { type CheckedMap, checkMap, type Point } from "./checked-map.ts";

export type Outcome = "no-answer" | "one-opinion" | "not-compared" | "one-camp" | "split";

export interface HeldCamp extends Camp {
  /** The camp in the words of one of its seats. */
  position: Position;
  /** Its seat missed the last round, so this is an earlier position. */
  carried: boolean;
  relation: "leaned-to" | "dissent" | "also-held" | "held";
}

export interface Absence {
  seat: string;
  round: number;
  kind: "failed" | "aside";
  cause: string;
}

/** A step that speaks for no seat and failed, such as a grounder's. */
export interface StepFailure {
  who: string;
  cause: string;
}

export interface Verdict {
  outcome: Outcome;
  absences: Absence[];
  stepFailures: StepFailure[];
  statements: Statement[];
  /** Each seat's, round by round. */
  positions: Position[];
  claims: Claim[];
  disputedClaims: DisputedClaim[];
  camps: HeldCamp[];
  moves: Move[];
  agreements: Agreement[];
  /** What the referee finds in every answer of a council of one round, where nobody marked. */
  commonGround: Point[];
  map: CheckedMap | null;
  /** Why there is no map, when the referee was asked for one. */
  refereeFailure: string | null;
}

/** While the blind round is open, as it is in a sealed council, the verdict holds no answer. */
export const verdictOf = memo((record: CouncilRecord): Verdict => {
  const isShown = isBlindRoundClosed(record);
  const debate = debateOf(record, isShown ? Infinity : 0);
  const statements = statementsOf(debate);
  const claims = claimsOf(debate);
  const camps = campsOf(debate);
  const seats = seatsOf(debate);
  const referee = record.turns.findLast((turn) => isShown && isRefereeKey(turn.step));
  const map =
    referee?.kind === "map" ? checkMap(referee.map, statements, camps, peoplesWords(record)) : null;
  const structured = referee?.kind === "map" && !referee.map.remarks ? referee.map : null;
  const outcome = outcomeOf(debate, camps);
  const citesEverySeat = (point: Point): boolean => point.seats.length === seats.length;

  return {
    outcome,
    absences: isShown ? absencesOf(record) : [],
    stepFailures: stepFailuresOf(record),
    statements,
    positions: positionsOf(debate),
    claims,
    disputedClaims: disputedClaimsOf(debate),
    camps: camps.flatMap((camp) =>
      heldCamp(camp, debate, record.charter.seed, map?.lean?.camp ?? null),
    ),
    moves: movesOf(debate),
    agreements: agreementsOf(claims, statements, structured),
    commonGround: record.charter.rounds === 1 ? (map?.agreements.filter(citesEverySeat) ?? []) : [],
    map,
    refereeFailure: referee?.kind === "failed" ? referee.cause : null,
  };
});

function outcomeOf(debate: Debate, camps: Camp[]): Outcome {
  if (debate.openings.size === 0) return "no-answer";
  if (debate.openings.size === 1) return "one-opinion";
  if (!isCompared(debate)) return "not-compared";
  return camps.length === 1 ? "one-camp" : "split";
}

function absencesOf({ turns, charter }: CouncilRecord): Absence[] {
  return charter.seats.flatMap(({ id: seat }) =>
    turns.flatMap((turn): Absence[] => {
      const { round } = turn;
      if (turn.seat !== seat) return [];
      if (turn.kind === "aside") return [{ seat, round, kind: "aside", cause: turn.reason }];
      return turn.kind === "failed" ? [{ seat, round, kind: "failed", cause: turn.cause }] : [];
    }),
  );
}

function stepFailuresOf(record: CouncilRecord): StepFailure[] {
  return phasesOf(record)
    .flatMap(({ steps }) => steps)
    .flatMap(({ key, kind, who }) => {
      const turn = turnOf(record, key);
      const isSeatless = turn?.seat === null && kind !== "referee";
      return isSeatless && turn.kind === "failed" ? [{ who, cause: turn.cause }] : [];
    });
}

function heldCamp(camp: Camp, debate: Debate, seed: number, leanedTo: Camp | null): HeldCamp[] {
  const position = headOf(camp, debate, seed);
  if (!position) return [];
  const carried = position.round <= debate.critiques.length;
  return [{ ...camp, position, carried, relation: relationOf(camp, debate, leanedTo) }];
}

/** A seat that held the choice all along speaks for its camp before one that came over. */
function headOf({ seats, authors }: Camp, debate: Debate, seed: number): Position | undefined {
  const positions = seats.flatMap((seat) => latestOf(positionsOf(debate), seat, "position") ?? []);
  const original = positions.filter(({ seat }) => authors.includes(seat));
  const candidates = original.length > 0 ? original : positions;
  const stated = candidates.filter(({ isWholePosition }) => !isWholePosition);
  // The seed picks, so that the first seat's wording does not head every card.
  return stated[seed % stated.length] ?? candidates[0];
}

function relationOf(camp: Camp, debate: Debate, leanedTo: Camp | null): HeldCamp["relation"] {
  if (!leanedTo) return "held";
  if (camp === leanedTo) return "leaned-to";
  return debate.hasChoices || saidItDiffers(debate, camp, leanedTo) ? "dissent" : "also-held";
}
