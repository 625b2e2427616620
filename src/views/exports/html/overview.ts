import { isSealed } from "../../../council/flow/seal.ts";
import { hasCard, hasEnded, isBlindRoundClosed, statusOf } from "../../../council/flow/steps.ts";
import { NO_QUESTION } from "../../../council/record/topic.ts";
import { absenceSections } from "../../card/header-footer.ts";
import { headline, summaryLine } from "../../presentation/headline.ts";
import type { ShownCamp } from "../../presentation/camps.ts";
import { castingNotes, flowNotes, REPLAY_NOTE } from "../../presentation/caveats.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { withheldUntil } from "../../presentation/seal.ts";
import { present } from "../../sections.ts";
import { precedentText } from "../../words.ts";
import { decisions, stances } from "./decisions.ts";
import { type Fragment, html } from "./html.ts";
import {
  byReferee,
  campBlock,
  disclosure,
  facts,
  inline,
  names,
  note,
  paragraph,
  point,
  quotations,
  titled,
  utcDate,
  wasRefereeCalled,
} from "./parts.ts";
import { doubts } from "./weighing.ts";

/** A longer headline is set smaller, so that what follows it still fits a phone's first screen. */
const LARGE_HEADLINE_CHARACTERS = 120;

export function overview(shown: Presentation): Fragment[] {
  const { map, refereeFailure } = shown.verdict;
  const [latest, ...earlier] = decisions(shown);
  return [
    answer(shown),
    latest,
    stances(shown),
    gaps(shown),
    advice(shown),
    smallPrint(shown),
    earlier,
    firstAsked(shown),
    titled("No map", [
      refereeFailure !== null && html`<p>The referee failed: ${inline(refereeFailure)}</p>`,
    ]),
    byReferee("What it turns on", [paragraph(map?.crux ?? "")]),
    shown.camps.map((camp) => campBlock(shown, camp, otherWordings(shown, camp))),
    shown.verdict.outcome === "one-camp" && doubts(shown),
  ];
}

/** The card's first lines. Why a seat is missing can take many more, so here it is only named. */
function answer(shown: Presentation): Fragment {
  const { record, verdict } = shown;
  if (!hasCard(record)) return html`<p class="outcome">${unfinishedText(shown)}</p>`;
  const text = headline(shown);
  const missing = verdict.absences.map(({ seat }) => seat);
  return html`<p class="outcome ${text.length > LARGE_HEADLINE_CHARACTERS && "long"}">
      ${inline(text)}
    </p>
    <p class="summary">
      ${summaryLine(shown)}
      ${missing.length > 0 && html`<b>Missing from a round: ${names(shown, missing)}.</b>`}
    </p>`;
}

function advice(shown: Presentation): Fragment {
  const lean = shown.verdict.map?.lean;
  return (
    lean &&
    byReferee(lean.camp ? "Advice" : "A fact is needed first", [
      point(shown, lean, facts({ Unless: lean.unless })),
    ])
  );
}

function gaps(shown: Presentation): Fragment {
  const { record } = shown;
  const silent = record.charter.seats
    .map(({ id }) => id)
    .filter((id) => !record.turns.some(({ seat }) => seat === id));
  const lines = present<Fragment>([
    ...absenceSections(shown).flatMap((section) => section.lines.map(({ text }) => inline(text))),
    hasEnded(record) && silent.length > 0 && html`No answer from ${names(shown, silent)}.`,
    record.stop &&
      html`Stopped by ${inline(record.stop.by.name)} on ${utcDate(record.stop.at)}, before the
      council had finished.`,
    (!hasEnded(record) || isSealed(record)) && progressText(shown),
  ]);
  return (
    lines.length > 0 &&
    html`<ul class="gaps">
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>`
  );
}

function progressText({ record }: Presentation): string {
  if (isSealed(record))
    return `The team is asked first. No answer or view is shown ${withheldUntil(record)}.`;
  const state = statusOf(record) === "waiting" ? "waiting for a person" : "still running";
  return isBlindRoundClosed(record)
    ? `This council is ${state}. What follows may change.`
    : `This council is ${state}. No answer is shown until the first round closes.`;
}

function unfinishedText({ record }: Presentation): string {
  return present([
    record.charter.replay && "Demo replay",
    record.charter.flow === "sequential" && "Not blind",
    record.stop ? "Stopped" : isSealed(record) ? "Sealed" : "Unfinished",
  ]).join(" · ");
}

function smallPrint(shown: Presentation): Fragment {
  const { replay, precedent } = shown.record.charter;
  const lines = present<Fragment>([
    replay && `${REPLAY_NOTE}.`,
    ...[...flowNotes(shown), ...castingNotes(shown)].map(inline),
    precedent && wasRefereeCalled(shown) && `${precedentText(precedent)}.`,
  ]);
  return (
    lines.length > 0 &&
    html`<ul class="notes">
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>`
  );
}

/** An inversion stands beside its parent, whose words are in that council's record. */
function firstAsked({
  record: {
    charter: { parent },
  },
  wording,
}: Presentation): Fragment {
  if (parent?.relation !== "inversion") return null;
  const camps = parent.upshot.camps.map(
    ({ who, position, leanedTo }) =>
      html`<figure class="quotation">
        <blockquote dir="auto" data-council="${parent.id}">${position}</blockquote>
        <figcaption>
          ${inline(who)}${leanedTo && " · the referee's lean"} · council ${parent.id}
        </figcaption>
      </figure>`,
  );
  return titled("As first asked", [
    parent.upshot.question !== NO_QUESTION && paragraph(wording.say(parent.upshot.question)),
    camps,
    note(
      "Below, it is asked from the other side. If the two differ, the wording or chance steered the answer.",
    ),
  ]);
}

function otherWordings(shown: Presentation, { positions, position }: ShownCamp): Fragment {
  const others = positions.filter((it) => it !== position);
  const who = names(
    shown,
    others.map(({ seat }) => seat),
  );
  return disclosure(html`In the words of ${who}`, quotations(shown, others));
}
