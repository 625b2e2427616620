import type { Debate } from "../debate/debate.ts";
import { disputedClaimsOf } from "../debate/disputes.ts";
import { latestOf, type Statement, statementsOf } from "../debate/statements.ts";

/** Twice an answer that keeps to its word budget. */
export const BRIDGE_CHARACTERS = 3_000;

/** What other seats read of one seat's turns, the most important first. */
export function briefOf(debate: Debate, seat: string): Statement[] {
  const own = statementsOf(debate).filter((statement) => statement.seat === seat);
  const all = (...kinds: Statement["kind"][]): Statement[] =>
    own.filter(({ kind }) => kinds.includes(kind));
  const rebuttals = new Map(all("stand", "concede").map((it) => [it.about, it]));
  return [
    latestOf(own, seat, "position"),
    ...all("claim"),
    ...rebuttals.values(),
    latestOf(own, seat, "objection"),
    ...all("assumption"),
    ...all("risk"),
  ].filter((statement) => statement !== undefined);
}

/** Cuts whole statements from the end, so that nobody marks half a claim. */
export function capped(brief: Statement[], characters: number): Statement[] {
  let left = characters;
  return brief.filter(({ text }) => (left -= text.length) >= 0);
}

/** Each critic's latest reason for disputing a claim that the seat has not given up. */
export function disputesAgainst(debate: Debate, seat: string): Statement[] {
  return disputedClaimsOf(debate)
    .filter(({ claim }) => claim.seat === seat && !claim.conceded)
    .flatMap(({ notes }) => notes);
}
