export interface Utterance {
  /** The bot's mention reads `@council`. */
  text: string;
  /** It mentions the bot or is a direct message. */
  addressed: boolean;
  inCouncilThread: boolean;
}

export type Intent =
  /** With `useThread`, the question may be empty: "convene a council on this". */
  | { intent: "convene"; question: string; useThread?: true }
  /** The question is the point to go deeper on, and is empty when none was named. */
  | { intent: "follow-up"; question: string }
  | { intent: "cancel" | "decide" | "help" | "none" };
