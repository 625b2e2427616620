import type { Presentation } from "../presentation/presentation.ts";

/** How much a card shows. Absences and every seat's bottom line are on it in any case. */
export interface CardLimits {
  /** Claims given as reasons. */
  reasons: number;
  /** A disputed claim, and what would settle the main dispute. */
  disputes: boolean;
  /** The referee's words, moves, objections and the like. */
  extras: boolean;
  plans: boolean;
  /** Of any one piece of text, except that a bottom line has at least 120. */
  characters: number;
}

export interface Card extends Presentation {
  limits: CardLimits;
}
