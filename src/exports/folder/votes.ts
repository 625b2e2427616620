import { flowRules } from "../../engine/flows.ts";
import { councilStatus, hasEnded, isBlindRoundClosed, phasesSoFar } from "../../engine/steps.ts";
import type { Seat } from "../../engine/record/charter.ts";
import {
  type CouncilRecord,
  decisionInForce,
  playedBy,
  stepAttempts,
} from "../../engine/record/record.ts";
import { isPasted } from "../../engine/record/model.ts";
import { isoTime } from "../../text/dates.ts";
import type { Presentation } from "../../report/presentation/presentation.ts";
import { agentName } from "./discussion.ts";
import { bullets, frontMatter, page } from "../../report/render/markup.ts";
import { isRehearsal, seatModelName } from "./parts.ts";
import { inWords } from "../../words/words.ts";

export function votesPage(shown: Presentation): string {
  const { record } = shown;
  return page([
    frontMatter({
      status: formatStatus(record),
      quorum_rule: "human_only",
      session_mode: isRehearsal(shown) ? "rehearsal" : "council",
      blind_round_closed: isBlindRoundClosed(record),
      distinct_underlying_models_attested: hasDistinctModels(record),
      registered_agents: record.charter.seats.map((seat) => ({
        name: agentName(seat),
        model: seatModelName(record, seat),
        participation: participationLabel(record, seat),
      })),
    }),
    "# Votes",
    flowRules(record.charter.flow).isSteered
      ? "No seat votes. People opened the phases, as logged below."
      : "No seat votes. The phases followed one another without a person's approval.",
    "## Phase Transition Log",
    bullets(transitionLog(record)),
  ]);
}

function formatStatus(record: CouncilRecord): string {
  if (decisionInForce(record)) return "decided";
  if (record.closed || ["stopped", "failed"].includes(councilStatus(record))) return "archived";
  const isRefereeing = phasesSoFar(record)
    .at(-1)
    ?.steps.some(({ kind }) => kind === "referee");
  if (hasEnded(record) || isRefereeing) return "synthesizing";
  return record.attempts.length > 0 ? "contributing" : "open";
}

/** One model can have several ids, so only different families count, and only once they have answered. */
function hasDistinctModels(record: CouncilRecord): boolean {
  const { seats, replay } = record.charter;
  const models = seats.map((seat) => playedBy(record, seat));
  return (
    !replay &&
    !models.some(isPasted) &&
    seats.every((seat) => participationLabel(record, seat) === "contributed") &&
    new Set(models.map(({ family }) => family)).size === seats.length
  );
}

function participationLabel(record: CouncilRecord, seat: Seat): string {
  const turn = record.turns.find((it) => it.seat === seat.id && it.round === 1);
  if (!turn) return hasEnded(record) ? "skipped" : "pending";
  // That a seat stepped aside or refused is its answer.
  if (!isBlindRoundClosed(record)) return "pending";
  if (turn.kind !== "failed") return turn.kind === "aside" ? "declined" : "contributed";
  const failure = stepAttempts(record, turn.step).at(-1)?.result?.failure?.kind;
  if (failure === "refused") return "refused";
  return failure === "cut-off" ? "truncated" : "skipped";
}

function transitionLog(record: CouncilRecord): string[] {
  const begun = phasesSoFar(record).flatMap(({ name, steps }) => {
    const first = record.attempts.find((it) => steps.some(({ key }) => key === it.step));
    return first
      ? { at: first.startedAt, text: `First request of the phase: ${inWords(name)}` }
      : [];
  });
  return [
    { at: record.convenedAt, text: "Convened" },
    ...record.endedPauses.map(({ at, pause }) => ({
      at,
      text: `A person opened the phase: ${pause}`,
    })),
    ...begun,
    ...(record.stop ? [{ at: record.stop.at, text: "A person stopped the council" }] : []),
    ...record.decisions.map(({ at, kind }) => ({
      at,
      text: kind === "not-yet" ? "A person put the decision off" : "A person decided",
    })),
    // A mended decision holds a copy of the earlier one's review.
    ...[...new Set(record.outcomeReviews.map(({ at }) => at))].map((at) => ({
      at,
      text: "A person reviewed the outcome",
    })),
  ]
    .toSorted((a, b) => a.at - b.at)
    .map(({ at, text }) => `${isoTime(at)} ${text}`);
}
