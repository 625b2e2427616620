// The answers on a card: the best one with its additions, and then every other camp.
// The referee's prose. Each piece stands under a heading or a label that names the referee.
import { isSameWording } from "../../debate/positions.ts";
import { disputedInAnswer, type SeatAnswer } from "../../debate/answers.ts";
import { clip } from "../../text/text.ts";
import { answerSections, disputeNotes, plainWords } from "../presentation/answer-lines.ts";
import type { ShownCamp } from "../presentation/camps.ts";
import {
  campStance,
  checkedSentence,
  otherCamps,
  sayBottomLine,
} from "../presentation/headline.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { bullet, section } from "../../view/sections.ts";
import type { Section } from "../../view/view.ts";
import { inQuotes } from "../wording.ts";
import type { Card } from "./limits.ts";
import { inWords, t } from "../../words/words.ts";

/** Enough of an answer to show its main reason. */
const OPENING_CHARACTERS = 500;
const EXCERPT_CHARACTERS = 140;

export function bestSections(card: Card): Section[] {
  const { best } = card.verdict;
  const camp = card.camps.find(({ answer }) => answer === best);
  if (!camp) return [];
  return [
    ...longBottomLine(card, camp),
    ...cutAnswer(card, camp.answer, card.limits.lines),
    ...additionSections(card),
  ];
}

/** A heading has room only for the start of a long bottom line, such as the first release's were. */
function longBottomLine(card: Card, { position: { bottomLine }, answer }: ShownCamp): Section[] {
  const whole = card.wording.sayWhole(bottomLine);
  const isLost = sayBottomLine(card, bottomLine) !== whole && !answer.text.includes(bottomLine);
  return section(null, [
    isLost && card.limits.extras && t("In full: “{bottomLine}”", { bottomLine: whole }),
  ]);
}

export function additionSections({ verdict, wording }: Presentation): Section[] {
  return section(
    null,
    verdict.additions.map((it) =>
      t("{who} adds: “{text}”", {
        who: wording.models([it.seat]),
        text: wording.say(plainWords(it)),
      }),
    ),
  );
}

/** Careless marks could put two choices in one camp, so each wording is shown. */
export function wordingsText(card: Card): string {
  const lines = card.camps.flatMap(({ position, positions }) =>
    positions
      .filter(({ bottomLine }) => !isSameWording(bottomLine, position.bottomLine))
      .map(({ seat, bottomLine }) =>
        t("{who} put it: “{bottomLine}”", {
          who: card.wording.models([seat]),
          bottomLine: sayBottomLine(card, bottomLine),
        }),
      ),
  );
  return lines.join(" · ");
}

/** The dissent comes last, because the last argument tends to win. */
export function campSections(card: Card): Section[] {
  const { best, outcome } = card.verdict;
  // With one round nobody objected, and the line under the headline has said all.
  if (best && outcome === "not-compared") return [];
  return otherCamps(card)
    .slice(0, card.limits.camps)
    .flatMap((camp) => oneCamp(card, camp));
}

function oneCamp(card: Card, camp: ShownCamp): Section[] {
  const { verdict, wording, limits } = card;
  const { answer, objections, position, seats } = camp;
  const objection = objections.find(({ seat }) => seat === position.seat) ?? objections[0];
  const objects = objection && inQuotes(wording.say(plainWords(objection)));
  // The top of the card has every bottom line, so here one may be cut short.
  const heading = campStance(
    card,
    camp,
    sayBottomLine(card, position.bottomLine, limits.characters),
  );
  const objector =
    objection &&
    t("{who} objects: “{text}”", {
      who: wording.models([objection.seat]),
      text: wording.say(plainWords(objection)),
    });
  if (verdict.best && objects)
    return [
      ...section(heading, [seats.length > 1 ? objector : objects]),
      ...longBottomLine(card, camp),
    ];

  const count = Math.min(limits.lines, openingLines(answer));
  const byline = [
    t("{who} wrote this.", { who: wording.models([answer.seat]) }),
    checkedSentence(card, answer),
  ].join(" ");
  return [
    { heading, lines: count > 0 ? [{ text: byline }] : [] },
    ...longBottomLine(card, camp),
    ...cutAnswer(card, answer, count),
    ...section(null, [objector]),
  ];
}

export function openingLines({ lines }: SeatAnswer): number {
  let characters = 0;
  return Math.max(
    1,
    lines.filter(({ text }) => (characters += text.length) <= OPENING_CHARACTERS).length,
  );
}

/** An answer is cut between lines. A dispute does not go with its line: an excerpt stands in for that. */
function cutAnswer(card: Card, answer: SeatAnswer, count: number): Section[] {
  const { wording, limits } = card;
  const left = answer.lines.slice(count);
  const disputed = disputedInAnswer({ ...answer, lines: left });
  const isBest = answer === card.verdict.best;
  const later = isBest ? disputed.slice(0, limits.laterDisputes) : [];
  const notice = t(
    "… {count, plural, one {# more line} other {# more lines}} in “{button}”{disputed, plural, =0 {} other {, # disputed}}{areListed, select, true {:} other {.}}",
    {
      count: left.length,
      button: isBest ? t("Rest of the answer") : t("All answers"),
      disputed: disputed.length,
      areListed: later.length > 0,
    },
  );
  return [
    ...answerSections(card, answer, count),
    ...section(null, [
      left.length > 0 && notice,
      ...later.flatMap((line) => [
        inQuotes(clip(wording.say(plainWords(line)), EXCERPT_CHARACTERS)),
        ...disputeNotes(card, line),
      ]),
    ]),
  ];
}

export function refereeSections({ record, verdict, wording, limits }: Card): Section[] {
  const { map, best, outcome, refereeFailure } = verdict;
  if (refereeFailure !== null)
    return section(null, [
      t("The referee failed: {cause}", { cause: wording.say(inWords(refereeFailure)) }),
      best &&
        !best.isOutline &&
        outcome === "one-camp" &&
        t("So the answer shown is the one with the fewest disputed lines."),
    ]);
  if (!map || !limits.settler) return [];

  const wantsAFact = map.lean !== null && !map.lean.camp;
  const settler = wantsAFact ? map.lean?.text : map.disputes[0]?.resolver || map.lean?.unless;
  if (!limits.extras || (record.charter.verdict === "lean" && best))
    return section(null, [
      (outcome === "split" || wantsAFact) &&
        settler &&
        t("What would settle it, says the referee: {text}", { text: wording.say(settler) }),
    ]);
  return section(t("The referee's map"), [
    wording.say(map.crux),
    ...(record.charter.verdict === "map" ? map.paths : []).map(({ text, when }) =>
      bullet(when ? `${wording.say(text)}: ${wording.say(when)}` : wording.say(text)),
    ),
    settler && t("What would settle it: {text}", { text: wording.say(settler) }),
  ]);
}
