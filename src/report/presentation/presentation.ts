import type { CouncilRecord } from "../../engine/record/record.ts";
import { councilTitle } from "../../debate/verdict/title.ts";
import { type Verdict, computeVerdict } from "../../debate/verdict/verdict.ts";
import { type Wording, councilWording } from "../wording.ts";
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
  /** The readers never use Council, so they see models' names, and no ids or advice on settings. */
  isForOutsiders?: boolean;
}

/** `characters` limits each piece of text that goes through `wording.say`. */
export function presentCouncil(record: CouncilRecord, characters = Infinity): Presentation {
  const verdict = computeVerdict(record);
  return {
    record,
    verdict,
    wording: councilWording(record, characters),
    title: councilWording(record).say(councilTitle(record)),
    camps: shownCamps(verdict),
  };
}

/** `Dissent: Visionary (Gemini)` */
export function campHeading({ wording }: Presentation, camp: ShownCamp): string {
  return campLead(camp, wording.credits(camp.seats));
}
