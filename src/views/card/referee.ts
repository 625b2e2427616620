// The referee's prose. Each piece stands under a heading or a label that names the referee.
import { bullet, section } from "../sections.ts";
import type { Section } from "../view.ts";
import type { Card } from "./limits.ts";

export function refereeSections({ record, verdict, wording, limits }: Card): Section[] {
  const { map, best, outcome, refereeFailure } = verdict;
  if (refereeFailure !== null)
    return section(null, [
      `The referee failed: ${wording.say(refereeFailure)}`,
      best &&
        !best.isOutline &&
        outcome === "one-camp" &&
        "So the answer shown is the one with the fewest disputed lines.",
    ]);
  if (!map || !limits.extras) return [];

  const wantsAFact = map.lean !== null && !map.lean.camp;
  const settler = wantsAFact ? map.lean?.text : map.disputes[0]?.resolver || map.lean?.unless;
  if (record.charter.verdict === "lean" && best)
    return section(null, [
      (outcome === "split" || wantsAFact) &&
        settler &&
        `What would settle it, says the referee: ${wording.say(settler)}`,
    ]);
  return section("The referee's map", [
    wording.say(map.crux),
    ...(record.charter.verdict === "map" ? map.paths : []).map(({ text, when }) =>
      bullet(when ? `${wording.say(text)}: ${wording.say(when)}` : wording.say(text)),
    ),
    settler && `What would settle it: ${wording.say(settler)}`,
  ]);
}
