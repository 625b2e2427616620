import type { Person } from "./place.ts";
import type { Amount } from "./charter.ts";

/** Marks a copy of what was given on another card of the same matter. Count only the original. */
export interface Carried {
  /** The id of the council on whose card it was given. */
  from: string;
  /** It was given before the council that holds this copy was convened. */
  isBeforeRedo: boolean;
}

export interface Decision {
  by: Person;
  kind: "path" | "other" | "not-yet";
  choice: string;
  /** A camp's id or a path's name, where the kind is `path`. */
  chosen?: { camp: string } | { path: string };
  /** The statements behind the chosen path. */
  cites: string[];
  reason: string;
  /** YYYY-MM-DD. */
  revisitOn: string | null;
  owner?: Person;
  /** YYYY-MM-DD. */
  dueOn?: string;
  /** Who said that it has been carried out, and when. */
  done?: { by: Person; at: number };
  /** It is the latest only because a later decision was forgotten with its council. */
  wasReplaced?: true;
  /** The thread gets a line about it. */
  announce?: true;
  /** A copy has no `chosen` and no `cites`. */
  carried?: Carried;
  /** The message or submission that carried it, so that a second delivery adds nothing. */
  source: string;
}

export type Assignment = Pick<Decision, "owner" | "dueOn">;

/** A decision that was already on record got a new owner, who is told so once. */
export interface Handover {
  /** Its index among the decisions, or -1 once that has been forgotten. */
  decision: number;
  owner: Person;
  by: Person;
}

/** Someone said that a council needs no decision. */
export interface Closure {
  by: Person;
  reason: string;
  carried?: Carried;
}

/** What someone said in a message. It fills in a form, and is no decision or stance until they send that. */
export type Draft = Partial<Pick<Decision, "choice" | "dueOn">> & {
  /** The value of the option that is chosen when the form opens. */
  option?: string;
};

export const RESULTS = ["well", "mixed", "badly", "too-early"] as const;
export const DISSENT_RESULTS = ["yes", "partly", "no"] as const;

/** How a decision turned out, in a person's later judgement. */
export interface OutcomeReview {
  /** Its index among the decisions. */
  decision: number;
  by: Person;
  result: (typeof RESULTS)[number];
  /** Asked only where a model or a person dissented, and it may be left open. */
  dissentWasRight?: (typeof DISSENT_RESULTS)[number];
  note: string;
  source: string;
}

/** The limit on a choice in a person's own words, and on a reason. */
export const STANCE_CHARACTERS = 2_000;

/** What stood when a stance was given: the decision in force, or else the answer on the card. */
export interface Aim {
  /** As people read them. Empty once the decision's council is forgotten. */
  words: string;
  /** Whether the stance's choice is the same or a rival. Null where code cannot tell. */
  side: "for" | "against" | null;
}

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
  /** Fixed when it is given. Null if people could see no decision and no answer. */
  aim: Aim | null;
  /** Given through the form while the council was sealed. */
  isUnseen: boolean;
  /** A copy has no `camp`. */
  carried?: Carried;
  /** The message or submission that carried it, so that a second delivery adds nothing. */
  key: string;
}

/** Paid work after the card. Each piece has an allowance of its own, and changes no other. */
export type LaterWork = { allowance: Amount } & (
  | { kind: "referee" }
  | ({ kind: "question" } & Question)
);

/** What a person asks of a council that has ended. */
export interface Question {
  by: Person;
  /** As it was typed. */
  text: string;
  mentions: Person[];
  /** The seat that is to answer. Null is the referee's model. */
  seat: string | null;
  /** The same when one message arrives twice. It is also the key of its charge. */
  key: string;
  /** When it was stored. */
  at?: number;
}
