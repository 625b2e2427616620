import { statusOf } from "../../council/flow/steps.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { topicOf } from "../../council/record/topic.ts";
import { clip } from "../../text/text.ts";
import { button } from "../actions.ts";
import { presentationOf } from "../presentation/presentation.ts";
import { present, section } from "../sections.ts";
import type { Button, Fits, View } from "../view.ts";
import { campSections } from "./camps.ts";
import { absenceSections, decisionSections, footerSections, headline } from "./header-footer.ts";
import { contrastSections } from "./inversion.ts";
import type { Card, CardLimits } from "./limits.ts";
import { agreementSections, mapSections } from "./map.ts";

const AIM_WORDS = 280;
const QUESTION_CHARACTERS = 200;
const WHOLE = { characters: Infinity, extras: true };
const USUAL: CardLimits = { agreements: 2, disputes: 1, ...WHOLE };
const SMALLEST: CardLimits = { agreements: 0, disputes: 0, characters: 50, extras: false };

/** Used only while the card stays short enough to be read. */
const GENEROUS: CardLimits[] = [
  { agreements: 3, disputes: 3, ...WHOLE, objections: true },
  { agreements: 3, disputes: 2, ...WHOLE, objections: true },
  { agreements: 3, disputes: 1, ...WHOLE, objections: true },
  { ...USUAL, objections: true },
];

/** Used only when the platform's limit forces it. */
const TIGHT: CardLimits[] = [
  { agreements: 1, disputes: 1, ...WHOLE },
  { agreements: 0, disputes: 1, ...WHOLE },
  { agreements: 0, disputes: 0, ...WHOLE },
  ...[Infinity, 300, 180, 100].map((characters) => ({ ...SMALLEST, characters })),
];

export function cardView(record: CouncilRecord, fits: Fits = () => true): View {
  const layOut = (limits: CardLimits): View =>
    compose({ ...presentationOf(record, limits.characters), limits });
  const usual = layOut(USUAL);
  for (const limits of [...(wordsIn(usual) <= AIM_WORDS ? GENEROUS : []), USUAL, ...TIGHT]) {
    const view = limits === USUAL ? usual : layOut(limits);
    if ((!GENEROUS.includes(limits) || wordsIn(view) <= AIM_WORDS) && fits(view)) return view;
  }
  return layOut(SMALLEST);
}

function compose(card: Card): View {
  const question = clip(card.wording.say(topicOf(card.record).question), QUESTION_CHARACTERS);
  return {
    title: `${headline(card)}: ${question}`,
    sections: [
      ...absenceSections(card),
      ...section(headline(card), [question]),
      ...decisionSections(card),
      ...contrastSections(card),
      ...agreementSections(card),
      ...mapSections(card),
      // The dissent comes last, because the last argument tends to win.
      ...campSections(card),
      ...footerSections(card),
    ],
    buttons: buttonsOf(card),
  };
}

function buttonsOf({ record, verdict }: Card): Button[] {
  const { id, replay, parent } = record.charter;
  const answered = verdict.outcome !== "no-answer";
  const canRetryReferee = verdict.refereeFailure !== null && statusOf(record) === "finished";
  const deciding = record.decisions.length > 0 ? "Change decision" : "Record decision";
  return present([
    answered && button(deciding, "decide", id),
    answered && !replay && button("Go deeper", "deeper", id),
    button("Full record", "record", id),
    answered && !replay && parent?.relation !== "inversion" && button("Invert", "invert", id),
    canRetryReferee && button("Retry the referee", "recall", id),
  ]);
}

function wordsIn({ sections }: View): number {
  const texts = sections.flatMap(({ heading = "", lines }) => [
    heading,
    ...lines.map((it) => it.text),
  ]);
  return texts.join(" ").split(/\s+/).length;
}
