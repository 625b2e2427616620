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

export type Intent =
  | {
      intent: "convene";
      /** With `useThread` it may be empty: "convene a council on this". */
      question: string;
      options: Options;
      useThread?: true;
      /** It may be everyday talk, so it waits for a Start button. */
      confirm?: true;
    }
  /** A real question that asked for no council. It is offered one. */
  | { intent: "offer"; question: string; options: Options; useThread?: true }
  /** The question is the point to go deeper on, and is empty when none was named. */
  | { intent: "follow-up"; question: string; options: Options }
  | { intent: "search"; question: string }
  /** A question about the thread's council, or a wish to have it put another way. */
  | { intent: "ask"; question: string }
  /** `fact` may be empty. A bare correction asked for no council, so it waits for a button. */
  | { intent: "redo"; fact: string; confirm?: true }
  /** The person's own stance, or empty to ask for the form. A mere opinion waits for a button. */
  | { intent: "view"; text: string; confirm?: true }
  /** With what was announced, as it was typed, to fill in the form. */
  | { intent: "decide"; choice?: string; due?: string }
  | { intent: "show"; id: string }
  /** The question names the decision to look back on. */
  | { intent: "revisit"; question: string }
  /** `pending` lists what is still open, and `unseal` opens a council that asked the team first. */
  | { intent: "pending" }
  | { intent: "unseal" }
  | { intent: "summary" }
  | { intent: "remember"; note: string }
  /** `which` is the note's number or some of its words. */
  | { intent: "forget-note"; which: string }
  | { intent: "export"; format: "folder" | "html" | "adr"; context?: false }
  /** It asks for a council with an impossible option. `problem` says what is allowed. */
  | { intent: "invalid"; problem: string }
  | { intent: "invert" | "notes" | "stats" | "usage" | "cancel" | "help" | "none" };
