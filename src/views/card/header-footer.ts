import { decisionInForce, outcomeReviewOf } from "../../council/record/decisions.ts";
import type { Absence } from "../../council/verdict/verdict.ts";
import { clip, plural } from "../../text/text.ts";
import { castingNotes, flowNotes } from "../presentation/caveats.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { link, present, section, smallPrint } from "../sections.ts";
import type { Section } from "../view.ts";
import { costLine, decisionHeading, outcomeReviewText, parentText } from "../words.ts";
import type { Card } from "./limits.ts";

const REASON_CHARACTERS = 300;
const CHILDREN_SHOWN = 2;

export function headline({ record, verdict }: Presentation): string {
  const call = decisionInForce(record) ? "decided" : "your call";
  const { seats, replay, flow, parent } = record.charter;
  const isWhole = verdict.camps[0]?.seats.length === seats.length;
  const outcome = {
    "no-answer": "No answer",
    "one-opinion": "No council: one model's opinion",
    "not-compared": `Not compared · ${call}`,
    "one-camp": `Same conclusion${isWhole ? "" : " among those who answered"} · ${call}`,
    split: `Split · ${call}`,
  }[verdict.outcome];
  return present([
    replay && "Demo replay",
    parent?.relation === "inversion" && "Inverted",
    flow === "sequential" && "Not blind",
    outcome,
  ]).join(" · ");
}

/** One line a seat, however many rounds it missed. */
export function absenceSections({ verdict, wording }: Presentation): Section[] {
  const latest = new Map(verdict.absences.map((absence) => [absence.seat, absence]));
  const lines = [...latest.values()].map(
    (it) => `${wording.credits([it.seat])} ${whatHappened(it)}: ${wording.say(it.cause)}`,
  );
  const stepFailures = verdict.stepFailures.map(
    ({ who, cause }) => `${who} failed: ${wording.say(cause)}`,
  );
  return section(null, [...lines, ...stepFailures]);
}

export function decisionSections({ record, wording, limits }: Card): Section[] {
  const [latest, previous, ...earlier] = record.decisions.toReversed();
  if (!latest) return [];
  const say = (text: string): string => clip(wording.say(text), REASON_CHARACTERS);
  const hindsight = outcomeReviewOf(record);
  const more = earlier.length > 0 ? ` (and ${earlier.length} before that)` : "";
  return section(decisionHeading(latest), [
    say(latest.choice),
    latest.reason && `Why: ${say(latest.reason)}`,
    hindsight
      ? say(outcomeReviewText(hindsight))
      : latest.revisitOn && `Revisit on ${latest.revisitOn}`,
    previous &&
      limits.extras &&
      `Before, by ${say(previous.by.name)}: ${say(previous.choice)}${more}`,
  ]);
}

export function footerSections(card: Card): Section[] {
  const { record, verdict, limits } = card;
  const { id, parent, precedent, replay } = record.charter;
  const disputes = verdict.map?.disputes.length ?? 0;
  const left = [
    [verdict.agreements.length + verdict.readings.length - limits.agreements, "more agreement"],
    [disputes - limits.disputes, "more dispute"],
  ] as const;
  const more = left.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  const children = record.children.slice(-CHILDREN_SHOWN);
  return smallPrint([
    !limits.extras && "Shortened to fit; … marks an excerpt. The full record has it all.",
    limits.extras && more.length > 0 && `In the full record: ${more.join(" and ")}.`,
    ...flowNotes(card),
    ...castingNotes(card, limits.extras),
    parent && link(parentText(parent), parent.link),
    precedent &&
      limits.extras &&
      link(`The referee was told the decision of council ${precedent.id}`, precedent.link),
    ...children.map((child) => `Followed up in council ${child}`),
    replay
      ? `Recorded replies, written by one model; none was called now · council ${id}`
      : `${costLine(record)} · council ${id}`,
  ]);
}

function whatHappened({ kind, round }: Absence): string {
  if (kind === "aside") return "stepped aside";
  return round === 1 ? "is missing" : `missed round ${round}`;
}
