import type { Person } from "./place.ts";

/** The limit on a choice in a person's own words, and on a reason. */
export const STANCE_CHARACTERS = 2_000;

/** A person's own choice on a council. A later one is added beside an earlier one. */
export interface Stance {
  by: Person;
  /** A seat's bottom line, or the person's own words. */
  choice: string;
  /** The camp whose bottom line it backs. Null for the person's own words. */
  camp: string | null;
  reason: string;
  /** Its author called it an objection. */
  isObjection?: true;
  /** Given through the form while the council was sealed. */
  isUnseen: boolean;
  /** The message or submission that carried it, so that a second delivery adds nothing. */
  key: string;
}
