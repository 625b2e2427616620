import { FURTHER_STEP, PLAN_STEP } from "../../engine/look-ups.ts";
import { memo } from "../../lib/memo.ts";
import { type Camp, findMoves, formCamps, isCompared, type Move } from "../camps.ts";
import { answeringSeats, type Debate, debateIn } from "../debate.ts";
import {
  type Agreement,
  type DisputedLine,
  findDisputedLines,
  type MarkedLine,
  markedLines,
  selectAgreements,
} from "../standings.ts";
import { isAdditionTo, type SeatAnswer, seatAnswers } from "../answers.ts";
import {
  numberStatements,
  type PositionStatement,
  positionStatements,
  type Statement,
} from "../statements.ts";
import { isRefereeKey } from "../../engine/phases.ts";
import { isBlindRoundClosed, phasesSoFar } from "../../engine/steps.ts";
import { type CouncilRecord, findTurn } from "../../engine/record/record.ts";
import { peoplesWords } from "../../engine/record/topic.ts";
import { type CheckedMap, checkMap, type Point } from "./checked-map.ts";
import { bestAnswer, type CampWithAnswer, campsWithAnswers } from "./best-answer.ts";
import { checkProse } from "../prose-checks.ts";
import { positionsAfter, isSameChoice } from "../positions.ts";
import { type Phrase, verbatim } from "../../words/words.ts";

export type Outcome = "no-answer" | "one-opinion" | "not-compared" | "one-camp" | "split";

const MOST_ADDITIONS = 3;

export interface Absence {
  seat: string;
  round: number;
  kind: "failed" | "aside";
  cause: Phrase;
}

/** A step that speaks for no seat and failed, such as a grounder's. */
export interface StepFailure {
  who: Phrase;
  cause: Phrase;
}

export interface Verdict {
  outcome: Outcome;
  absences: Absence[];
  stepFailures: StepFailure[];
  statements: Statement[];
  /** Each seat's position, round by round. */
  positions: PositionStatement[];
  answers: SeatAnswer[];
  /** The answer on the card. Null where the camps differ and the referee leans to none. */
  best: SeatAnswer | null;
  /** What critics say that the best answer missed, as the referee picked them. */
  additions: Statement[];
  /** The referee's name for the council. It may be empty. */
  title: string;
  lines: MarkedLine[];
  disputedLines: DisputedLine[];
  camps: CampWithAnswer[];
  moves: Move[];
  agreements: Agreement[];
  /** What the referee finds in every answer of a council of one round, where nobody marked. */
  commonGround: Point[];
  map: CheckedMap | null;
  /** Why there is no ruling, when the referee was asked for one. */
  refereeFailure: Phrase | null;
}

/** The verdict so far. It holds no answer while the blind round is open, as in a sealed council. */
export const computeVerdict = memo((record: CouncilRecord): Verdict => {
  const isShown = isBlindRoundClosed(record);
  const debate = debateIn(record, isShown ? Infinity : 0);
  const statements = numberStatements(debate);
  const lines = markedLines(debate);
  const camps = formCamps(debate);
  const seats = answeringSeats(debate);
  const referee = record.turns.findLast((turn) => isShown && isRefereeKey(turn.step));
  const ruling = referee?.kind === "ruling" ? referee : null;
  const quotable = [...peoplesWords(record), ...statements.map(({ text }) => text)];
  const map = ruling?.map ? checkMap(ruling.map, statements, camps, quotable) : null;
  const structured = ruling?.map && !ruling.map.remarks ? ruling.map : null;
  const withAnswers = campsWithAnswers(record.charter, debate, camps, ruling, map);
  const best = bestAnswer(withAnswers);
  const outcome = judgeOutcome(debate, camps);
  const citesEverySeat = (point: Point): boolean => point.seats.length === seats.length;

  return {
    outcome,
    absences: isShown ? findAbsences(record) : [],
    stepFailures: findStepFailures(record),
    statements,
    positions: positionStatements(debate),
    lines,
    disputedLines: findDisputedLines(debate),
    answers: seatAnswers(debate),
    best,
    additions: (ruling?.add ?? [])
      .flatMap((id) => statements.find((it) => it.id === id) ?? [])
      .filter((it) => best && isAdditionTo(debate, best, it))
      .slice(0, MOST_ADDITIONS),
    title: checkProse(ruling?.title ?? "", quotable),
    camps: withAnswers,
    moves: findMoves(debate),
    agreements: selectAgreements(lines, statements, structured),
    commonGround: record.charter.rounds === 1 ? (map?.agreements.filter(citesEverySeat) ?? []) : [],
    map,
    refereeFailure: referee?.kind === "failed" ? referee.cause : null,
  };
});

function judgeOutcome(debate: Debate, camps: Camp[]): Outcome {
  if (debate.openings.size === 0) return "no-answer";
  if (debate.openings.size === 1) return "one-opinion";
  if (!isCompared(debate)) return "not-compared";
  return camps.length === 1 ? "one-camp" : "split";
}

function findAbsences({ turns, charter }: CouncilRecord): Absence[] {
  return charter.seats.flatMap(({ id: seat }) =>
    turns.flatMap((turn): Absence[] => {
      const { round } = turn;
      if (turn.seat !== seat) return [];
      if (turn.kind === "aside")
        return [{ seat, round, kind: "aside", cause: verbatim(turn.reason) }];
      return turn.kind === "failed" ? [{ seat, round, kind: "failed", cause: turn.cause }] : [];
    }),
  );
}

function findStepFailures(record: CouncilRecord): StepFailure[] {
  return phasesSoFar(record)
    .flatMap(({ steps }) => steps)
    .flatMap(({ key, kind, who }) => {
      const turn = findTurn(record, key);
      const isSeatless = turn?.seat === null && kind !== "referee";
      // The planner's failure is told with the look-ups.
      const isPlanner = key === PLAN_STEP || key === FURTHER_STEP;
      return isSeatless && !isPlanner && turn.kind === "failed" ? [{ who, cause: turn.cause }] : [];
    });
}

export type Convergence = "agreed blind" | "converged" | "split";

/** Whether the seats began as one, came together or stayed apart. Null when nothing was compared. */
export function howSeatsConverged(record: CouncilRecord): Convergence | null {
  const { outcome } = computeVerdict(record);
  if (outcome !== "one-camp") return outcome === "split" ? "split" : null;
  const { blind, openings, critiques } = debateIn(record, 2);
  const first = positionsAfter(debateIn(record, 1));
  const saidSo = (critic: string, author: string): boolean =>
    critiques[0]?.get(critic)?.reviews.some((it) => it.seat === author && it.sameConclusion) ??
    false;
  const seats = [...openings.keys()];
  const beganAsOne = seats.every((a) =>
    seats.every((b) => a === b || saidSo(a, b) || isSameChoice(first.get(a), first.get(b))),
  );
  return blind && beganAsOne ? "agreed blind" : "converged";
}
