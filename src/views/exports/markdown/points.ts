import type { Statement } from "../../../council/debate/statements.ts";
import type { Point } from "../../../council/verdict/checked-map.ts";
import { pathsOf } from "../../../council/verdict/paths.ts";
import { capitalise } from "../../../text/text.ts";
import { campHeading, type Presentation } from "../../presentation/presentation.ts";
import { present } from "../../sections.ts";
import { field, inline } from "./markup.ts";
import { cited } from "./parts.ts";

// The verdict's points, for both the synthesis and the decision record. `level` is a heading's `#`s.

function evidence(shown: Presentation, cites: Statement[]): string[] {
  return ["**Evidence:**", ...cites.map((it) => cited(shown, it))];
}

export function refereePoints(shown: Presentation, label: string, points: Point[] = []): string[] {
  return points.flatMap(({ text, cites }) => [field(label, text), ...evidence(shown, cites)]);
}

export function agreementBlocks(shown: Presentation, level: string): string[] {
  const { verdict, wording } = shown;
  return [
    ...verdict.agreements.flatMap(({ claim, seats }) => [
      `${level} ${inline(`${capitalise(claim.standing)}: ${wording.names(seats)}`)}`,
      ...evidence(shown, [claim]),
    ]),
    ...verdict.commonGround.flatMap(({ text, cites }) => [
      `${level} Common ground, in the referee's reading`,
      inline(text),
      ...evidence(shown, cites),
    ]),
  ];
}

/** Every camp, whatever the referee wrote. */
export function campBlocks(shown: Presentation, level: string): string[] {
  return present(
    shown.camps.flatMap((camp) => [
      `${level} ${inline(campHeading(shown, camp))}${camp.carried ? ", carried from an earlier round" : ""}`,
      !camp.position.isWholePosition && field("Bottom line", camp.position.bottomLine),
      ...evidence(shown, [camp.position, ...camp.objections]),
    ]),
  );
}

export function disputeBlocks(shown: Presentation, level: string): string[] {
  const { verdict, wording } = shown;
  return present([
    ...(verdict.map?.disputes ?? []).flatMap(({ point, stakes, resolver, sides }) => [
      `${level} Dispute, in the referee's words: ${inline(point)}`,
      field("At stake", stakes),
      ...sides.flatMap(({ text, seats, assumption, cites }) => [
        field("Side", `${text} (${wording.names(seats)})`),
        field("Assumes", assumption),
        ...evidence(shown, cites),
      ]),
      field("To settle it", resolver),
    ]),
    ...verdict.disputedClaims.flatMap(({ claim, notes, critics }) => [
      `${level} Claim ${inline(`${claim.id}, disputed by ${wording.names(critics)}`)}`,
      ...evidence(shown, [claim, ...notes]),
    ]),
  ]);
}

export function pathBlocks(shown: Presentation, level: string): string[] {
  const isMapped = Boolean(shown.verdict.map?.paths.length);
  return present(
    pathsOf(shown.verdict).flatMap(({ letter, name, when, cites }) => [
      `${level} Option ${letter}${isMapped ? `: ${inline(name)}` : ""}`,
      field("When, in the referee's words", when),
      ...evidence(shown, cites),
    ]),
  );
}

export function adviceBlocks(shown: Presentation): string[] {
  const lean = shown.verdict.map?.lean;
  if (!lean) return [];
  return present([
    field("The referee's advice, which is not the decision", lean.text),
    field("Unless", lean.unless),
    ...evidence(shown, lean.cites),
  ]);
}
