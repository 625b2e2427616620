import type { Amount } from "./charter.ts";
import type { Person } from "./place.ts";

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
