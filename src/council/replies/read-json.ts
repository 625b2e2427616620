import type { z } from "zod";
import type { Debate } from "../debate/debate.ts";
import { type Statement, statementsOf } from "../debate/statements.ts";
import { type Labels, resolver, seatLabelled } from "../prompts/labels.ts";
import type { NumberedSource } from "../record/source.ts";
import type { Cited, Evidence, Mark, Review, TurnContent } from "../record/turn.ts";
import { checkedQuote } from "./evidence.ts";
import { jsonIn } from "./extract.ts";
import {
  framingSchema,
  mapSchema,
  notesSchema,
  openingSchema,
  readingSchema,
  rebuttalSchema,
  responseSchema,
  summarySchema,
} from "./schemas.ts";

// Each reader returns null for a reply that does not parse.

export function readOpening(reply: string, sources: NumberedSource[]): TurnContent | null {
  const parsed = firstMatch(
    reply,
    openingSchema,
    (it) => it.stepAside ?? (it.bottomLine || it.position),
  );
  if (!parsed) return null;
  const { stepAside, bottomLine, ...opening } = parsed;
  if (stepAside) return { kind: "aside", reason: stepAside };
  const evidence = checkedEvidence(opening, sources);
  return {
    kind: "opening",
    opening: { ...(bottomLine && { bottomLine }), ...opening, evidence, unstructured: false },
  };
}

/** Less any quotation that is empty, or is for a claim that the seat did not make. */
function checkedEvidence(
  { claims, evidence }: Pick<z.infer<typeof openingSchema>, "claims" | "evidence">,
  sources: NumberedSource[],
): Evidence[] {
  return evidence
    .filter(({ claim, quote }) => quote && claims[claim - 1])
    .map((it) => ({ claim: it.claim, ...checkedQuote(it, sources) }));
}

export function readCritique(
  reply: string,
  critic: string,
  shown: Statement[],
  labels: Labels,
): TurnContent | null {
  const parsed = firstMatch(reply, rebuttalSchema, (it) => it.bottomLine || it.position);
  if (!parsed) return null;
  const claims = shown.filter(({ kind }) => kind === "claim");
  const resolve = resolver(labels, claims);
  const claimBy = (seat: string, written: string | null): string | undefined =>
    resolve(written ?? "").find((claim) => claim.seat === seat)?.id;

  const reviews = new Map<string, Review>();
  for (const { answer, sameConclusion, missed, ...review } of parsed.reviews) {
    const seat = seatLabelled(labels, answer);
    if (!seat || seat === critic) continue;
    const marks = new Map<string, Mark>();
    for (const mark of review.marks) {
      const claim = claimBy(seat, mark.claim);
      if (claim)
        marks.set(claim, { ...mark, claim, saidToo: claimBy(critic, mark.saidToo) ?? null });
    }
    reviews.set(seat, { seat, sameConclusion, marks: [...marks.values()], missed });
  }

  // What cannot be read as backing anyone stands alone: doubt keeps a position visible.
  const backs = /^mine\W*$/i.test(parsed.backs)
    ? critic
    : (seatLabelled(labels, parsed.backs) ?? null);
  const unclear = backs === null && !/^new\b/i.test(parsed.backs);
  const bottomLine = parsed.bottomLine === "" ? undefined : parsed.bottomLine;
  const rebuttals = parsed.rebuttals.flatMap((rebuttal) => {
    const claim = claimBy(critic, rebuttal.claim);
    return claim ? [{ ...rebuttal, claim }] : [];
  });
  // A claim of its own can move it only by being given up.
  const conceded = rebuttals.filter(({ stance }) => stance === "concede").map(({ claim }) => claim);
  const movedBy = idsOf(
    parsed.movedBy
      .flatMap(resolve)
      .filter(({ id, seat }) => seat !== critic || conceded.includes(id)),
  );
  return {
    kind: "critique",
    critique: {
      ...parsed,
      bottomLine,
      reviews: [...reviews.values()],
      rebuttals,
      backs,
      unclear,
      movedBy,
    },
  };
}

export function readMap(
  reply: string,
  debate: Debate,
  labels: Labels,
  mayLean: boolean,
): TurnContent | null {
  const parsed = firstMatch(reply, mapSchema, (it) => it.crux);
  if (!parsed) return null;
  const resolve = resolver(labels, statementsOf(debate));
  const cited = <T extends Cited>(point: T): T => ({
    ...point,
    cites: idsOf(point.cites.flatMap(resolve)),
  });
  const map = {
    title: parsed.title,
    crux: parsed.crux,
    agreements: parsed.agreements.map(cited),
    disputes: parsed.disputes.map((dispute) => ({ ...dispute, sides: dispute.sides.map(cited) })),
    paths: parsed.paths.map(cited),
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
  return points.flat().some(({ cites }) => cites.length > 0) ? { kind: "map", map } : null;
}

export function readReading(reply: string): TurnContent | null {
  const parsed = firstMatch(reply, readingSchema, (it) => it.text);
  return parsed && { kind: "reading", ...parsed };
}

export function readResponse(
  reply: string,
  shown: Statement[],
  sources: NumberedSource[],
): TurnContent | null {
  const parsed = firstMatch(reply, responseSchema, (it) => it.answer);
  if (!parsed) return null;
  const cites = idsOf(
    parsed.cites.flatMap((id) => shown.find((it) => it.id === id.toLowerCase()) ?? []),
  );
  const evidence = parsed.evidence
    .filter(({ quote }) => quote)
    .map((it) => checkedQuote(it, sources));
  return {
    kind: "response",
    response: { text: parsed.answer, isInRecord: parsed.isInRecord, cites, evidence },
  };
}

export function readSummary(reply: string): TurnContent | null {
  const parsed = firstMatch(reply, summarySchema, (it) => it.summary);
  return parsed && { kind: "summary", ...parsed };
}

export function readFraming(reply: string): TurnContent | null {
  const parsed = firstMatch(reply, framingSchema, (it) => it.question);
  return parsed && { kind: "framing", ...parsed };
}

export function readNotes(reply: string): TurnContent | null {
  const parsed = firstMatch(reply, notesSchema, (it) => it.notes.join(""));
  return parsed && { kind: "notes", ...parsed };
}

/** The schemas fill in what is missing, so `essential` tells a reply from any other object. */
function firstMatch<T>(
  reply: string,
  schema: z.ZodType<T>,
  essential: (parsed: T) => string,
): T | null {
  for (const value of jsonIn(reply)) {
    const { data } = schema.safeParse(value);
    if (data && essential(data)) return data;
  }
  return null;
}

function idsOf(statements: Statement[]): string[] {
  return [...new Set(statements.map(({ id }) => id))];
}
