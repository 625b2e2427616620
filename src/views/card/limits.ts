import type { CouncilRecord } from "../../council/record/record.ts";
import type { Verdict } from "../../council/verdict/verdict.ts";
import type { Wording } from "../words.ts";

/** How much a card shows. Absences and camps are on it whatever the room. */
export interface Room {
  agreements: number;
  disputes: number;
  /** Of any one piece of text. */
  characters: number;
  /** The crux, the paths, the moves and the like. */
  extras: boolean;
  /** A dissenting camp's objection, beside its position. */
  objections?: true;
}

/** What each part of the card is drawn from. */
export interface Card {
  record: CouncilRecord;
  verdict: Verdict;
  wording: Wording;
  room: Room;
}
