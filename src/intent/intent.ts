import type { Lens } from "../engine/record/charter.ts";
import type { Options } from "../engine/record/options.ts";

export interface Utterance {
  /** The bot's mention reads `@council`. */
  text: string;
  /** It mentions the bot or is a direct message. */
  addressed: boolean;
  inCouncilThread: boolean;
}

/** The names that a team has given to its seats. */
export interface Vocabulary {
  lenses: Pick<Lens, "id" | "name" | "aliases">[];
  panels: string[];
}

export const STAKES = ["low", "ordinary", "high"] as const;
export const EXPORT_FORMATS = ["html", "adr", "folder"] as const;

/** What every request for a council has. Only the reader gives a title and stakes. */
interface CouncilAsked {
  question: string;
  options: Options;
  title?: string;
  stakes?: (typeof STAKES)[number];
}

/** An intent with `confirm` may not be what was meant, so it waits for a button. */
export type Intent =
  /** With `useThread` the question may be empty: "convene a council on this". */
  | ({ intent: "convene"; useThread?: true; confirm?: true } & CouncilAsked)
  /** A subject that came with no request. It is offered a council. */
  | ({ intent: "offer"; useThread?: true; alsoCalled?: string[] } & CouncilAsked)
  /** The question is the point to go deeper on, and is empty when none was named. */
  | ({ intent: "follow-up"; disputeId?: string } & CouncilAsked)
  /** `alsoCalled` has other words for the subject. */
  | { intent: "search"; question: string; alsoCalled?: string[] }
  /** The question names the decision to look back on. */
  | { intent: "revisit"; question: string; alsoCalled?: string[] }
  /** A question about the thread's council, or a wish to have it put another way. */
  | { intent: "ask"; question: string; seatId?: string }
  /** `fact` may be empty. `research` is the one option that a redo may change. */
  | { intent: "redo"; fact: string; research?: boolean; confirm?: true }
  /** The person's own stance, or empty to ask for the form. */
  | { intent: "view"; text: string; choiceId?: string; isObjection?: true; confirm?: true }
  /** With what was announced, to fill in the form. The reader gives `due` as YYYY-MM-DD. */
  | { intent: "decide"; choice?: string; choiceId?: string; due?: string }
  | { intent: "show"; id: string }
  /** `pending` lists what is still open, and `decisions` what was decided. */
  | { intent: "pending" }
  | { intent: "decisions" }
  /** Opens a council that asked the team first. */
  | { intent: "unseal" }
  | { intent: "summary" }
  | { intent: "remember"; note: string; confirm?: true }
  /** `which` is the note's number or some of its words. */
  | { intent: "forget-note"; which: string; confirm?: true }
  | { intent: "export"; format: (typeof EXPORT_FORMATS)[number]; context?: false }
  /** It asks for a council with an impossible option. `problem` says what is allowed. */
  | { intent: "invalid"; problem: string }
  | { intent: "invert" | "notes" | "stats" | "usage" | "refresh" | "cancel" | "help" | "none" };
