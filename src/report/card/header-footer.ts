import { shownDate } from "../../text/dates.ts";
import { findOutcomeReview } from "../../engine/record/record.ts";
import type { Absence } from "../../debate/verdict/verdict.ts";
import { clip } from "../../text/text.ts";
import { castingNotes, flowNotes, replayNote } from "../presentation/caveats.ts";
import { failedLookUps, lookUpText, lookUpTotals } from "../presentation/look-ups.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { readingTexts } from "../presentation/sources.ts";
import { link, present, section, smallPrint } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import {
  assignmentText,
  childText,
  closureHeading,
  costLine,
  decisionHeading,
  outcomeReviewText,
  parentText,
} from "../wording.ts";
import type { Card } from "./limits.ts";
import { inWords, t } from "../../words/words.ts";

const REASON_CHARACTERS = 300;
const CHILDREN_SHOWN = 2;

/** One line a seat, however many rounds it missed. */
export function absenceSections({ verdict, wording }: Presentation): Section[] {
  const latest = new Map(verdict.absences.map((absence) => [absence.seat, absence]));
  const lines = [...latest.values()].map((it) =>
    absenceText(it, wording.models([it.seat]), wording.say(inWords(it.cause))),
  );
  const stepFailures = verdict.stepFailures.map(({ who, cause }) =>
    t("{who} failed: {cause}", { who, cause: wording.say(inWords(cause)) }),
  );
  return section(null, [...lines, ...stepFailures]);
}

export function decisionSections({ record, wording, limits }: Card): Section[] {
  const [latest, previous, ...earlier] = record.decisions.toReversed();
  const say = (text: string): string => clip(wording.typed(text), REASON_CHARACTERS);
  const { closed } = record;
  if (closed)
    return section(null, [
      closureHeading(closed),
      closed.reason && t("Why: {reason}", { reason: say(closed.reason) }),
    ]);
  if (!latest) return [];
  const review = findOutcomeReview(record);
  return section(decisionHeading(latest), [
    say(wording.choice(latest)),
    latest.reason && t("Why: {reason}", { reason: say(latest.reason) }),
    say(assignmentText(latest)),
    review
      ? say(outcomeReviewText(review))
      : latest.revisitOn && t("Revisit on {date}", { date: shownDate(latest.revisitOn) }),
    previous &&
      limits.extras &&
      t("Before, by {name}: {choice}{earlier, plural, =0 {} other { (and # before that)}}", {
        name: say(previous.by.name),
        choice: say(wording.choice(previous)),
        earlier: earlier.length,
      }),
  ]);
}

export function footerSections(card: Card): Section[] {
  const { record, limits } = card;
  const { id, parent, precedent, replay, remarks } = record.charter;
  const children = record.children.filter((it) => it !== record.redoneIn).slice(-CHILDREN_SHOWN);
  const { read, unread } = readingTexts(record, limits.extras ? undefined : 1);
  return smallPrint([
    !limits.extras && t("Shortened to fit; … marks an excerpt. The full record has it all."),
    card.wording.sayWhole(unread),
    ...failedLookUps(record).map((it) =>
      lookUpText(it, Math.min(limits.characters, REASON_CHARACTERS)),
    ),
    ...(replay ? remarks.map(inWords) : []),
    ...flowNotes(card),
    ...castingNotes(card, limits.extras),
    parent && link(parentText(parent), parent.link),
    precedent &&
      limits.extras &&
      link(
        t("The referee was told the decision of council {id}", { id: precedent.id }),
        precedent.link,
      ),
    ...children.map((child) => childText(record, child)),
    present([
      card.wording.sayWhole(read),
      ...lookUpTotals(record),
      replay ? replayNote() : costLine(record),
      t("council {id}", { id }),
    ]).join(" · "),
  ]);
}

function absenceText({ kind, round }: Absence, who: string, cause: string): string {
  if (kind === "aside") return t("{who} stepped aside: {cause}", { who, cause });
  return round === 1
    ? t("{who} is missing: {cause}", { who, cause })
    : t("{who} missed round {round}: {cause}", { who, round, cause });
}
