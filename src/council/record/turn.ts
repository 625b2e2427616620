import type { Model } from "./model.ts";

// In a stored turn, the labels that its author read are already resolved to seat and statement ids.

/** A quotation that a seat gave for one of its claims, and what code made of it. */
export interface Evidence {
  /** The claim's number, from 1. */
  claim: number;
  /** Such as `S2`. It may be one that does not exist. */
  source: string;
  quote: string;
  match: "found" | "not-found" | "too-short";
}

export interface Opening {
  /** Its choice, in a few words. Where a reply gave none, `position` is its whole answer. */
  bottomLine?: string;
  /** Its plan. */
  position: string;
  claims: string[];
  evidence?: Evidence[];
  assumptions: string[];
  risks: string[];
  unknowns: string[];
  wouldChangeMind: string | null;
  confidence: "low" | "medium" | "high" | null;
  /** It came as prose, and code split it into statements. */
  unstructured: boolean;
}

export interface Mark {
  claim: string;
  mark: "agree" | "dispute" | "unsure";
  /** The critic's own opening claim that says the same. */
  saidToo: string | null;
  note: string;
}

export interface Review {
  seat: string;
  sameConclusion: boolean | null;
  marks: Mark[];
  missed: string;
}

/** A seat's answer to those who dispute one of its claims. */
export interface Rebuttal {
  claim: string;
  stance: "stand" | "concede";
  note: string;
}

export interface Critique {
  reviews: Review[];
  rebuttals: Rebuttal[];
  /** The seat whose bottom line it now holds, which may be itself. Null is a new one. */
  backs: string | null;
  /** `backs` could not be read. The seat stands alone, but has not said that it moved or differs. */
  unclear: boolean;
  /** Null unless it is a new one. Missing when the reply knew nothing of bottom lines. */
  bottomLine?: string | null;
  movedBy: string[];
  position: string;
  objection: string | null;
  premortem: string;
  /** Only for a critique pasted as prose, which marks nothing and moves nobody. */
  remarks?: string[];
}

export interface Cited {
  cites: string[];
}

export interface Side extends Cited {
  view: string;
  assumption: string;
}

/** As the referee wrote it, less any citation that does not exist. */
export interface RefereeMap {
  /** What the council is about, in a few words. */
  title?: string;
  crux: string;
  agreements: (Cited & { point: string })[];
  disputes: { point: string; stakes: string; resolver: string; sides: Side[] }[];
  paths: (Cited & { name: string; when: string })[];
  risks: (Cited & { risk: string })[];
  unknowns: (Cited & { question: string })[];
  lean: (Cited & { camp: string | null; advice: string; unless: string }) | null;
  /** Only for a map pasted as prose. Its sentences cite nothing, so the card leaves them out. */
  remarks?: string[];
}

/** A model's answer to a person's question about the record. */
export interface CitedResponse {
  text: string;
  /** False when the model says that the record has no answer. */
  isInRecord: boolean;
  /** Statements that it was shown. */
  cites: string[];
  evidence: Omit<Evidence, "claim">[];
}

export type TurnContent =
  | { kind: "response"; response: CitedResponse }
  | { kind: "opening"; opening: Opening }
  | { kind: "aside"; reason: string }
  | { kind: "critique"; critique: Critique }
  | { kind: "map"; map: RefereeMap }
  | { kind: "summary"; summary: string }
  /** What an image shows. */
  | { kind: "reading"; text: string }
  /** The question in other words: neutral for a guided council, opposite for an inversion. */
  | { kind: "framing"; question: string; asks: string[] }
  /** What a freethinker or a grounder hands to its group's arbiter. */
  | { kind: "notes"; notes: string[] }
  /** `late`: it ran out of time, and is not waited for again. */
  | { kind: "failed"; cause: string; late: boolean };

export type Turn = TurnContent & {
  step: string;
  /** Null unless the turn speaks for a seat. */
  seat: string | null;
  round: number;
  /** The model that answered, or the last one that was asked. */
  model: Model;
};
