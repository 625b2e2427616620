import { pathsOf } from "../../../council/verdict/paths.ts";
import type { Point } from "../../../council/verdict/checked-map.ts";
import type { Statement } from "../../../council/debate/statements.ts";
import { capitalise } from "../../../text/text.ts";
import { present } from "../../sections.ts";
import { campHeading, campWords, cited, disputedClaims, type Dossier } from "../../presentation/presentation.ts";
import { field, inline } from "./markup.ts";

// The verdict's points, for both the synthesis and the decision record. `level` is a heading's `#`s.

function evidence(dossier: Dossier, cites: Statement[]): string[] {
  return ["**Evidence:**", ...cites.map((it) => cited(dossier, it))];
}

export function refereePoints(dossier: Dossier, label: string, points: Point[] = []): string[] {
  return points.flatMap(({ text, cites }) => [field(label, text), ...evidence(dossier, cites)]);
}

export function agreementBlocks(dossier: Dossier, level: string): string[] {
  const { verdict, wording } = dossier;
  return [
    ...verdict.agreements.flatMap(({ claim, seats }) => [
      `${level} ${inline(`${capitalise(claim.standing)}: ${wording.names(seats)}`)}`,
      ...evidence(dossier, [claim]),
    ]),
    ...verdict.readings.flatMap(({ text, cites }) => [
      `${level} Common ground, in the referee's reading`,
      inline(text),
      ...evidence(dossier, cites),
    ]),
  ];
}

/** Every camp, whatever the referee wrote. The one that it leans to is first, so that dissent is last. */
export function campBlocks(dossier: Dossier, level: string): string[] {
  return dossier.verdict.camps
    .toSorted((a, b) => Number(b.relation === "leaned-to") - Number(a.relation === "leaned-to"))
    .flatMap((camp) => [
      `${level} ${campHeading(dossier, camp)}`,
      ...evidence(dossier, campWords(dossier, camp)),
    ]);
}

export function disputeBlocks(dossier: Dossier, level: string): string[] {
  const { verdict, wording } = dossier;
  return present([
    ...(verdict.map?.disputes ?? []).flatMap(({ point, stakes, resolver, sides }) => [
      `${level} Dispute, in the referee's words: ${inline(point)}`,
      field("At stake", stakes),
      ...sides.flatMap(({ text, seats, assumption, cites }) => [
        field("Side", `${text} (${wording.names(seats)})`),
        field("Assumes", assumption),
        ...evidence(dossier, cites),
      ]),
      field("To settle it", resolver),
    ]),
    ...disputedClaims(dossier).flatMap(({ claim, notes, critics }) => [
      `${level} Claim ${inline(`${claim.id}, disputed by ${wording.names(critics)}`)}`,
      ...evidence(dossier, [claim, ...notes]),
    ]),
  ]);
}

export function pathBlocks(dossier: Dossier, level: string): string[] {
  const isMapped = Boolean(dossier.verdict.map?.paths.length);
  return present(
    pathsOf(dossier.verdict).flatMap(({ letter, name, when, cites }) => [
      `${level} Option ${letter}${isMapped ? `: ${inline(name)}` : ""}`,
      field("When, in the referee's words", when),
      ...evidence(dossier, cites),
    ]),
  );
}

export function adviceBlocks(dossier: Dossier): string[] {
  const lean = dossier.verdict.map?.lean;
  if (!lean) return [];
  return present([
    field("The referee's advice, which is not the decision", lean.text),
    field("Unless", lean.unless),
    ...evidence(dossier, lean.cites),
  ]);
}
