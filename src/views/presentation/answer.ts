// What a reader must learn first: the answer, who disagrees, and whether someone has decided.
import { isSameWording } from "../../council/debate/answers.ts";
import { decisionInForce } from "../../council/record/decisions.ts";
import { isPasted } from "../../council/record/model.ts";
import { convergenceOf } from "../../council/verdict/convergence.ts";
import { present } from "../sections.ts";
import { wordingOf } from "../words.ts";
import type { ShownCamp } from "./camps.ts";
import type { Presentation } from "./presentation.ts";

/** Twice the length of a bottom line that keeps to its eight words. */
export const BOTTOM_LINE_CHARACTERS = 120;
/** A longer bottom line is not repeated under the headline. */
const LEAN_CHARACTERS = 70;
const BOTTOM_LINES_IN_HEADLINE = 3;

/** Seats' own words, behind any label that changes how they are to be read. */
export function headline(shown: Presentation): string {
  const { flow, parent, replay } = shown.record.charter;
  const labels = present([
    replay && "Demo replay",
    parent?.relation === "inversion" && "Inverted",
    flow === "sequential" && "Not blind",
  ]);
  return [...labels, answerOf(shown)].join(" · ");
}

/** A few short sentences to follow the headline and the title. */
export function summaryLine(shown: Presentation): string {
  const { record, verdict } = shown;
  if (verdict.outcome === "no-answer") return "";
  const lean = verdict.map?.lean;
  return present([
    agreementSentence(shown),
    lean && !lean.camp && "The referee wants a fact first.",
    !decisionInForce(record) && "Your call.",
  ]).join(" ");
}

function answerOf({ record, verdict, camps }: Presentation): string {
  const { say } = wordingOf(record, BOTTOM_LINE_CHARACTERS);
  const lines = camps
    .map(({ position }) => position.bottomLine)
    .filter((line, index, all) => all.findIndex((it) => isSameWording(it, line)) === index)
    .map(say);
  const [first = ""] = lines;
  // Where it cannot name them all, it names the first camp and the last, which dissents if any does.
  const named = lines.length > BOTTOM_LINES_IN_HEADLINE ? [first, ...lines.slice(-1)] : lines;
  const rest = named.length < lines.length ? ` and ${lines.length - named.length} more` : "";
  const quoted = named.map((line) => `“${line}”`);
  switch (verdict.outcome) {
    case "no-answer":
      return "No answer";
    case "one-opinion":
      return `One model's opinion: ${first}`;
    case "not-compared":
      return `Not compared: ${quoted.join(" · ")}${rest}`;
    case "one-camp":
      return first;
    case "split":
      return `Split: ${quoted.join(" vs. ")}${rest}`;
  }
}

function agreementSentence(shown: Presentation): string {
  switch (shown.verdict.outcome) {
    case "no-answer":
    case "one-opinion":
      return "Only one seat answered, so there was no council.";
    case "not-compared":
      return present(["No seat reviewed another's answer.", leanSentence(shown)]).join(" ");
    case "one-camp":
      return oneCampSentence(shown);
    case "split":
      return present([leanSentence(shown), disagreementSentence(shown)]).join(" ");
  }
}

function oneCampSentence({ record, verdict, wording, camps }: Presentation): string {
  const { seats, flow } = record.charter;
  const positions = camps.flatMap((camp) => camp.positions);
  const all = flow === "dual" ? "Both groups" : positions.length === 2 ? "Both seats" : "All seats";
  const who = positions.length < seats.length ? `${all} that answered` : all;
  const moved = verdict.moves.filter(({ kind }) => kind === "moved").map(({ seat }) => seat);
  if (moved.length > 0) return `${who} ended here, after ${wording.names(moved)} moved.`;
  const isBlind =
    convergenceOf(record) === "agreed blind" &&
    !seats.some(({ model }) => isPasted(model)) &&
    // The reader can check this only if the words on the card are those of the blind round.
    verdict.positions.every(({ isWholePosition }) => !isWholePosition);
  const isOneWording = positions.every((it) =>
    isSameWording(it.bottomLine, positions[0]?.bottomLine ?? ""),
  );
  if (isBlind) return `${who} gave this answer before reading one another.`;
  return `${who} gave this answer${isOneWording ? "" : ", in their own words"}.`;
}

function leanSentence({ camps, wording }: Presentation): string | undefined {
  const camp = camps.find(({ relation }) => relation === "leaned-to");
  if (!camp) return undefined;
  const who = wording.names(camp.seats);
  const words = wording.sayWhole(camp.position.bottomLine);
  const what = words.length > LEAN_CHARACTERS ? who : `“${words}”, with ${who}`;
  return `The referee leans to ${camp.isMinority ? "a minority: " : ""}${what}.`;
}

function disagreementSentence({ camps, wording }: Presentation): string {
  const seatsOf = (relation: ShownCamp["relation"]): string[] =>
    camps.filter((camp) => camp.relation === relation).flatMap(({ seats }) => seats);
  const sentence = (seats: string[], one: string, several: string): string | false =>
    seats.length > 0 && `${wording.names(seats)} ${seats.length > 1 ? several : one}.`;
  if (seatsOf("held").length === 0) {
    return present([
      sentence(seatsOf("also-held"), "holds another view", "hold other views"),
      sentence(seatsOf("dissent"), "dissents", "dissent"),
    ]).join(" ");
  }
  return camps.length > BOTTOM_LINES_IN_HEADLINE
    ? "Each camp is below."
    : `${camps.map(({ seats }) => wording.names(seats)).join(" vs. ")}.`;
}
