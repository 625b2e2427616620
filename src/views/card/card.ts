import { isSealed } from "../../council/flow/seal.ts";
import { statusOf } from "../../council/flow/steps.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { button } from "../actions.ts";
import { decideButton } from "../forms/decision.ts";
import { statusView } from "../messages/status.ts";
import { headline, summaryLine } from "../presentation/answer.ts";
import { presentationOf } from "../presentation/presentation.ts";
import { stancesOf } from "../presentation/stances.ts";
import { present, section } from "../sections.ts";
import type { Button, Fits, Section, View } from "../view.ts";
import { campSections, planSections } from "./camps.ts";
import { absenceSections, decisionSections, footerSections } from "./header-footer.ts";
import type { Card, CardLimits } from "./limits.ts";
import { inversionSections, redoSections } from "./parent.ts";
import { disputedSections, premortemSections, reasonLines } from "./reasons.ts";
import { refereeSections } from "./referee.ts";
import { stanceSections } from "./stances.ts";

const AIM_WORDS = 200;
/** The council's words are shortened to make room for this many stances. More are shown if they fit. */
const FIRST_STANCES = 5;

const FULL: CardLimits = {
  reasons: 2,
  disputes: true,
  extras: true,
  plans: true,
  characters: Infinity,
};
const USUAL = { ...FULL, reasons: 1, disputes: false };
const BARE = { ...USUAL, reasons: 0, extras: false };
const SMALLEST = { ...BARE, plans: false, characters: 50 };

/** Used only while the card stays short enough to be read at a glance. */
const GENEROUS: CardLimits[] = [FULL, { ...FULL, reasons: 1 }, { ...USUAL, reasons: 2 }];

/** Used only when the platform's limit forces it. */
const TIGHT: CardLimits[] = [
  { ...USUAL, reasons: 0 },
  ...[Infinity, 300, 180, 100, 50].map((characters) => ({ ...BARE, characters })),
];

/** A sealed council has no card yet, so its status stands in. */
export function cardView(record: CouncilRecord, fits: Fits = () => true): View {
  if (isSealed(record)) return statusView(record);
  const people = stancesOf(record).length;
  let count = Math.min(people, FIRST_STANCES);
  const { card, view: first } = fitted(record, count, fits);
  let view = first;
  while (count > 0 && !fits(view)) view = compose(card, --count);
  while (count < people && fits(compose(card, count + 1))) view = compose(card, ++count);
  return view;
}

function fitted(record: CouncilRecord, stances: number, fits: Fits): { card: Card; view: View } {
  const layOut = (limits: CardLimits): { card: Card; view: View } => {
    const card = { ...presentationOf(record, limits.characters), limits };
    return { card, view: compose(card, stances) };
  };
  const usual = layOut(USUAL);
  for (const limits of [...(wordsIn(usual.view) <= AIM_WORDS ? GENEROUS : []), USUAL, ...TIGHT]) {
    const { card, view } = limits === USUAL ? usual : layOut(limits);
    if ((!GENEROUS.includes(limits) || wordsIn(view) <= AIM_WORDS) && fits(view))
      return { card, view };
  }
  return layOut(SMALLEST);
}

function compose(card: Card, stances: number): View {
  const answer = headline(card);
  return {
    title: `${answer} · ${card.title}`,
    sections: [
      ...absenceSections(card),
      ...section(null, [
        card.record.redoneIn && `Redone in council ${card.record.redoneIn}, later in this thread.`,
      ]),
      ...section(answer, [card.wording.say(card.title), card.limits.plans && summaryLine(card)]),
      ...decisionSections(card),
      ...stanceSections(card, stances),
      ...inversionSections(card),
      ...redoSections(card),
      ...(card.camps.length === 1 ? oneCampSections(card) : severalCampSections(card)),
      ...footerSections(card),
    ],
    buttons: buttonsOf(card),
  };
}

function oneCampSections(card: Card): Section[] {
  return [
    ...section(
      "Why",
      card.camps.flatMap((camp) => reasonLines(card, camp)),
    ),
    ...card.camps.flatMap((camp) => planSections(card, camp)),
    ...refereeSections(card),
    ...disputedSections(card),
    ...premortemSections(card),
  ];
}

/** The dissent comes last, because the last argument tends to win. */
function severalCampSections(card: Card): Section[] {
  return [
    ...refereeSections(card),
    ...(card.verdict.map ? [] : disputedSections(card)),
    ...card.camps.flatMap((camp) => campSections(card, camp)),
  ];
}

function buttonsOf({ record, verdict }: Card): Button[] {
  const { id, replay } = record.charter;
  const answered = verdict.outcome !== "no-answer";
  const canRetryReferee = verdict.refereeFailure !== null && statusOf(record) === "finished";
  return present([
    answered && decideButton(record),
    answered && button("Add my view", "view", id),
    answered && !replay && button("Go deeper", "deeper", id),
    button("Full record", "record", id),
    canRetryReferee && button("Retry the referee", "recall", id),
  ]);
}

/** Small print is not counted. */
function wordsIn({ sections }: View): number {
  const texts = sections
    .filter(({ quiet }) => !quiet)
    .flatMap(({ heading = "", lines }) => [heading, ...lines.map((it) => it.text)]);
  return texts.join(" ").match(/\S+/g)?.length ?? 0;
}
