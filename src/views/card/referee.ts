// The referee's prose. Each piece stands under a heading or a label that names the referee.
import { present, section } from "../sections.ts";
import type { Section } from "../view.ts";
import type { Card } from "./limits.ts";

export function refereeSections(card: Card): Section[] {
  const { verdict, wording, limits, camps } = card;
  const { map, refereeFailure } = verdict;
  if (refereeFailure !== null)
    return section("No map", [`The referee failed: ${wording.say(refereeFailure)}`]);
  if (!map || !limits.extras) return [];
  const { lean } = map;
  const wantsAFact = lean !== null && !lean.camp;
  const advises = wantsAFact || (lean !== null && camps.length === 1);
  const resolver = limits.disputes && !advises && map.disputes[0]?.resolver;
  return section(wantsAFact ? "The referee wants a fact first" : "Referee", [
    (wantsAFact || !advises) && wording.say(map.crux),
    ...verdict.commonGround
      .slice(0, limits.reasons)
      .map(({ text }) => `Common ground: ${wording.say(text)}`),
    resolver && `To settle it: ${wording.say(resolver)}`,
    advises && `First step: ${wording.say(lean.text)}`,
    advises && !wantsAFact && lean.unless && `Would change the answer: ${wording.say(lean.unless)}`,
  ]);
}

/** For the camp that it leans to, where there are several. */
export function adviceLines({ verdict, wording, limits }: Card): string[] {
  const lean = verdict.map?.lean;
  if (!lean || !limits.extras) return [];
  return present([
    `Referee's first step: ${wording.say(lean.text)}`,
    lean.unless && `Would change its lean: ${wording.say(lean.unless)}`,
  ]);
}
