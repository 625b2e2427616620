import type { Person } from "./place.ts";

export interface Decision {
  by: Person;
  kind: "path" | "other" | "not-yet";
  choice: string;
  /** A camp's id or a path's name. Older decisions have none, so read it through `chosenBy`. */
  chosen?: { camp: string } | { path: string };
  /** The statements behind the chosen path. */
  cites: string[];
  reason: string;
  /** YYYY-MM-DD. */
  revisitOn: string | null;
  owner?: Person;
  /** YYYY-MM-DD. */
  dueOn?: string;
  /** The message or submission that carried it, so that a second delivery adds nothing. */
  source: string;
}

export const RESULTS = ["well", "mixed", "badly", "too-early"] as const;

/** How a decision turned out, in a person's later judgement. */
export interface OutcomeReview {
  /** Its index among the decisions. */
  decision: number;
  by: Person;
  result: (typeof RESULTS)[number];
  note: string;
  source: string;
}
