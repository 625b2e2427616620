import { restoreNames } from "../../text/aliases.ts";
import { isSameWording } from "../debate/answers.ts";
import type { Decision, OutcomeReview } from "../record/decision.ts";
import { decisionInForce, outcomeReviewOf } from "../record/decisions.ts";
import type { CouncilRecord } from "../record/record.ts";
import { chosenBy } from "./choices.ts";
import { type Convergence, convergenceOf } from "./convergence.ts";
import { type Path, pathsOf } from "./paths.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

/** What a council is counted and found by. */
export interface IndexRow {
  /** Null when nothing was compared. */
  convergence: Convergence | null;
  /** Null without both a lean and a decision. */
  followedLean: boolean | null;
  result: OutcomeReview["result"] | null;
  /** Its conclusions and decisions. The context is left out: it would match everything. */
  words: string;
}

export function indexRowOf(record: CouncilRecord): IndexRow {
  const verdict = verdictOf(record);
  const { camps, map } = verdict;
  const words = [
    ...record.decisions.flatMap(({ choice, reason }) => [choice, reason]),
    ...record.outcomeReviews.map(({ note }) => note),
    ...camps.map(({ position }) => position.text),
    map?.title,
    map?.crux,
    ...(map?.disputes ?? []).map(({ point }) => point),
  ];
  return {
    convergence: convergenceOf(record),
    followedLean: followedLean(decisionInForce(record), verdict),
    result: outcomeReviewOf(record)?.result ?? null,
    words: restoreNames(words.join("\n"), record.charter.aliases),
  };
}

function followedLean(decision: Decision | undefined, verdict: Verdict): boolean | null {
  const camp = verdict.camps.find(({ relation }) => relation === "leaned-to");
  if (!decision || !camp) return null;
  const chosen = chosenBy(decision, verdict);
  if (!chosen) return false;
  if (chosen.camp) return isSameWording(chosen.name, camp.position.bottomLine);
  const path = leanPath(verdict);
  return path ? chosen.name === path.name : null;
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
  return pathsOf(verdict)
    .filter((path) => support(path) > 0)
    .toSorted((a, b) => support(b) - support(a))[0];
}
