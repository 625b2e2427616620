import { currentCeiling, isPriced, type Spend, totalSpend } from "../engine/ceiling.ts";
import { isQuestionKey, lastTurnAt } from "../engine/later-work.ts";
import { plannedSteps } from "../engine/phases.ts";
import {
  type Parent,
  type Seat,
  seatName,
  seatNames,
  seatsWith,
} from "../engine/record/charter.ts";
import type { Carried, Closure, Decision, OutcomeReview } from "../engine/record/people.ts";
import { isPasted, PASTED } from "../engine/record/model.ts";
import { type CouncilRecord, type Dated, playedBy } from "../engine/record/record.ts";
import { choiceText } from "../debate/verdict/choices.ts";
import { restoreNames } from "../text/aliases.ts";
import { shownDate } from "../text/dates.ts";
import { clip, joinWithAnd, oneLine } from "../text/text.ts";
import { present } from "../view/sections.ts";
import { t } from "../words/words.ts";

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
  const family = familyName(record, seat);
  return !seat.lens && seat.name.includes(family) ? seat.name : `${seatName(seat)} (${family})`;
}

function familyName(record: CouncilRecord, seat: Seat): string {
  const { family } = playedBy(record, seat);
  return family === PASTED.family ? t("pasted") : clip(family, FAMILY_CHARACTERS);
}

/** A seat is its model's family, with the lens only where that tells two apart or must be owned up to. */
function modelName(record: CouncilRecord, seat: Seat): string {
  const { seats, replay } = record.charter;
  if (replay || isPasted(seat.model)) return seatName(seat);
  const family = familyName(record, seat);
  if (!seat.lens && seat.name.includes(family)) return seat.name;
  const isShared = seats.some((it) => it !== seat && familyName(record, it) === family);
  return isShared || seat.lens?.simulated ? `${family} (${seatName(seat)})` : family;
}

/** In the quotation marks of the reader's language. */
export function inQuotes(text: string): string {
  return t("“{text}”", { text });
}

/** `Claude vs. GPT vs. Gemini` */
export function versus([first = "", ...others]: string[]): string {
  return others.reduce((one, other) => t("{one} vs. {other}", { one, other }), first);
}

export function parentText({ relation, id }: Parent): string {
  return {
    "follow-up": t("Follow-up to council {id}", { id }),
    inversion: t("Inversion of council {id}", { id }),
    redo: t("Redo of council {id}", { id }),
  }[relation];
}

export function childText({ redoneIn, redos }: CouncilRecord, id: string): string {
  if (id === redoneIn) return t("Redone in council {id}", { id });
  return redos.includes(id)
    ? t("A redo, council {id}, did not replace this one", { id })
    : t("Followed up in council {id}", { id });
}

function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? t("under {price}", { price: "$0.01" }) : `$${usd.toFixed(2)}`;
}

export function costText({
  usd,
  unpricedCalls,
  estimatedCalls,
}: Omit<Spend, "calls" | "tokens">): string {
  const cost =
    estimatedCalls > 0
      ? t("up to {price}", { price: dollars(Math.ceil(usd * 100) / 100) })
      : dollars(usd);
  if (unpricedCalls === 0) return cost;
  if (usd === 0) return t("cost unknown");
  return t("{cost} plus {count, plural, one {# call} other {# calls}} of unknown cost", {
    cost,
    count: unpricedCalls,
  });
}

export function ceilingText(record: CouncilRecord): string {
  const { charter } = record;
  const { calls, tokens, usd } = currentCeiling(record);
  const expected = t("about {count, plural, one {# call} other {# calls}}", {
    count: charter.expectedCalls,
  });
  const most = isPriced(charter)
    ? t("at most {calls, plural, one {# call} other {# calls}} and {price}", {
        calls,
        price: dollars(usd),
      })
    : t(
        "at most {calls, plural, one {# call} other {# calls}} and {tokens, plural, one {# token} other {# tokens}} (price unknown)",
        { calls, tokens },
      );
  const pastes = plannedSteps(charter).filter(({ model }) => isPasted(model)).length;
  return present([
    ...(calls > 0 ? [expected, most] : [t("no model is called")]),
    pastes > 0 && t("{count, plural, one {# turn} other {# turns}} to paste", { count: pastes }),
  ]).join(" · ");
}

