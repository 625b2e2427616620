import type { Presentation } from "../presentation/presentation.ts";

/** How much a card shows. Absences and every seat's bottom line are on it in any case. */
export interface CardLimits {
  /** Of the answer, or of each camp's where there is no lean. */
  lines: number;
  /** How many disputed lines are shown from the part of the answer that was cut. */
  laterDisputes: number;
  /** How many camps get a section, besides their place at the top. */
  camps: number;
  /** People's views, objections first. */
  stances: number;
  /** What would settle a split. It goes only where a camp or an objection might. */
  settler: boolean;
  /** The referee's words, an earlier decision, and the less needed small print. */
  extras: boolean;
  /** Of any one dispute, objection or remark. Never of an answer's line. */
  characters: number;
}

export interface Card extends Presentation {
  limits: CardLimits;
}
