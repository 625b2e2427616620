import type { Presentation } from "../presentation/presentation.ts";

/** How much a card shows. Absences and camps are on it in any case. */
export interface CardLimits {
  agreements: number;
  disputes: number;
  /** Of any one piece of text. */
  characters: number;
  /** The crux, the paths, the moves and the like. */
  extras: boolean;
  /** A dissenting camp's objection, beside its position. */
  objections?: true;
}

export interface Card extends Presentation {
  limits: CardLimits;
}
