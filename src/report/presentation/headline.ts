// What a reader must learn first: the answer, who wrote it, who disagrees and who checked it.
import { flowRules } from "../../engine/flows.ts";
import { isSameWording } from "../../debate/positions.ts";
import type { SeatAnswer } from "../../debate/answers.ts";
import { isPasted } from "../../engine/record/model.ts";
import { howSeatsConverged } from "../../debate/verdict/verdict.ts";
import { clip } from "../../text/text.ts";
import { present } from "../../view/sections.ts";
import { inQuotes, versus } from "../wording.ts";
import type { ShownCamp } from "./camps.ts";
import type { Presentation } from "./presentation.ts";
import { t } from "../../words/words.ts";

/** Twice the length of a bottom line that keeps to its ten words. */
export const BOTTOM_LINE_CHARACTERS = 120;

/** Seats' own words, behind any label that changes how they are to be read. */
export function headline(shown: Presentation, words = bottomLines(shown)): string {
  const { flow, parent, replay } = shown.record.charter;
  const labels = present([
    replay && t("Demo replay"),
    parent?.relation === "inversion" && t("Inverted"),
    !flowRules(flow).isBlind && t("Not blind"),
  ]);
  return [...labels, words].join(" · ");
}

/** The line under the headline. It names every seat that answered, on the side where it ended. */
export function summaryLine(shown: Presentation): string {
  const { verdict } = shown;
  const { best } = verdict;
  if (verdict.outcome === "no-answer") return "";
  if (!best) return sidesSentences(shown);
  return present([
    ...authorSentences(shown, best),
    leanSentence(shown),
    checkedSentence(shown, best, otherCamps(shown).length === 0 ? backersOfBest(shown) : []),
    // Last, so that no "it" above can be read as a dissenter's bottom line.
    ...otherCamps(shown).map((camp) => {
      const bottomLine = sayBottomLine(shown, camp.position.bottomLine);
      const sentence = campStance(shown, camp, inQuotes(bottomLine));
      return /[\p{Sentence_Terminal}…]$/u.test(bottomLine)
        ? sentence
        : t("{sentence}.", { sentence });
    }),
  ]).join(" ");
}

/** For a notification, which is all that some people read. */
export function notificationText(shown: Presentation, characters = Infinity): string {
  const others = shown.verdict.best ? otherCamps(shown) : [];
  return [
    headline(shown, bottomLines(shown, characters)),
    ...others.map((camp) =>
      campStance(shown, camp, inQuotes(sayBottomLine(shown, camp.position.bottomLine, characters))),
    ),
  ].join(" · ");
}

/** The camps whose answer is not the one on the card. With one round, those that worded theirs otherwise. */
export function otherCamps({ verdict: { best, outcome }, camps }: Presentation): ShownCamp[] {
  const own = camps.find(({ answer }) => answer === best);
  const saysTheSame = ({ position }: ShownCamp): boolean =>
    outcome === "not-compared" &&
    isSameWording(position.bottomLine, own?.position.bottomLine ?? "");
  return camps.filter((camp) => camp !== own && !saysTheSame(camp));
}

/** `Gemini dissents: Use Redis`. Only a seat that said that it differs is called a dissenter. */
export function campStance(
  { wording }: Presentation,
  { seats, relation }: ShownCamp,
  bottomLine: string,
): string {
  const [who, count] = [wording.models(seats), seats.length];
  return relation === "dissent"
    ? t("{who} {count, plural, one {dissents} other {dissent}}: {bottomLine}", {
        who,
        count,
        bottomLine,
      })
    : t("{who} {count, plural, one {says} other {say}}: {bottomLine}", { who, count, bottomLine });
}

export function sayBottomLine(
  { wording }: Presentation,
  bottomLine: string,
  characters = Infinity,
): string {
  return clip(wording.sayWhole(bottomLine), Math.min(characters, BOTTOM_LINE_CHARACTERS));
}

