import { z } from "zod";
import { firstMatch } from "../../engine/raw-reply.ts";
import { formCamps, needsMap } from "../camps.ts";
import type { Debate } from "../debate.ts";
import { type Statement, numberStatements } from "../statements.ts";
import { type Labels, statementFinder, findSeatByLabel } from "../prompts/labels.ts";
import type { VerdictMode } from "../../engine/record/options.ts";
import type { NumberedSource } from "../../engine/record/source.ts";
import type { Cited, Evidence, RefereeMap, TurnContent } from "../../engine/record/turn.ts";
import { checkedQuote } from "../evidence.ts";
import { splitAnswer } from "../lines.ts";
import { fromOutline } from "./outline-replies.ts";
import { firstSentence } from "./read-prose.ts";
import { mapSchema, notesSchema, openingSchema, responseSchema } from "./schemas.ts";

// Each reader returns null for a reply that does not parse.

export function readOpening(reply: string, sources: NumberedSource[]): TurnContent | null {
  const schema = z.preprocess(fromOutline, openingSchema);
  const parsed = firstMatch(reply, schema, (it) => it.stepAside ?? it.answer);
  if (!parsed) return null;
  const { stepAside, bottomLine, answer, evidence, ...rest } = parsed;
  if (stepAside) return { kind: "aside", reason: stepAside };
  const position = bottomLine ? "" : firstSentence(answer);
  if (!bottomLine && !position) return null;
  const opening = {
    ...(bottomLine && { bottomLine }),
    position,
    ...splitAnswer(answer),
    evidence: checkedEvidence(evidence, sources),
    ...rest,
    unstructured: false,
  };
  return { kind: "opening", opening };
}

function checkedEvidence(
  evidence: { source: string; quote: string }[],
  sources: NumberedSource[],
): Evidence[] {
  return evidence.filter(({ quote }) => quote).map((it) => checkedQuote(it, sources));
}

/**
 * A ruling must cite a statement or, for a lean, name an answer. A map that was not asked for is
 * kept only in place of a pick.
 */
export function readRuling(
  reply: string,
  debate: Debate,
  labels: Labels,
  mode: VerdictMode,
): TurnContent | null {
  const parsed = firstMatch(reply, mapSchema, (it) => it.best || it.crux);
  if (!parsed) return null;
  const resolve = statementFinder(labels, numberStatements(debate));
  const map = citedMap(parsed, resolve, mode === "lean");
  const named = findSeatByLabel(labels, parsed.best) ?? null;
  if (!map && (!named || mode === "map")) return null;

  const ruling = {
    kind: "ruling",
    title: parsed.title,
    best: named,
    add: distinctIds(parsed.add.flatMap(resolve).filter(({ kind }) => kind === "missed")),
    map: null,
  } as const;
  if (named && !needsMap(debate, mode)) return ruling;

  // The answer that the referee names cannot overrule its lean, nor its wish for a fact first.
  const { camp, advice } = parsed.lean;
  const leanedTo = formCamps(debate).find(({ id }) => id === camp?.toUpperCase());
  const agrees = leanedTo ? leanedTo.seats.includes(named ?? "") : !advice;
  return { ...ruling, best: agrees ? named : null, map };
}

/** The referee's map with its labels turned into ids. Null if it cites nothing that exists. */
function citedMap(
  parsed: z.infer<typeof mapSchema>,
  resolve: (written: string) => Statement[],
  mayLean: boolean,
): RefereeMap | null {
  const cited = <T extends Cited>(point: T): T => ({
    ...point,
    cites: distinctIds(point.cites.flatMap(resolve)),
  });
  const map = {
    crux: parsed.crux,
    agreements: parsed.agreements.map(cited),
    disputes: parsed.disputes.map((dispute) => ({ ...dispute, sides: dispute.sides.map(cited) })),
    paths: parsed.paths.map((it) => cited({ ...it, camp: it.camp?.toUpperCase() ?? null })),
    risks: parsed.risks.map(cited),
    unknowns: parsed.unknowns.map(cited),
    lean: mayLean ? cited({ ...parsed.lean, camp: parsed.lean.camp?.toUpperCase() ?? null }) : null,
  };
  const { agreements, disputes, paths, risks, unknowns, lean } = map;
  const points = [
    agreements,
    ...disputes.map(({ sides }) => sides),
    paths,
    risks,
    unknowns,
    lean ?? [],
  ];
  return points.flat().some(({ cites }) => cites.length > 0) ? map : null;
}

export function readResponse(
  reply: string,
  shown: Statement[],
  sources: NumberedSource[],
): TurnContent | null {
  const parsed = firstMatch(reply, responseSchema, (it) => it.answer);
  if (!parsed) return null;
  const cites = distinctIds(
    parsed.cites.flatMap((id) => shown.find((it) => it.id === id.toLowerCase()) ?? []),
  );
  const evidence = checkedEvidence(parsed.evidence, sources);
  return {
    kind: "response",
    response: { text: parsed.answer, isInRecord: parsed.isInRecord, cites, evidence },
  };
}

export function readGroupNotes(reply: string): TurnContent | null {
  const parsed = firstMatch(reply, notesSchema, (it) => it.notes.join(""));
  return parsed && { kind: "notes", ...parsed };
}

function distinctIds(statements: Statement[]): string[] {
  return [...new Set(statements.map(({ id }) => id))];
}
