// What is kept of each council for search and statistics, and the shape of the totals.
import { restoreNames } from "../../text/aliases.ts";
import type { StatementKind } from "../statements.ts";
import { isSealed } from "../../engine/seal.ts";
import type { Decision, OutcomeReview } from "../../engine/record/people.ts";
import {
  type CouncilRecord,
  decisionInForce,
  findOutcomeReview,
} from "../../engine/record/record.ts";
import type { Person } from "../../engine/record/place.ts";
import type { SourceKind } from "../../engine/record/source.ts";
import { findDecidedChoice, letteredPaths, type Path } from "./choices.ts";
import { computeVerdict, type Convergence, howSeatsConverged, type Verdict } from "./verdict.ts";
import { councilTitle } from "./title.ts";
import type { TrackRecord } from "./track-record.ts";
import { didCampWin } from "./winner.ts";

/** What a council is counted and found by. */
export interface IndexRow {
  /** Null when no bottom lines were compared. */
  convergence: Convergence | null;
  /** Null without both a lean and a decision. */
  followedLean: boolean | null;
  result: OutcomeReview["result"] | null;
  /** False for a follow-up or an inversion, which serve their parent, and for one that was redone or closed. */
  needsDecision: boolean;
  /** Its asker until it is decided, and then the decision's owner or the decider. */
  waitsFor: Person;
  /** All that models and people say on its card, and the names of its files. */
  words: string;
  /** Apart from the rest, because a thread mentions much that it is not about. */
  threadWords: string;
}

const THREAD_KINDS = new Set<SourceKind>(["message", "forward", "fact"]);
const FILE_KINDS = new Set<SourceKind>(["file", "page", "sheet", "slide", "image"]);
const ARGUMENT_KINDS = new Set<StatementKind>(["dispute", "stand", "objection"]);
const THREAD_CHARACTERS = 40_000;

export function buildIndexRow(record: CouncilRecord): IndexRow {
  const { aliases, asker, parent } = record.charter;
  const decision = decisionInForce(record);
  return {
    convergence: isSealed(record) ? null : howSeatsConverged(record),
    followedLean: followedLean(decision, computeVerdict(record)),
    result: decision?.carried ? null : (findOutcomeReview(record)?.result ?? null),
    needsDecision: !record.closed && !record.redoneIn && (!parent || parent.relation === "redo"),
    waitsFor: decision?.owner ?? decision?.by ?? asker,
    words: isSealed(record) ? "" : restoreNames(conclusionsText(record), aliases),
    threadWords: restoreNames(threadText(record), aliases),
  };
}

function conclusionsText(record: CouncilRecord): string {
  const { camps, additions, title, map, positions, statements } = computeVerdict(record);
  const argued = statements.filter(({ kind }) => ARGUMENT_KINDS.has(kind));
  const files = record.charter.sources.filter(({ kind }) => FILE_KINDS.has(kind));
  return [
    councilTitle(record),
    ...[...record.decisions, ...record.stances].flatMap(({ choice, reason }) => [choice, reason]),
    ...record.outcomeReviews.map(({ note }) => note),
    ...camps.flatMap(({ position, answer }) => [position.bottomLine, position.text, answer.text]),
    ...positions.map(({ bottomLine }) => bottomLine),
    ...[...additions, ...argued].map(({ text }) => text),
    ...files.map(({ name }) => name),
    title,
    map?.crux,
    map?.lean?.text,
    map?.lean?.unless,
    ...(map?.disputes ?? []).flatMap(({ point, resolver }) => [point, resolver]),
    ...(map?.paths ?? []).flatMap(({ text, when }) => [text, when]),
  ].join("\n");
}

/** The thread's text, for search. Files and the team's notes are left out: they would match too much. */
function threadText({ charter }: CouncilRecord): string {
  return charter.sources
    .flatMap(({ kind, text, spans }) => {
      if (spans?.thread) return text.slice(...spans.thread);
      return THREAD_KINDS.has(kind) ? text : [];
    })
    .join("\n")
    .slice(0, THREAD_CHARACTERS);
}

function followedLean(decision: Decision | undefined, verdict: Verdict): boolean | null {
  const camp = verdict.camps.find(({ relation }) => relation === "leaned-to");
  if (!decision || decision.carried || !camp) return null;
  const won = didCampWin(camp, decision, verdict);
  if (won !== null) return won;
  const path = leanPath(verdict);
  return path ? findDecidedChoice(decision, verdict)?.name === path.name : null;
}

/** The lean names a camp, not a path. Its path is the one that rests most on what that camp and the lean cite. */
function leanPath(verdict: Verdict): Path | undefined {
  const lean = verdict.map?.lean;
  const camp = lean?.camp;
  if (!camp) return undefined;
  const support = ({ cites }: Path): number =>
    cites
      .filter(({ kind }) => kind !== "would change its mind")
      .reduce(
        (sum, it) =>
          sum + (camp.seats.includes(it.seat) ? 1 : -1) + (lean.cites.includes(it) ? 2 : 0),
        0,
      );
  return letteredPaths(verdict)
    .filter((path) => support(path) > 0)
    .toSorted((a, b) => support(b) - support(a))[0];
}

/** One row of a table of costs. `usd` leaves out the calls whose price is unknown. */
export interface Tally {
  name: string;
  councils: number;
  calls: number;
  tokens: number;
  usd: number;
  unpricedCalls: number;
}

/** How many councils had each value, such as `split`. Those that have none are left out. */
export type Counts = Record<string, number>;

export interface Stats {
  total: Tally;
  byFlow: Tally[];
  byModel: Tally[];
  byChannel: Tally[];
  /** By convergence. */
  courses: Counts;
  lean: { followed: number; departed: number };
  /** By the result of the outcome review. */
  results: Counts;
  /** In order of name. */
  trackRecords: TrackRecord[];
}
