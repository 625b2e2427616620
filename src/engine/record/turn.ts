import type { LookUpPlan } from "./look-up.ts";
import type { Model } from "./model.ts";
import type { Phrase } from "../../words/words.ts";

// In a stored turn, the labels that its author read are already resolved to seat and statement ids.

/** The limit on a turn's long text, such as a summary. The raw reply is stored whole. */
export const LONG_TEXT_CHARACTERS = 12_000;

/** A quotation that a seat gave for its answer, and what code made of it. */
export interface Evidence {
  /** Only an outline's evidence names its line, by number from 1. */
  claim?: number;
  /** Such as `S2`. It may be one that does not exist. */
  source: string;
  quote: string;
  match: "found" | "not-found" | "too-short";
}

/** One paragraph, list item, quotation or code block of an answer. */
export interface AnswerLine {
  kind: "paragraph" | "heading" | "item" | "quote" | "code";
  /** Its Markdown, without the marks that make it an item, a quotation or code. */
  text: string;
  /** An item's place in a numbered list. */
  number?: number;
  /** How many list items it is inside. */
  depth?: number;
}

/** The lines are stored, so that a later Markdown parser cannot move a critic's marks. */
export interface WrittenAnswer {
  answer: string;
  lines: AnswerLine[];
}

export interface Opening extends WrittenAnswer {
  /** Its choice, in a few words. Where a reply gave none, `position` stands in. */
  bottomLine?: string;
  /** The first sentence of an answer that has no bottom line, or an outline's plan. */
  position: string;
  /** It is from before whole answers: a plan, and a few reasons as its lines. */
  isOutline?: true;
  evidence?: Evidence[];
  assumptions: string[];
  risks: string[];
  unknowns: string[];
  wouldChangeMind: string | null;
  confidence: "low" | "medium" | "high" | null;
  /** It came as prose, not as JSON. */
  unstructured: boolean;
}

export interface Mark {
  claim: string;
  mark: "agree" | "dispute" | "unsure";
  /** The critic's own claim that says the same. Only the critics of outlines were asked. */
  saidToo: string | null;
  note: string;
}

export interface Review {
  seat: string;
  sameConclusion: boolean | null;
  marks: Mark[];
  missed: string[];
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
  /** What goes under a new bottom line. */
  written?: WrittenAnswer;
  /** Its own lines that it conceded. The critics of outlines also named others' claims. */
  movedBy: string[];
  objection: string | null;
  /** Only the critics of outlines were asked for a plan and a pre-mortem. */
  position?: string;
  premortem?: string;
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
  crux: string;
  agreements: (Cited & { point: string })[];
  disputes: { point: string; stakes: string; resolver: string; sides: Side[] }[];
  /** `camp` is the camp whose bottom line a path only restates. */
  paths: (Cited & { name: string; when: string; camp?: string | null })[];
  risks: (Cited & { risk: string })[];
  unknowns: (Cited & { question: string })[];
  lean: (Cited & { camp: string | null; advice: string; unless: string }) | null;
  /** Only for a map pasted as prose. Its sentences cite nothing, so the card leaves them out. */
  remarks?: string[];
}

/** The referee's turn. */
export interface Ruling {
  /** What the council is about, in a few words. It may be empty. */
  title: string;
  /** The seat whose answer it would show. */
  best: string | null;
  /** The ids of the additions that it would show. */
  add: string[];
  /** Asked for only where camps differ, or a map is the verdict. */
  map: RefereeMap | null;
}

/** A model's answer to a person's question about the record. */
export interface CitedResponse {
  text: string;
  /** False when the model says that the record has no answer. */
  isInRecord: boolean;
  /** Statements that it was shown. */
  cites: string[];
  evidence: Evidence[];
}

export type TurnContent =
  | { kind: "response"; response: CitedResponse }
  | { kind: "opening"; opening: Opening }
  | { kind: "aside"; reason: string }
  | { kind: "critique"; critique: Critique }
  | ({ kind: "ruling" } & Ruling)
  | { kind: "summary"; summary: string }
  | ({ kind: "plan" } & LookUpPlan)
  /** What an image shows. */
  | { kind: "reading"; text: string }
  /** The question in other words: neutral for a guided council, opposite for an inversion. */
  | { kind: "framing"; question: string; asks: string[] }
  /** What a freethinker or a grounder hands to its group's arbiter. */
  | { kind: "notes"; notes: string[] }
  /** `late`: it ran out of time, and is not waited for again. */
  | { kind: "failed"; cause: Phrase; late: boolean };

export type Turn = TurnContent & {
  step: string;
  /** Null unless the turn speaks for a seat. */
  seat: string | null;
  round: number;
  /** The model that answered, or the last one that was asked. */
  model: Model;
};

/** The key of the step in which a seat speaks in a round. */
export function stepKey(round: number, seat: string): string {
  return `r${round}-${seat}`;
}
