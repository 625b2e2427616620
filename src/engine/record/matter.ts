// A matter is a council and its redos. Each of their records holds the whole matter's decisions
// and stances, in the same order. The store writes them together.
import type { Carried, Decision } from "./people.ts";
import type { CouncilRecord } from "./record.ts";

/** The id of the council on whose card it was given. */
export function givenIn({ charter }: CouncilRecord, { carried }: { carried?: Carried }): string {
  return carried?.from ?? charter.id;
}

/** The latest decision, if it was made on this council's card. That council alone reminds people of it. */
export function ownLatestDecision({ decisions }: CouncilRecord): Decision | undefined {
  const latest = decisions.at(-1);
  return latest?.carried ? undefined : latest;
}

/** Numbers a decision's posts. Unlike its index, this stays the same when another council is forgotten. */
export function ownDecisionNumber({ decisions }: CouncilRecord, index: number): number {
  return decisions.slice(0, index).filter(({ carried }) => !carried).length;
}
