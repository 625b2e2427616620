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
  /** The thread gets a line about it. Decisions from the first release get none. */
  announce?: true;
  /** The message or submission that carried it, so that a second delivery adds nothing. */
  source: string;
}

export type Assignment = Pick<Decision, "owner" | "dueOn">;

/** What someone said in a message. It fills in a form, and is no decision or stance until they send that. */
export type Draft = Partial<Pick<Decision, "choice" | "dueOn">>;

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
