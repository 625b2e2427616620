import type { Flow } from "../flows.ts";

export const TIERS = ["light", "medium", "heavy"] as const;
export const VERDICT_MODES = ["lean", "map", "none"] as const;

export const MAX_ROUNDS = 5;
export const MIN_SEATS = 2;
export const MAX_SEATS = 9;
export const MAX_CHOICES = 9;
export const CHOICE_CHARACTERS = 80;

export type Tier = (typeof TIERS)[number];
export type VerdictMode = (typeof VERDICT_MODES)[number];

/** What a person asked for, by message, form or flag. Whatever they left unsaid is missing. */
export interface Options {
  flow?: Flow;
  rounds?: number;
  tier?: Tier | "auto";
  /** `all` is one seat for each vendor family. */
  panelSize?: number | "all";
  /**
   * Each is a lens's id, a panel's name or `plain`. A casting may follow it: `skeptic@heavy`,
   * `skeptic@paste`, `skeptic@openai/gpt-6`.
   */
  seats?: string[];
  verdict?: VerdictMode;
  /** A casting: a tier, `paste` or `provider/model`. */
  referee?: string;
  /** Every seat and the referee are played by pasting. */
  paste?: true;
  /** The vendors' own views are wanted: plain seats, where there are several families. */
  vendors?: true;
  /** A dual council without its grounders. */
  grounders?: false;
  /** "Ask the team first": people give their views before any answer is shown. */
  sealed?: true;
  /** "Look it up" or "don't search". Where neither was said, the planner decides. */
  research?: boolean;
  /** The only bottom lines that a seat may take. */
  choices?: string[];
}
