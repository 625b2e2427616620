import { isRefusal, sentencesIn } from "./extract.ts";
import { MAX_CLAIMS, PASSAGE_CHARACTERS, STATEMENT_CHARACTERS } from "./schemas.ts";
import { clip, printable } from "../../text/text.ts";
import type { Content } from "../record/turn.ts";

// What can be kept of a reply that is not JSON. Each reader returns null if that is nothing.

export function proseOpening(reply: string): Content | null {
  const [position, ...claims] = statementsIn(reply);
  if (!position) return null;
  const unsaid = {
    assumptions: [],
    risks: [],
    unknowns: [],
    wouldChangeMind: null,
    confidence: null,
  };
  const opening = { position, claims: claims.slice(0, MAX_CLAIMS), ...unsaid, unstructured: true };
  return { kind: "opening", opening };
}

/** Code cannot read marks or a move out of prose, so the seat keeps its position. */
export function proseCritique(reply: string, critic: string): Content | null {
  const remarks = statementsIn(reply).slice(0, MAX_CLAIMS);
  if (remarks.length === 0) return null;
  const unsaid = {
    reviews: [],
    rebuttals: [],
    movedBy: [],
    position: "",
    objection: null,
    premortem: "",
  };
  return { kind: "critique", critique: { ...unsaid, backs: critic, unclear: false, remarks } };
}

export function proseMap(reply: string): Content | null {
  const [crux, ...remarks] = statementsIn(reply);
  if (!crux) return null;
  const unsaid = { agreements: [], disputes: [], paths: [], risks: [], unknowns: [], lean: null };
  return { kind: "map", map: { ...unsaid, crux, remarks } };
}

export function proseNotes(reply: string): Content | null {
  const notes = statementsIn(reply).slice(0, MAX_CLAIMS);
  return notes.length > 0 ? { kind: "notes", notes } : null;
}

export function proseSummary(reply: string): Content | null {
  return isProse(reply) ? { kind: "summary", summary: passageOf(reply) } : null;
}

export function proseFraming(reply: string): Content | null {
  return isProse(reply) && reply.includes("?")
    ? { kind: "framing", question: passageOf(reply), asks: [] }
    : null;
}

/** JSON of the wrong shape is not prose. */
function isProse(reply: string): boolean {
  return /\p{L}/u.test(reply) && !/^(```\w*\s*)?[{[]/.test(reply) && !isRefusal(reply);
}

/** A sentence that ends in a colon only introduces one. */
function statementsIn(reply: string): string[] {
  return (isProse(reply) ? sentencesIn(reply) : [])
    .filter((sentence) => /\p{L}/u.test(sentence) && !sentence.endsWith(":"))
    .map((sentence) => clip(sentence, STATEMENT_CHARACTERS));
}

function passageOf(reply: string): string {
  return clip(printable(reply), PASSAGE_CHARACTERS);
}
