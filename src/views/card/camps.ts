import { isSameWording } from "../../council/debate/answers.ts";
import { debateOf } from "../../council/debate/debate.ts";
import type { Position } from "../../council/debate/statements.ts";
import { clip } from "../../text/text.ts";
import { BOTTOM_LINE_CHARACTERS } from "../presentation/answer.ts";
import { campLead, type ShownCamp } from "../presentation/camps.ts";
import { bullet, present, section } from "../sections.ts";
import type { Line, Section } from "../view.ts";
import type { Card } from "./limits.ts";
import { reasonLines } from "./reasons.ts";
import { adviceLines } from "./referee.ts";

/** Under a headline that is the only camp's bottom line. */
export function planSections(card: Card, camp: ShownCamp): Section[] {
  const hasPlans = card.limits.plans && camp.positions.some(({ plan }) => plan);
  const { bottomLine } = camp.position;
  const isCut = card.wording.sayWhole(bottomLine).length > BOTTOM_LINE_CHARACTERS;
  return section(
    hasPlans ? "How" : "Held by",
    seatLines(card, camp, isCut && card.limits.plans ? null : bottomLine),
  );
}

/** One of several camps. A whole position is too long for a heading, so then its seats head it. */
export function campSections(card: Card, camp: ShownCamp): Section[] {
  const { wording, limits } = card;
  const { bottomLine, isWholePosition } = camp.position;
  const heading = isWholePosition
    ? camp.label && `${campLead(camp)} ${wording.names(camp.seats)}`
    : present([camp.label, sayBottomLine(card, bottomLine)]).join(": ");
  const objection =
    camp.objections.find(({ seat }) => seat === camp.position.seat) ?? camp.objections[0];
  const objects = camp.relation !== "leaned-to" && limits.extras && objection;
  // A dissent's objection is its reason, unless the card is short enough for both.
  const hasRoomForReason = !objects || camp.relation === "held" || limits.reasons > 1;
  const said = section(heading, [
    ...seatLines(card, camp, isWholePosition ? null : bottomLine),
    ...(hasRoomForReason ? reasonLines(card, camp) : []),
    objects && `${wording.names([objection.seat])} objects: “${wording.say(objection.text)}”`,
  ]);
  return [...said, ...section(null, camp.relation === "leaned-to" ? adviceLines(card) : [])];
}

/** Every seat speaks: its plan, and its bottom line unless `heading` is those very words. */
function seatLines(
  card: Card,
  { positions }: ShownCamp,
  heading: string | null,
): (Line | string)[] {
  const { wording, limits } = card;
  return positions.flatMap((position) => {
    const { seat, bottomLine, plan } = position;
    const own =
      (heading === null || !isSameWording(bottomLine, heading)) &&
      `“${sayBottomLine(card, bottomLine)}”`;
    const repeats = own && isSameWording(plan, bottomLine);
    const how = limits.plans && plan && !repeats && `“${wording.say(plan)}”`;
    const who = `${wording.credits([seat])}${carriedNote(card, position)}`;
    const line =
      own && how ? `${who}, who says ${own}: ${how}` : present([who, own || how]).join(": ");
    return present([bullet(line), limits.extras && moveLine(card, seat)]);
  });
}

function sayBottomLine({ wording, limits }: Card, bottomLine: string): string {
  return clip(wording.sayWhole(bottomLine), Math.max(BOTTOM_LINE_CHARACTERS, limits.characters));
}

function carriedNote({ record }: Card, { round }: Position): string {
  return round <= debateOf(record).critiques.length ? `, carried from round ${round}` : "";
}

function moveLine({ verdict, wording }: Card, seat: string): string | undefined {
  const move = verdict.moves.findLast((it) => it.seat === seat && it.kind === "moved");
  const opening = verdict.positions.find((it) => it.seat === seat);
  if (!move || !opening) return undefined;
  const began = `${wording.names([seat])} began with “${wording.say(opening.bottomLine)}”`;
  const claim = verdict.claims.find(({ id }) => id === move.by[0]);
  if (!claim) return `${began}, and named no claim that moved it.`;
  const cause =
    claim.seat === seat ? "gave up its claim" : `was moved by ${wording.names([claim.seat])}`;
  return `${began}, and ${cause}: “${wording.say(claim.text)}”`;
}
