import type { Move } from "../../council/debate/camps.ts";
import { stepKey } from "../../council/debate/debate.ts";
import { latestOf, type Statement } from "../../council/debate/statements.ts";
import { turnOf } from "../../council/record/record.ts";
import type { HeldCamp } from "../../council/verdict/verdict.ts";
import { campHeading } from "../presentation/presentation.ts";
import { bullet, present, quote, section } from "../sections.ts";
import type { Line, Section } from "../view.ts";
import type { Card } from "./limits.ts";

export function campSections(card: Card): Section[] {
  const { outcome, map } = card.verdict;
  const wantsAFact = map?.lean && !map.lean.camp;
  return [
    ...(wantsAFact ? section("The referee wants a fact first", adviceLines(card)) : []),
    ...(card.limits.extras
      ? [...openingSections(card), ...section("Moved", [...movesOf(card), ...concessionsOf(card)])]
      : []),
    ...card.camps.flatMap((camp) => section(campHeading(card, camp), campLines(card, camp))),
    ...(map ? [] : section("Disputed", disputedClaim(card))),
    ...(outcome === "one-camp" ? doubtSections(card) : []),
  ];
}

function campLines(card: Card, camp: HeldCamp): (Line | string)[] {
  const { verdict, wording, limits } = card;
  const objection = latestOf(verdict.statements, camp.position.seat, "objection");
  return present([
    ...wordingsOf(card, camp).map((position) => quoted(card, position, camp.seats.length > 1)),
    camp.carried && carriedText(card, camp.position),
    ...(camp.relation === "leaned-to" ? adviceLines(card) : []),
    camp.relation === "dissent" &&
      limits.objections &&
      objection &&
      `Objects: “${wording.say(objection.text)}”`,
  ]);
}

/** Seats confirm sameness before they reword, so two that have drifted apart are both quoted. */
function wordingsOf({ verdict, limits }: Card, { position, seats }: HeldCamp): Statement[] {
  if (verdict.outcome !== "one-camp" || !limits.extras) return [position];
  const disputes = (critic: string, author: string): boolean =>
    verdict.claims.some(
      ({ seat, marks }) => seat === author && marks.get(critic)?.mark === "dispute",
    );
  const other = seats.find(
    (seat) => disputes(seat, position.seat) || disputes(position.seat, seat),
  );
  const wording = other && latestOf(verdict.statements, other, "position");
  return wording && wording.text !== position.text ? [position, wording] : [position];
}

function concessionsOf({ verdict, wording, limits }: Card): Line[] {
  const conceded = verdict.claims.filter((claim) => claim.conceded).slice(0, limits.agreements);
  return conceded.map(({ seat, text }) =>
    bullet(`${wording.names([seat])} gave up “${wording.say(text)}”`),
  );
}

function carriedText({ record }: Card, { seat, round }: Statement): string {
  const isProse = turnOf(record, stepKey(round + 1, seat))?.kind === "critique";
  return `Carried from round ${round}: its critique ${isProse ? "came as prose" : "is missing"}.`;
}

/** With no referee, the card has room for where each seat began. */
function openingSections({ record, verdict, wording }: Card): Section[] {
  if (record.charter.verdict !== "none" || verdict.outcome === "not-compared") return [];
  const openings = verdict.statements.filter(
    ({ kind, round }) => kind === "position" && round === 1,
  );
  return section(
    "Opening positions",
    openings.length > 1
      ? openings.map(({ seat, text }) => bullet(`${wording.names([seat])}: “${wording.say(text)}”`))
      : [],
  );
}

function adviceLines({ verdict, wording }: Card): string[] {
  const lean = verdict.map?.lean;
  if (!lean) return [];
  return present([
    `Referee's advice: ${wording.say(lean.text)}`,
    lean.unless && `Unless: ${wording.say(lean.unless)}`,
  ]);
}

/** Where the dissent would stand: a council of one mind can still be wrong. */
function doubtSections(card: Card): Section[] {
  const { verdict, wording } = card;
  const isOnTheMap = card.limits.disputes > 0 && verdict.map?.disputes.length;
  const disputed = verdict.map && !isOnTheMap ? disputedClaim(card) : [];
  const { premortem } = card.doubts;
  return [
    ...section("Still disputed", disputed),
    ...section(`If this fails, says ${wording.names(present([premortem?.seat]))}`, [
      premortem && quoted(card, premortem, false),
    ]),
  ];
}

function disputedClaim(card: Card): Line[] {
  const { verdict, wording } = card;
  const { disputed } = card.doubts;
  if (!disputed || (verdict.outcome !== "one-camp" && card.limits.disputes === 0)) return [];
  const { claim, critics, notes } = disputed;
  const note = notes.at(-1);
  const others = critics.filter((seat) => seat !== note?.seat);
  return present([
    bullet(`${wording.names([claim.seat])}: “${wording.say(claim.text)}”`),
    note && bullet(`${wording.names([note.seat])}: “${wording.say(note.text)}”`),
    others.length > 0 &&
      bullet(`${note ? "Also disputed" : "Disputed"} by ${wording.names(others)}.`),
    claim.conceded && bullet(`${wording.names([claim.seat])} has conceded it.`),
  ]);
}

function movesOf({ verdict, wording }: Card): Line[] {
  const moved = verdict.moves.filter(({ kind }) => kind === "moved");
  const latest = new Map(moved.map((move) => [move.seat, move]));
  const why = ({ seat, by }: Move): string => {
    const claim = verdict.claims.find(({ id }) => id === by[0]);
    if (!claim) return "unexplained: it named no claim";
    const whose =
      claim.seat === seat ? "the dispute of its own" : `${wording.names([claim.seat])}'s`;
    return `after ${whose} “${wording.say(claim.text)}”`;
  };
  return [...latest.values()].map((move) =>
    bullet(`${wording.names([move.seat])}, in round ${move.round}, ${why(move)}`),
  );
}

function quoted({ wording }: Card, { text, seat }: Statement, named: boolean): Line {
  return quote(`“${wording.say(text)}”${named ? ` (${wording.names([seat])})` : ""}`);
}