/** `7 calls · $0.09 · 41 s`, without the questions asked since, which show their own cost. */
export function costLine(record: CouncilRecord): string {
  const spend = totalSpend(
    record.attempts.filter(({ step }) => !isQuestionKey(step)),
    record.lookUps,
  );
  const endedAt = record.stop?.at ?? lastTurnAt(record);
  const pastes = record.attempts.filter(({ model }) => isPasted(model)).length;
  return present([
    t("{count, plural, one {# call} other {# calls}}", { count: spend.calls }),
    pastes > 0 && t("{count} pasted", { count: pastes }),
    costText(spend),
    duration(endedAt - record.convenedAt),
  ]).join(" · ");
}

export function decisionHeading({ kind, by, at, carried, wasReplaced }: Dated<Decision>): string {
  const [name, date] = [oneLine(by.name), shownDate(at)];
  const heading =
    kind === "not-yet"
      ? t("Put off by {name} on {date}", { name, date })
      : t("Decided by {name} on {date}", { name, date });
  const lead = withOrigin(heading, carried);
  return wasReplaced
    ? t("{lead} (changed later, in a council that has been forgotten)", { lead })
    : lead;
}

/** Says of a carried decision or stance that it was not given on this card. */
export function withOrigin(lead: string, carried: Carried | undefined): string {
  if (!carried) return lead;
  return carried.isBeforeRedo
    ? t("{lead} (before the redo)", { lead })
    : t("{lead} (on the card of council {id})", { lead, id: carried.from });
}

export function closureHeading({ by, at, carried }: Dated<Closure>): string {
  const [name, date] = [oneLine(by.name), shownDate(at)];
  return withOrigin(t("No decision needed, said {name} on {date}", { name, date }), carried);
}

export function doneText({ done }: Decision): string | undefined {
  return (
    done &&
    t("Done, said {name} on {date}", { name: oneLine(done.by.name), date: shownDate(done.at) })
  );
}

/** `Owner: Bo · Due 2027-01-22 · Done, said Bo on 2027-01-20`, or as much of it as there is. */
export function assignmentText(decision: Decision): string {
  const { owner, dueOn } = decision;
  return present([
    owner && t("Owner: {name}", { name: oneLine(owner.name) }),
    dueOn && t("Due {date}", { date: shownDate(dueOn) }),
    doneText(decision),
  ]).join(" · ");
}

/** How a decision came out, as labels in a list. */
export function resultWords(): Record<OutcomeReview["result"], string> {
  return {
    well: t("turned out well"),
    mixed: t("had mixed results"),
    badly: t("turned out badly"),
    "too-early": t("cannot be judged yet"),
  };
}

/** The results of `resultWords`, worded to stand alone. */
export function resultHeadings(): Record<OutcomeReview["result"], string> {
  return {
    well: t("It went well"),
    mixed: t("Mixed"),
    badly: t("It went badly"),
    "too-early": t("Too early to tell"),
  };
}

export function outcomeReviewText(review: Dated<OutcomeReview>): string {
  const { result, dissentWasRight, by, at, note } = review;
  const outcome = t(
    "{result, select, well {It turned out well} mixed {It had mixed results} badly {It turned out badly} other {It cannot be judged yet}}, said {name} on {date}{hasNote, select, true {: {note}} other {.}}",
    { result, name: oneLine(by.name), date: shownDate(at), hasNote: Boolean(note), note },
  );
  // First, because a long note is cut at its end.
  return dissentWasRight ? `${dissentSentences()[dissentWasRight]} ${outcome}` : outcome;
}

export function dissentSentences(): Record<NonNullable<OutcomeReview["dissentWasRight"]>, string> {
  return {
    yes: t("The dissent was right."),
    partly: t("The dissent was partly right."),
    no: t("The dissent was wrong."),
  };
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 120) return t("{seconds} s", { seconds });
  return seconds < 7200
    ? t("{minutes} min", { minutes: Math.round(seconds / 60) })
    : t("{hours} h", { hours: Math.round(seconds / 3600) });
}
