import { currentCeiling, isPriced, type Spend, totalSpend } from "../engine/ceiling.ts";
import { isQuestionKey, lastTurnAt } from "../engine/later-work.ts";
import { plannedSteps } from "../engine/phases.ts";
import {
  type Parent,
  type Precedent,
  type Seat,
  seatName,
  seatNames,
  seatsWith,
} from "../engine/record/charter.ts";
import type { Decision, OutcomeReview } from "../engine/record/people.ts";
import { isPasted } from "../engine/record/model.ts";
import { type CouncilRecord, type Dated, playedBy } from "../engine/record/record.ts";
import { restoreNames } from "../text/aliases.ts";
import { isoDate } from "../text/dates.ts";
import { clip, joinWithAnd, oneLine, plural } from "../text/text.ts";
import { present } from "../view/sections.ts";

/** How one view words a council's seats and text. */
export interface Wording {
  /** `Pragmatist and Skeptic` */
  names: (seats: string[]) => string;
  /** `Pragmatist (Claude) and Skeptic (GPT)` */
  credits(seats: string[]): string;
  /** `Claude and GPT`, as chat messages call them. */
  models: (seats: string[]) => string;
  /** With people's names restored, and marked if it had to be cut. */
  say: (text: string) => string;
  /** As `say`, but never cut. */
  sayWhole: (text: string) => string;
  /** For words that a person typed after the council, into which no name is put. */
  typed: (text: string) => string;
  choice: (decision: Decision) => string;
}

const FAMILY_CHARACTERS = 24;

export function councilWording(record: CouncilRecord, limit = Infinity): Wording {
  const { charter } = record;
  const sayWhole = (text: string): string => restoreNames(oneLine(text), charter.aliases);
  return {
    names: (ids) => seatNames(charter, ids),
    credits: (ids) => joinWithAnd(seatsWith(charter, ids).map((seat) => seatCredit(record, seat))),
    models: (ids) => joinWithAnd(seatsWith(charter, ids).map((seat) => modelName(record, seat))),
    say: (text) => clip(sayWhole(text), limit),
    sayWhole,
    typed: (text) => clip(oneLine(text), limit),
    choice: (decision) => clip(oneLine(choiceText(record, decision)), limit),
  };
}

export function seatCredit(record: CouncilRecord, seat: Seat): string {
  const family = clip(playedBy(record, seat).family, FAMILY_CHARACTERS);
  return !seat.lens && seat.name.includes(family) ? seat.name : `${seatName(seat)} (${family})`;
}

/** A seat is its model's family, with the lens only where that tells two apart or must be owned up to. */
function modelName(record: CouncilRecord, seat: Seat): string {
  const { seats, replay } = record.charter;
  if (replay || isPasted(seat.model)) return seatName(seat);
  const familyOf = (it: Seat): string => clip(playedBy(record, it).family, FAMILY_CHARACTERS);
  const family = familyOf(seat);
  if (!seat.lens && seat.name.includes(family)) return seat.name;
  const isShared = seats.some((it) => it !== seat && familyOf(it) === family);
  return isShared || seat.lens?.simulated ? `${family} (${seatName(seat)})` : family;
}

export function parentText({ relation, id }: Parent): string {
  return `${{ "follow-up": "Follow-up to", inversion: "Inversion of", redo: "Redo of" }[relation]} council ${id}`;
}

export function childText({ redoneIn }: CouncilRecord, id: string): string {
  return `${id === redoneIn ? "Redone" : "Followed up"} in council ${id}`;
}

export function precedentText({ id }: Precedent): string {
  return `Only the referee was told the decision of council ${id}`;
}

function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? "under $0.01" : `$${usd.toFixed(2)}`;
}

export function costText({ usd, unpricedCalls, estimatedCalls }: Spend): string {
  const known =
    estimatedCalls > 0 ? `up to $${(Math.ceil(usd * 100) / 100).toFixed(2)}` : dollars(usd);
  if (unpricedCalls === 0) return known;
  return usd === 0
    ? "cost unknown"
    : `${known} plus ${plural(unpricedCalls, "call")} of unknown cost`;
}

export function ceilingText(record: CouncilRecord): string {
  const { calls, tokens, usd } = currentCeiling(record);
  const limit = isPriced(record.charter)
    ? dollars(usd)
    : `${plural(tokens, "token")} (price unknown)`;
  const pastes = plannedSteps(record.charter).filter(({ model }) => isPasted(model)).length;
  return present([
    calls > 0
      ? `about ${plural(record.charter.expectedCalls, "call")} · at most ${calls} calls and ${limit}`
      : "no model is called",
    pastes > 0 && `${plural(pastes, "turn")} to paste`,
  ]).join(" · ");
}

/** `7 calls · $0.09 · 41 s`, without the questions asked since, which show their own cost. */
export function costLine(record: CouncilRecord): string {
  const spend = totalSpend(record.attempts.filter(({ step }) => !isQuestionKey(step)));
  const endedAt = record.stop?.at ?? lastTurnAt(record);
  const pastes = record.attempts.filter(({ model }) => isPasted(model)).length;
  return present([
    plural(spend.calls, "call"),
    pastes > 0 && `${pastes} pasted`,
    costText(spend),
    duration(endedAt - record.convenedAt),
  ]).join(" · ");
}

export function decisionHeading({ kind, by, at }: Dated<Decision>): string {
  return `${kind === "not-yet" ? "Put off" : "Decided"} by ${oneLine(by.name)} on ${isoDate(at)}`;
}

/** `Owner: Bo · Due 2027-01-22`, or as much of it as there is. */
export function assignmentText({ owner, dueOn }: Decision): string {
  return present([owner && `Owner: ${oneLine(owner.name)}`, dueOn && `Due ${dueOn}`]).join(" · ");
}

export const RESULT_WORDS = {
  well: "turned out well",
  mixed: "had mixed results",
  badly: "turned out badly",
  "too-early": "cannot be judged yet",
};

/** The results of `RESULT_WORDS`, worded to stand alone. */
export const RESULT_HEADINGS = {
  well: "It went well",
  mixed: "Mixed",
  badly: "It went badly",
  "too-early": "Too early to tell",
};

export function outcomeReviewText({ result, by, at, note }: Dated<OutcomeReview>): string {
  return `It ${RESULT_WORDS[result]}, said ${oneLine(by.name)} on ${isoDate(at)}${note ? `: ${note}` : "."}`;
}

function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** A path or a bottom line is in a model's words, where people have labels. Anything else was typed. */
export function choiceText({ charter }: CouncilRecord, { kind, choice }: Decision): string {
  if (kind !== "path") return choice;
  const remarkAt = choice.endsWith(")") ? choice.indexOf(" (") : -1;
  const name = remarkAt < 0 ? choice : choice.slice(0, remarkAt);
  return restoreNames(name, charter.aliases) + choice.slice(name.length);
}
