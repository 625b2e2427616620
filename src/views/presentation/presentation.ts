import type { DisputedClaim } from "../../council/debate/disputes.ts";
import { latestOf, type Statement } from "../../council/debate/statements.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { titleOf } from "../../council/verdict/title.ts";
import { type Verdict, verdictOf } from "../../council/verdict/verdict.ts";
import { type Wording, wordingOf } from "../words.ts";
import { campLead, type ShownCamp, shownCamps } from "./camps.ts";

/** What every view of a council is drawn from, so that no two can tell it differently. */
export interface Presentation {
  record: CouncilRecord;
  verdict: Verdict;
  wording: Wording;
  /** With people's names restored. */
  title: string;
  /** In the order in which they are read. */
  camps: ShownCamp[];
  /** Its readers never use Council. They see models' names, and no ids or advice on settings. */
  isForOutsiders?: boolean;
  /** What stands in the dissent's place when all are of one mind, since they can still be wrong. */
  doubts: { disputed: DisputedClaim | undefined; premortem: Statement | undefined };
}

/** `characters` limits each piece of text that goes through `wording.say`. */
export function presentationOf(record: CouncilRecord, characters = Infinity): Presentation {
  const verdict = verdictOf(record);
  return {
    record,
    verdict,
    wording: wordingOf(record, characters),
    title: wordingOf(record).say(titleOf(record)),
    camps: shownCamps(verdict),
    doubts: doubtsOf(record, verdict),
  };
}

/** `Dissent: Visionary (Gemini)` */
export function campHeading({ wording }: Presentation, camp: ShownCamp): string {
  return `${campLead(camp)} ${wording.credits(camp.seats)}`;
}

function doubtsOf(
  { charter }: CouncilRecord,
  { disputedClaims, statements }: Verdict,
): Presentation["doubts"] {
  const disputed = disputedClaims.find(({ claim }) => !claim.conceded) ?? disputedClaims[0];
  const premortems = charter.seats.flatMap(
    ({ id }) => latestOf(statements, id, "pre-mortem") ?? [],
  );
  // Another seat's, so that the two doubts do not come from one voice.
  const premortem = premortems.findLast(({ seat }) => seat !== disputed?.claim.seat);
  return { disputed, premortem: premortem ?? premortems.at(-1) };
}
