import { findOutcomeReview } from "../../engine/record/record.ts";
import type { Absence } from "../../debate/verdict/verdict.ts";
import { clip } from "../../text/text.ts";
import { castingNotes, flowNotes, REPLAY_NOTE } from "../presentation/caveats.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { readingTexts } from "../presentation/sources.ts";
import { link, present, section, smallPrint } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import {
  assignmentText,
  childText,
  costLine,
  decisionHeading,
  outcomeReviewText,
  parentText,
} from "../wording.ts";
import type { Card } from "./limits.ts";
import { inWords } from "../../words/words.ts";

const REASON_CHARACTERS = 300;
const CHILDREN_SHOWN = 2;

/** One line a seat, however many rounds it missed. */
export function absenceSections({ verdict, wording }: Presentation): Section[] {
  const latest = new Map(verdict.absences.map((absence) => [absence.seat, absence]));
  const lines = [...latest.values()].map(
    (it) => `${wording.models([it.seat])} ${whatHappened(it)}: ${wording.say(it.cause)}`,
  );
  const stepFailures = verdict.stepFailures.map(
    ({ who, cause }) => `${inWords(who)} failed: ${wording.say(cause)}`,
  );
  return section(null, [...lines, ...stepFailures]);
}

export function decisionSections({ record, wording, limits }: Card): Section[] {
  const [latest, previous, ...earlier] = record.decisions.toReversed();
  if (!latest) return [];
  const say = (text: string): string => clip(wording.typed(text), REASON_CHARACTERS);
  const review = findOutcomeReview(record);
  const more = earlier.length > 0 ? ` (and ${earlier.length} before that)` : "";
  return section(decisionHeading(latest), [
    say(wording.choice(latest)),
    latest.reason && `Why: ${say(latest.reason)}`,
    say(assignmentText(latest)),
    review ? say(outcomeReviewText(review)) : latest.revisitOn && `Revisit on ${latest.revisitOn}`,
    previous &&
      limits.extras &&
      `Before, by ${say(previous.by.name)}: ${say(wording.choice(previous))}${more}`,
  ]);
}

export function footerSections(card: Card): Section[] {
  const { record, limits } = card;
  const { id, parent, precedent, replay, remarks } = record.charter;
  const children = record.children.filter((it) => it !== record.redoneIn).slice(-CHILDREN_SHOWN);
  const { read, unread } = readingTexts(record, limits.extras ? undefined : 1);
  return smallPrint([
    !limits.extras && "Shortened to fit; … marks an excerpt. The full record has it all.",
    card.wording.sayWhole(unread),
    ...(replay ? remarks : []),
    ...flowNotes(card),
    ...castingNotes(card, limits.extras),
    parent && link(parentText(parent), parent.link),
    precedent &&
      limits.extras &&
      link(`The referee was told the decision of council ${precedent.id}`, precedent.link),
    ...children.map((child) => childText(record, child)),
    present([
      card.wording.sayWhole(read),
      replay ? REPLAY_NOTE : costLine(record),
      `council ${id}`,
    ]).join(" · "),
  ]);
}

function whatHappened({ kind, round }: Absence): string {
  if (kind === "aside") return "stepped aside";
  return round === 1 ? "is missing" : `missed round ${round}`;
}
