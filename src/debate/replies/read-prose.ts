import type { Token } from "marked";
import { clipProse, isProse } from "../../engine/raw-reply.ts";
import { splitAnswer, inlineTokens } from "../lines.ts";
import { MAX_REMARKS, STATEMENT_CHARACTERS } from "./schemas.ts";
import { clip, oneLine, splitSentences } from "../../text/text.ts";
import type { TurnContent } from "../../engine/record/turn.ts";

// What can be kept of a reply that is not JSON. Each reader returns null if that is nothing.

export function readProseOpening(reply: string): TurnContent | null {
  const position = isProse(reply) && firstSentence(reply);
  if (!position) return null;
  const unsaid = {
    assumptions: [],
    risks: [],
    unknowns: [],
    wouldChangeMind: null,
    confidence: null,
  };
  const opening = { position, ...splitAnswer(reply), ...unsaid, unstructured: true };
  return { kind: "opening", opening };
}

/** Code cannot read marks or a move out of prose, so the seat keeps its position. */
export function readProseCritique(reply: string, critic: string): TurnContent | null {
  const remarks = proseSentences(reply).slice(0, MAX_REMARKS);
  if (remarks.length === 0) return null;
  const unsaid = { reviews: [], rebuttals: [], movedBy: [], objection: null };
  return { kind: "critique", critique: { ...unsaid, backs: critic, unclear: false, remarks } };
}

export function readProseRuling(reply: string): TurnContent | null {
  const [crux, ...remarks] = proseSentences(reply);
  if (!crux) return null;
  const unsaid = { agreements: [], disputes: [], paths: [], risks: [], unknowns: [], lean: null };
  return { kind: "ruling", title: "", best: null, add: [], map: { ...unsaid, crux, remarks } };
}

export function readProseNotes(reply: string): TurnContent | null {
  const notes = proseSentences(reply).slice(0, MAX_REMARKS);
  return notes.length > 0 ? { kind: "notes", notes } : null;
}

export function readProseResponse(reply: string): TurnContent | null {
  const response = { text: clipProse(reply), isInRecord: true, cites: [], evidence: [] };
  return isProse(reply) ? { kind: "response", response } : null;
}

/** Stands in for the bottom line of an answer that gave none. Empty if it has no sentence. */
export function firstSentence(answer: string): string {
  return sentencesSaid(answer)[0] ?? "";
}

function proseSentences(reply: string): string[] {
  return isProse(reply) ? sentencesSaid(reply) : [];
}

/** A sentence that ends in a colon only introduces one. */
function sentencesSaid(markdown: string): string[] {
  return sentencesIn(markdown)
    .filter((sentence) => /\p{L}/u.test(sentence) && !/[:：]$/.test(sentence))
    .map((sentence) => clip(sentence, STATEMENT_CHARACTERS));
}

/** The sentences of a Markdown reply, without its headings, tables and code. */
function sentencesIn(reply: string): string[] {
  return splitAnswer(reply)
    .lines.filter(({ kind }) => kind !== "heading" && kind !== "code")
    .flatMap(({ text }) => splitSentences(oneLine(inlineTokens(text).map(tokenText).join(""))));
}

function tokenText(token: Token): string {
  const children = "tokens" in token ? (token.tokens ?? []) : [];
  if (children.length > 0) return children.map(tokenText).join("");
  return "text" in token ? String(token.text) : " ";
}
