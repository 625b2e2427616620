import { topicOf } from "../../../council/record/topic.ts";
import type { Dated, OutcomeReview } from "../../../council/record/record.ts";
import { latestOf } from "../../../council/debate/statements.ts";
import { hasEnded, isBlindRoundClosed, statusOf } from "../../../council/flow/steps.ts";
import type { HeldCamp } from "../../../council/verdict/verdict.ts";
import { absenceSections, headline } from "../../card/header-footer.ts";
import { castingNotes, flowNotes } from "../../presentation/caveats.ts";
import type { Card } from "../../card/limits.ts";
import { present } from "../../sections.ts";
import { dateOf } from "../../dates.ts";
import { decisionHeading } from "../../words.ts";
import { type Content, html } from "./html.ts";
import {
  byReferee,
  campBlock,
  campsInOrder,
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

const RESULT_TEXTS: Record<OutcomeReview["result"], string> = {
  well: "It went well",
  mixed: "The result was mixed",
  badly: "It went badly",
  "too-early": "Too early to tell",
};

export function overview(card: Card): Content[] {
  const { map, refereeFailure } = card.verdict;
  return [
    gaps(card),
    html`<p class="outcome">${outcomeText(card)}</p>`,
    smallPrint(card),
    decisions(card),
    background(card),
    firstAsked(card),
    titled("No map", [
      refereeFailure !== null && html`<p>The referee failed: ${inline(refereeFailure)}</p>`,
    ]),
    byReferee("What it turns on", [paragraph(map?.crux ?? "")]),
    campsInOrder(card).map((camp) => campBlock(card, camp, otherWordings(card, camp))),
    card.verdict.outcome === "one-camp" && doubts(card),
  ];
}

/** Missing seats come first. */
function gaps(card: Card): Content {
  const { record } = card;
  const silent = record.charter.seats
    .map(({ id }) => id)
    .filter((id) => !record.turns.some(({ seat }) => seat === id));
  const lines = present<Content>([
    ...absenceSections(card).flatMap((section) => section.lines.map(({ text }) => inline(text))),
    hasEnded(record) && silent.length > 0 && html`No answer from ${names(card, silent)}.`,
    record.stop &&
      html`Stopped by ${inline(record.stop.by.name)} on ${dateOf(record.stop.at)}, before the
      council had finished.`,
    !hasEnded(record) && progressText(card),
  ]);
  return (
    lines.length > 0 &&
    html`<ul class="gaps">
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>`
  );
}

function progressText({ record }: Card): string {
  const state = statusOf(record) === "waiting" ? "waiting for a person" : "still running";
  return isBlindRoundClosed(record)
    ? `This council is ${state}. What follows may change.`
    : `This council is ${state}. No answer is shown until the first round closes.`;
}

function outcomeText(card: Card): string {
  const { record } = card;
  if (hasEnded(record) && !record.stop) return headline(card);
  return present([
    record.charter.replay && "Demo replay",
    record.charter.flow === "sequential" && "Not blind",
    record.stop ? "Stopped" : "Unfinished",
  ]).join(" · ");
}

function smallPrint(card: Card): Content {
  const { replay, precedent, aliases } = card.record.charter;
  const people = aliases.map(
    ({ label, name }, index) => html`${index > 0 && "; "}${label} is ${inline(name)}`,
  );
  const lines = present<Content>([
    replay && "Recorded replies, written by one model; none was called now.",
    ...[...flowNotes(card), ...castingNotes(card)].map(inline),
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
function decisions(card: Card): Content {
  const { record, verdict, wording } = card;
  const blocks = record.decisions.map((decision, index) => {
    const isLatest = index === record.decisions.length - 1;
    const cites = verdict.statements.filter(({ id }) => decision.cites.includes(id));
    return html`<div class="decision ${!isLatest && "earlier"}">
      <h3>${!isLatest && "Earlier: "}${inline(decisionHeading(decision))}</h3>
      ${paragraph(wording.say(decision.choice))}
      ${facts({ Why: wording.say(decision.reason), "Revisit on": decision.revisitOn })}
      ${sources(card, cites)}
      ${record.outcomeReviews.filter((it) => it.decision === index).map(hindsight)}
    </div>`;
  });
  return blocks.toReversed();
}

function hindsight({ result, by, at, note: text }: Dated<OutcomeReview>): Content {
  return html`<div class="hindsight">
    <p><b>${RESULT_TEXTS[result]}</b>, said ${inline(by.name)} on ${dateOf(at)}.</p>
    ${paragraph(text)}
  </div>`;
}

function background({ record }: Card): Content {
  const { question, context, sources: read } = record.charter;
  const told = topicOf(record);
  const isAsked = told.question === question;
  const shown = facts({
    "As first put": isAsked ? null : question,
    "As put to the seats": told.question,
    Read: read.join(" · "),
    Context: context,
    Summary: record.turns.find((turn) => turn.kind === "summary")?.summary ?? null,
    Added: present(record.openedGates.map(({ fact }) => fact)).join("\n"),
  });
  return disclosure("The question and its context", [shown]);
}

/** An inversion stands beside its parent, whose words are in that council's record. */
function firstAsked({
  record: {
    charter: { parent },
  },
  wording,
}: Card): Content {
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

function otherWordings(card: Card, { seats, position }: HeldCamp): Content {
  const others = seats.filter((seat) => seat !== position.seat);
  const positions = others.flatMap(
    (seat) => latestOf(card.verdict.statements, seat, "position") ?? [],
  );
  return disclosure(html`In the words of ${names(card, others)}`, quotations(card, positions));
}
