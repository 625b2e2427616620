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
  };
}

/** `Dissent: Visionary (Gemini)` */
export function campHeading({ wording }: Presentation, camp: ShownCamp): string {
  return `${campLead(camp)} ${wording.credits(camp.seats)}`;
}
