import type { CouncilRecord } from "../engine/record/record.ts";
import { findMoves, formCamps } from "./camps.ts";
import { type Debate, debateIn } from "./debate.ts";
import { markedLines } from "./standings.ts";

/** The round that changed nothing, if later ones were skipped for that reason. */
export function findSettledRound(
  record: CouncilRecord,
  before = record.charter.rounds,
): number | null {
  for (let round = 2; round < before; round++) {
    const debate = debateIn(record, round);
    if (debate.critiques.length < round - 1) break;
    // A round in which nobody marked anything says nothing about whether minds are made up.
    if ([...(debate.critiques.at(-1)?.values() ?? [])].every(({ remarks }) => remarks)) continue;
    if (!hasChanged(debateIn(record, round - 1), debate, round)) return round;
  }
  return null;
}

/** The first critiques always set the standings, so they count as a change only if one disputes. */
function hasChanged(before: Debate, after: Debate, round: number): boolean {
  if (findMoves(after).some((move) => move.round === round)) return true;
  if (round === 2) return markedLines(after).some(({ standing }) => standing === "disputed");
  const fingerprint = (debate: Debate): string =>
    JSON.stringify([
      formCamps(debate).map(({ seats }) => seats),
      markedLines(debate).map(({ standing, conceded }) => [standing, conceded]),
    ]);
  return fingerprint(before) !== fingerprint(after);
}
