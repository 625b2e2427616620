import type { Agreement } from "../../council/verdict/agreements.ts";
import type { Dispute } from "../../council/verdict/checked-map.ts";
import { pathsOf } from "../../council/verdict/paths.ts";
import { capitalise } from "../../text/text.ts";
import { bullet, section } from "../sections.ts";
import type { Section } from "../view.ts";
import type { Card } from "./limits.ts";

export function agreementSections(card: Card): Section[] {
  const { verdict, wording, limits } = card;
  const shown = verdict.agreements.slice(0, limits.agreements);
  const byStanding = Map.groupBy(shown, ({ claim }) => claim.standing);
  const readings = verdict.readings.slice(0, limits.agreements);
  return [
    ...[...byStanding].flatMap(([standing, agreements]) =>
      section(capitalise(standing), [
        ...agreements.map(({ claim }) =>
          bullet(`“${wording.say(claim.text)}” (${wording.names([claim.seat])}'s words)`),
        ),
        agreements[0] && whoWasAbsent(card, agreements[0]),
      ]),
    ),
    ...section(
      "Common ground, in the referee's reading",
      readings.map(({ text }) => bullet(wording.say(text))),
    ),
  ];
}

export function mapSections(card: Card): Section[] {
  const { verdict, wording, limits } = card;
  const { map, refereeFailure } = verdict;
  if (refereeFailure !== null) {
    return section("No map", [`The referee failed: ${wording.say(refereeFailure)}`]);
  }
  if (!map || !limits.extras) return [];
  const paths = map.paths.length > 0 ? pathsOf(verdict) : [];
  return [
    ...section("Referee's map", [wording.say(map.crux)]),
    ...map.disputes.slice(0, limits.disputes).flatMap((dispute) => disputeSection(card, dispute)),
    ...section(
      "Paths, as the referee sees them",
      paths.map(({ letter, name }) => `${letter} · ${wording.say(name)}`),
    ),
  ];
}

function disputeSection({ wording }: Card, { point, sides, resolver }: Dispute): Section[] {
  return section(null, [
    `Disputed: ${wording.say(point)}`,
    ...sides.map(({ text, seats }) => bullet(`${wording.say(text)} (${wording.names(seats)})`)),
    resolver && `To settle it: ${wording.say(resolver)}`,
  ]);
}

function whoWasAbsent({ record, wording }: Card, { claim, seats }: Agreement): string | null {
  const all = record.charter.seats.map(({ id }) => id);
  const critics = new Set(record.turns.filter((it) => it.kind === "critique").map((it) => it.seat));
  const absent = all.filter((seat) => !critics.has(seat));
  if (absent.length === 0) return null;
  const agreed = seats.filter((seat) => seat !== claim.seat || critics.has(seat));
  return `Agreed by ${wording.names(agreed)}; ${wording.names(absent)} did not review.`;
}
