// What one council adds to each model's track record. No prompt may read it.
import { totalSpend } from "../../engine/ceiling.ts";
import { isPasted, type Model, modelName } from "../../engine/record/model.ts";
import {
  type Attempt,
  type CouncilRecord,
  decisionInForce,
  findOutcomeReview,
  findTurn,
  playedBy,
  stepAttempts,
} from "../../engine/record/record.ts";
import { stepKey, type Turn } from "../../engine/record/turn.ts";
import { hasCard } from "../../engine/steps.ts";
import type { MarkedLine } from "../standings.ts";
import { isAnObjection } from "./aim.ts";
import type { CampWithAnswer } from "./best-answer.ts";
import { computeVerdict } from "./verdict.ts";
import { didCampWin } from "./winner.ts";

/** The names are those of the table's columns and of the JSON. */
const NO_COUNTS = {
  /** Councils in which it was asked to play a seat. */
  councils: 0,
  /** Councils whose card showed one of several models' answers, and those where it was this one's. */
  compared: 0,
  shown: 0,
  /** Its lines that a critic marked, and those that ended disputed. */
  checked: 0,
  disputed: 0,
  /** Lines that it disputed, those that no other model did, and those of them that the author conceded. */
  raised: 0,
  alone: 0,
  caught: 0,
  /** Splits in which the team chose a side, and those where it was this model's. */
  decided: 0,
  followed: 0,
  /** Its dissents that someone later judged, and those judged wholly right. */
  judged: 0,
  vindicated: 0,
  /** Replies that it was asked for, and those that it never gave. */
  asked: 0,
  failed: 0,
  /** The time taken by the replies that it gave. */
  ms: 0,
  usd: 0,
  /** Calls that `usd` leaves out, because their price is unknown. */
  unpriced: 0,
};

type TrackCounts = typeof NO_COUNTS;
export type TrackRecord = TrackCounts & { model: string };
export const TRACK_COUNTS = Object.keys(NO_COUNTS) as (keyof TrackCounts)[];

/** Empty for a council that is running, sealed, stopped or forgotten, and for the demo. */
export function trackRecordsIn(record: CouncilRecord): TrackRecord[] {
  if (!hasCard(record) || record.charter.replay) return [];
  const models = seatTurns(record)
    .flatMap(({ step }) => stepAttempts(record, step))
    .filter(({ model }) => !isPasted(model))
    .map(({ model }) => modelName(model));
  return [...new Set(models)].map((model) => {
    const isOwn: IsOwn = (it) => it !== undefined && modelName(it.model) === model;
    return {
      ...NO_COUNTS,
      model,
      councils: 1,
      ...countAnswers(record, isOwn),
      ...countDisputes(record, isOwn),
      ...countSides(record, isOwn),
      ...countReplies(record, isOwn),
    };
  });
}

/** Whether a turn or an attempt is the model's. A seat's may be a stand-in's. */
type IsOwn = (it: { model: Model } | undefined) => boolean;

/** Without the replies to people's later questions. */
function seatTurns({ turns }: CouncilRecord): Turn[] {
  return turns.filter(({ step, round, seat }) => seat !== null && step === stepKey(round, seat));
}

function countAnswers(record: CouncilRecord, isOwn: IsOwn): Partial<TrackCounts> {
  const { answers, best, lines } = computeVerdict(record);
  const wrote = ({ step }: { step: string }): boolean => isOwn(findTurn(record, step));
  const checked = lines.filter((line) => wrote(line) && line.marks.size > 0);
  // The cards of earlier releases, which had outlines, showed no one seat's answer.
  const isCompared = best && !best.isOutline && answers.some(wrote) && !answers.every(wrote);
  return {
    ...(isCompared && { compared: 1, shown: Number(wrote(best)) }),
    checked: checked.length,
    disputed: checked.filter(({ standing }) => standing === "disputed").length,
  };
}

function countDisputes(record: CouncilRecord, isOwn: IsOwn): Partial<TrackCounts> {
  const marked = (seat: string, line: MarkedLine): boolean =>
    isOwn(
      record.turns.findLast(
        (turn) =>
          turn.seat === seat &&
          turn.kind === "critique" &&
          turn.critique.reviews.some(({ marks }) => marks.some(({ claim }) => claim === line.id)),
      ),
    );
  const raised = computeVerdict(record).disputedLines.filter(({ line, critics }) =>
    critics.some((seat) => marked(seat, line)),
  );
  const alone = raised.filter(({ line, critics }) => critics.every((seat) => marked(seat, line)));
  return {
    raised: raised.length,
    alone: alone.length,
    caught: alone.filter(({ line }) => line.conceded).length,
  };
}

function countSides(record: CouncilRecord, isOwn: IsOwn): Partial<TrackCounts> {
  const verdict = computeVerdict(record);
  const decision = decisionInForce(record);
  const ownSeats = record.charter.seats.filter((seat) => isOwn({ model: playedBy(record, seat) }));
  const [camp, another] = verdict.camps.filter(({ seats }) =>
    ownSeats.some(({ id }) => seats.includes(id)),
  );
  // A model with seats in two camps took no side.
  if (!decision || decision.carried || verdict.outcome !== "split" || !camp || another) return {};
  const won = (it: CampWithAnswer): boolean => didCampWin(it, decision, verdict) === true;
  const choseSide = verdict.camps.some(won) && !verdict.camps.every(won);
  const wasRight = isOnlyDissent(record, camp) && findOutcomeReview(record)?.dissentWasRight;
  return {
    ...(choseSide && { decided: 1, followed: Number(won(camp)) }),
    ...(wasRight && { judged: 1, vindicated: Number(wasRight === "yes") }),
  };
}

/** A review judges "the dissent", so it says nothing of one camp where others dissented differently. */
function isOnlyDissent(record: CouncilRecord, camp: CampWithAnswer): boolean {
  return (
    computeVerdict(record).camps.every((it) => (it.relation === "dissent") === (it === camp)) &&
    record.stances.filter(isAnObjection).every((stance) => stance.camp === camp.id)
  );
}

function countReplies(record: CouncilRecord, isOwn: IsOwn): Partial<TrackCounts> {
  const steps = seatTurns(record).map((turn) => ({
    isGiven: turn.kind !== "failed" && isOwn(turn),
    attempts: stepAttempts(record, turn.step).filter(isOwn),
  }));
  // An attempt that Council itself lost or cut short is not the model's failure.
  const isHeard = ({ result }: Attempt): boolean =>
    result !== null && result.failure?.kind !== "aborted";
  const asked = steps.filter(({ attempts }) => attempts.some(isHeard));
  const given = asked.filter(({ isGiven }) => isGiven);
  const { usd, unpricedCalls } = totalSpend(steps.flatMap(({ attempts }) => attempts));
  return {
    asked: asked.length,
    failed: asked.length - given.length,
    ms: given
      .flatMap(({ attempts }) => attempts.filter(isHeard))
      .reduce((sum, { startedAt, endedAt }) => sum + (endedAt ?? startedAt) - startedAt, 0),
    usd,
    unpriced: unpricedCalls,
  };
}
