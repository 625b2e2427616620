import { hasEnded, isBlindRoundClosed, statusOf } from "../../../council/flow/steps.ts";
import type { Dated, OutcomeReview } from "../../../council/record/record.ts";
import { topicOf } from "../../../council/record/topic.ts";
import { dateOf } from "../../../text/dates.ts";
import { absenceSections } from "../../card/header-footer.ts";
import { headline } from "../../presentation/answer.ts";
import type { ShownCamp } from "../../presentation/camps.ts";
import { castingNotes, flowNotes } from "../../presentation/caveats.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { present } from "../../sections.ts";
import { decisionHeading, RESULT_HEADINGS } from "../../words.ts";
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
  quotations,
  sources,
  titled,
} from "./parts.ts";
import { doubts } from "./weighing.ts";

export function overview(shown: Presentation): Fragment[] {
  const { map, refereeFailure } = shown.verdict;
  return [
    gaps(shown),
    html`<p class="outcome">${outcomeText(shown)}</p>`,
    smallPrint(shown),
    decisions(shown),
    background(shown),
    firstAsked(shown),
    titled("No map", [
      refereeFailure !== null && html`<p>The referee failed: ${inline(refereeFailure)}</p>`,
    ]),
    byReferee("What it turns on", [paragraph(map?.crux ?? "")]),
    shown.camps.map((camp) => campBlock(shown, camp, otherWordings(shown, camp))),
    shown.verdict.outcome === "one-camp" && doubts(shown),
  ];
}

/** Missing seats come first. */
function gaps(shown: Presentation): Fragment {
  const { record } = shown;
  const silent = record.charter.seats
    .map(({ id }) => id)
    .filter((id) => !record.turns.some(({ seat }) => seat === id));
  const lines = present<Fragment>([
    ...absenceSections(shown).flatMap((section) => section.lines.map(({ text }) => inline(text))),
    hasEnded(record) && silent.length > 0 && html`No answer from ${names(shown, silent)}.`,
    record.stop &&
      html`Stopped by ${inline(record.stop.by.name)} on ${dateOf(record.stop.at)}, before the
      council had finished.`,
    !hasEnded(record) && progressText(shown),
  ]);
  return (
    lines.length > 0 &&
    html`<ul class="gaps">
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>`
  );
}

function progressText({ record }: Presentation): string {
  const state = statusOf(record) === "waiting" ? "waiting for a person" : "still running";
  return isBlindRoundClosed(record)
    ? `This council is ${state}. What follows may change.`
    : `This council is ${state}. No answer is shown until the first round closes.`;
}

function outcomeText(shown: Presentation): string {
  const { record } = shown;
  if (hasEnded(record) && !record.stop) return headline(shown);
  return present([
    record.charter.replay && "Demo replay",
    record.charter.flow === "sequential" && "Not blind",
    record.stop ? "Stopped" : "Unfinished",
  ]).join(" · ");
}

function smallPrint(shown: Presentation): Fragment {
  const { replay, precedent, aliases } = shown.record.charter;
  const people = aliases.map(
    ({ label, name }, index) => html`${index > 0 && "; "}${label} is ${inline(name)}`,
  );
  const lines = present<Fragment>([
    replay && "Recorded replies, written by one model; none was called now.",
    ...[...flowNotes(shown), ...castingNotes(shown)].map(inline),
    precedent && `Only the referee was told the decision of council ${precedent.id}.`,
    people.length > 0 && html`Models saw people by label, and their words keep it: ${people}.`,
  ]);
  return (
    lines.length > 0 &&
    html`<ul class="notes">
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>`
  );
}

/** The latest first. A change appends, so the earlier ones stay. */
function decisions(shown: Presentation): Fragment {
  const { record, verdict, wording } = shown;
  const blocks = record.decisions.map((decision, index) => {
    const isLatest = index === record.decisions.length - 1;
    const cites = verdict.statements.filter(({ id }) => decision.cites.includes(id));
    return html`<div class="decision ${!isLatest && "earlier"}">
      <h3>${!isLatest && "Earlier: "}${inline(decisionHeading(decision))}</h3>
      ${paragraph(wording.say(decision.choice))}
      ${facts({ Why: wording.say(decision.reason), "Revisit on": decision.revisitOn })}
      ${sources(shown, cites)}
      ${record.outcomeReviews.filter((it) => it.decision === index).map(hindsight)}
    </div>`;
  });
  return blocks.toReversed();
}

function hindsight({ result, by, at, note: text }: Dated<OutcomeReview>): Fragment {
  return html`<div class="hindsight">
    <p><b>${RESULT_HEADINGS[result]}</b>, said ${inline(by.name)} on ${dateOf(at)}.</p>
    ${paragraph(text)}
  </div>`;
}

function background({ record }: Presentation): Fragment {
  const { question, context, sources: read } = record.charter;
  const told = topicOf(record);
  const isAsked = told.question === question;
  const listed = facts({
    "As first put": isAsked ? null : question,
    "As put to the seats": told.question,
    Read: read.join(" · "),
    Context: context,
    Summary: record.turns.find((turn) => turn.kind === "summary")?.summary ?? null,
    Added: present(record.openedGates.map(({ fact }) => fact)).join("\n"),
  });
  return disclosure("The question and its context", [listed]);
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
    paragraph(wording.say(parent.upshot.question)),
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