/** "Checked" is said only of the lines that a critic marked. `justNamed` need not be named again. */
export function checkedSentence(
  { wording }: Presentation,
  { seat, lines, isOutline }: SeatAnswer,
  justNamed: string[] = [],
): string {
  if (lines.length === 0 && !isOutline) return t("It gave only a bottom line.");
  const critics = [...new Set(lines.flatMap(({ marks }) => [...marks.keys()]))];
  const marked = lines.filter(({ marks }) => marks.size > 0).length;
  const others = new Set(justNamed).difference(new Set([seat]));
  const areNamed = others.size > 1 && others.symmetricDifference(new Set(critics)).size === 0;
  const [who, count] = [wording.models(critics), critics.length];
  if (marked === 0) return t("No other model checked it.");
  if (marked < lines.length)
    return areNamed
      ? t(
          "{count, plural, =2 {Both} other {They}} checked {marked} of its {lines, plural, one {# line} other {# lines}}.",
          { count, marked, lines: lines.length },
        )
      : t(
          "{who} {count, plural, other {checked}} {marked} of its {lines, plural, one {# line} other {# lines}}.",
          { who, count, marked, lines: lines.length },
        );
  if (lines.every(({ marks }) => marks.size === count))
    return areNamed
      ? t("{count, plural, =2 {Both} other {They}} checked it.", { count })
      : t("{who} {count, plural, other {checked}} it.", { who, count });
  return areNamed
    ? t("{count, plural, =2 {Both} other {They}} checked it between them.", { count })
    : t("{who} checked it between them.", { who });
}

function bottomLines(shown: Presentation, characters = Infinity): string {
  const { verdict, camps } = shown;
  const lines = camps
    .map(({ position }) => position.bottomLine)
    .filter((line, index, all) => all.findIndex((it) => isSameWording(it, line)) === index)
    .map((line) => sayBottomLine(shown, line, characters));
  const [first] = lines;
  if (first === undefined) return t("No answer");
  if (verdict.outcome === "one-opinion")
    return t("One model's opinion: {bottomLine}", { bottomLine: first });
  if (verdict.best) return first;
  const options = lines
    .map(inQuotes)
    .reduce((one, other) => t("{one}, or {other}", { one, other }));
  return verdict.outcome === "split"
    ? t("Split: {options}", { options })
    : t("Not compared: {options}", { options });
}

function backersOfBest(shown: Presentation): string[] {
  const others = otherCamps(shown);
  return shown.camps.flatMap((camp) => (others.includes(camp) ? [] : camp.seats));
}

function authorSentences(shown: Presentation, best: SeatAnswer): string[] {
  const { record, verdict, wording } = shown;
  const backers = backersOfBest(shown);
  const others = backers.filter((seat) => seat !== best.seat);
  const hasMoved = (seat: string): boolean =>
    verdict.moves.some((it) => it.seat === seat && it.kind === "moved");
  const [moved, stayed] = [others.filter(hasMoved), others.filter((it) => !hasMoved(it))];
  const wasBlind =
    howSeatsConverged(record) === "agreed blind" &&
    !record.charter.seats.some(({ model }) => isPasted(model));
  const who = wording.models([best.seat]);
  const wrote =
    best.round > 1
      ? t("{who} wrote this after reading the others.", { who })
      : t("{who} wrote this.", { who });
  return present([
    backers.includes(best.seat)
      ? wrote
      : t("{who} wrote this, and then changed its mind.", { who }),
    stayed.length > 0 &&
      t(
        "{who} {count, plural, other {chose}} the same{wasBlind, select, true { independently} other {}}.",
        { who: wording.models(stayed), count: stayed.length, wasBlind },
      ),
    moved.length > 0 &&
      t("{who} {count, plural, other {came}} round to it.", {
        who: wording.models(moved),
        count: moved.length,
      }),
  ]);
}

/** A reader would take the headline for the majority's, so it says when it is not. */
function leanSentence(shown: Presentation): string | false {
  if (!shown.camps.some(({ relation }) => relation === "leaned-to")) return false;
  const size = backersOfBest(shown).length;
  const rivals = otherCamps(shown).map(({ seats }) => seats.length);
  if (rivals.some((it) => it > size))
    return t("The referee picked it, although it is a minority's.");
  return rivals.includes(size) && t("The referee picked it.");
}

function sidesSentences({ record, verdict, wording, camps }: Presentation): string {
  const sides = camps.map(({ seats }) => wording.models(seats));
  const whyNone = verdict.map?.lean
    ? t("The referee wants a fact first.")
    : t("The referee picked none.");
  return present([
    verdict.outcome === "split"
      ? t("{sentence}.", { sentence: versus(sides) })
      : t("{who} answered, and none checked another.", {
          who: wording.models(camps.flatMap(({ seats }) => seats)),
        }),
    verdict.refereeFailure === null && record.charter.verdict === "lean" && whyNone,
  ]).join(" ");
}
