// What a reader must learn first: the answer, who wrote it, who disagrees and who checked it.
import { flowRules } from "../../engine/flows.ts";
import { isSameWording } from "../../debate/positions.ts";
import type { SeatAnswer } from "../../debate/answers.ts";
import { isPasted } from "../../engine/record/model.ts";
import { howSeatsConverged } from "../../debate/verdict/verdict.ts";
import { clip, plural } from "../../text/text.ts";
import { present } from "../../view/sections.ts";
import type { ShownCamp } from "./camps.ts";
import type { Presentation } from "./presentation.ts";

/** Twice the length of a bottom line that keeps to its ten words. */
export const BOTTOM_LINE_CHARACTERS = 120;

/** Seats' own words, behind any label that changes how they are to be read. */
export function headline(shown: Presentation, words = bottomLines(shown)): string {
  const { flow, parent, replay } = shown.record.charter;
  const labels = present([
    replay && "Demo replay",
    parent?.relation === "inversion" && "Inverted",
    !flowRules(flow).isBlind && "Not blind",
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
      const quoted = quotedBottomLine(shown, camp);
      return `${campStance(shown, camp)}: ${quoted}${/[.!?…。]”$/.test(quoted) ? "" : "."}`;
    }),
  ]).join(" ");
}

/** For a notification, which is all that some people read. */
export function notificationText(shown: Presentation, characters = Infinity): string {
  const others = shown.verdict.best ? otherCamps(shown) : [];
  return [
    headline(shown, bottomLines(shown, characters)),
    ...others.map(
      (camp) => `${campStance(shown, camp)}: ${quotedBottomLine(shown, camp, characters)}`,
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

/** `Gemini dissents`. Only a seat that said that it differs is called a dissenter. */
export function campStance({ wording }: Presentation, { seats, relation }: ShownCamp): string {
  const verb = relation === "dissent" ? "dissent" : "say";
  return `${wording.models(seats)} ${verb}${seats.length === 1 ? "s" : ""}`;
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
  if (lines.length === 0 && !isOutline) return "It gave only a bottom line.";
  const critics = [...new Set(lines.flatMap(({ marks }) => [...marks.keys()]))];
  const marked = lines.filter(({ marks }) => marks.size > 0).length;
  const others = new Set(justNamed).difference(new Set([seat]));
  const areNamed = others.size > 1 && others.symmetricDifference(new Set(critics)).size === 0;
  const who = areNamed ? (others.size === 2 ? "Both" : "They") : wording.models(critics);
  if (marked === 0) return "No other model checked it.";
  if (marked < lines.length)
    return `${who} checked ${marked} of its ${plural(lines.length, "line")}.`;
  const eachCheckedAll = lines.every(({ marks }) => marks.size === critics.length);
  return `${who} checked it${eachCheckedAll ? "" : " between them"}.`;
}

function quotedBottomLine(
  shown: Presentation,
  { position }: ShownCamp,
  characters = Infinity,
): string {
  return `“${sayBottomLine(shown, position.bottomLine, characters)}”`;
}

function bottomLines(shown: Presentation, characters = Infinity): string {
  const { verdict, camps } = shown;
  const lines = camps
    .map(({ position }) => position.bottomLine)
    .filter((line, index, all) => all.findIndex((it) => isSameWording(it, line)) === index)
    .map((line) => sayBottomLine(shown, line, characters));
  const [first] = lines;
  if (first === undefined) return "No answer";
  if (verdict.outcome === "one-opinion") return `One model's opinion: ${first}`;
  if (verdict.best) return first;
  const label = verdict.outcome === "split" ? "Split" : "Not compared";
  return `${label}: ${lines.map((line) => `“${line}”`).join(", or ")}`;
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
  const author = wording.models([best.seat]);
  return present([
    !backers.includes(best.seat)
      ? `${author} wrote this, and then changed its mind.`
      : `${author} wrote this${best.round > 1 ? " after reading the others" : ""}.`,
    stayed.length > 0 &&
      `${wording.models(stayed)} chose the same${wasBlind ? " independently" : ""}.`,
    moved.length > 0 && `${wording.models(moved)} came round to it.`,
  ]);
}

/** A reader would take the headline for the majority's, so it says when it is not. */
function leanSentence(shown: Presentation): string | false {
  if (!shown.camps.some(({ relation }) => relation === "leaned-to")) return false;
  const size = backersOfBest(shown).length;
  const rivals = otherCamps(shown).map(({ seats }) => seats.length);
  if (rivals.some((it) => it > size)) return "The referee picked it, although it is a minority's.";
  return rivals.includes(size) && "The referee picked it.";
}

function sidesSentences({ record, verdict, wording, camps }: Presentation): string {
  const sides = camps.map(({ seats }) => wording.models(seats));
  const whyNone = verdict.map?.lean
    ? "The referee wants a fact first."
    : "The referee picked none.";
  return present([
    verdict.outcome === "split"
      ? `${sides.join(" vs. ")}.`
      : `${wording.models(camps.flatMap(({ seats }) => seats))} answered, and none checked another.`,
    verdict.refereeFailure === null && record.charter.verdict === "lean" && whyNone,
  ]).join(" ");
}
