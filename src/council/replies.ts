import type { z } from "zod";
import type { Debate } from "./debate.ts";
import { isRefusal, jsonIn, sentencesIn } from "./extract.ts";
import { type Labels, resolver, seatLabelled } from "./labels.ts";
import {
  critiqueSchema,
  mapSchema,
  MAX_CLAIMS,
  openingSchema,
  STATEMENT_CHARACTERS,
} from "./schemas.ts";
import { type Statement, statementsOf } from "./statements.ts";
import { clip } from "./text.ts";
import type { Cited, Content, Mark, Review } from "./turn.ts";

// Each reader returns null for a reply that does not parse.

export function readOpening(reply: string): Content | null {
  const parsed = firstMatch(reply, openingSchema, (it) => it.stepAside ?? it.position);
  if (!parsed) return null;
  const { stepAside, ...opening } = parsed;
  if (stepAside) return { kind: "aside", reason: stepAside };
  return { kind: "opening", opening: { ...opening, unstructured: false } };
}

export function readProseOpening(reply: string): Content | null {
  // JSON of the wrong shape is not prose, and a sentence that ends in a colon only introduces one.
  if (/^[{[]/.test(reply) || isRefusal(reply)) return null;
  const [position, ...claims] = sentencesIn(reply)
    .filter((sentence) => /\p{L}/u.test(sentence) && !sentence.endsWith(":"))
    .map((sentence) => clip(sentence, STATEMENT_CHARACTERS));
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

export function readCritique(
  reply: string,
  critic: string,
  debate: Debate,
  labels: Labels,
): Content | null {
  const parsed = firstMatch(reply, critiqueSchema, (it) => it.position);
  if (!parsed) return null;
  const claims = statementsOf(debate).filter(({ kind }) => kind === "claim");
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
  const movedBy = idsOf(parsed.movedBy.flatMap(resolve).filter(({ seat }) => seat !== critic));
  return {
    kind: "critique",
    critique: { ...parsed, reviews: [...reviews.values()], backs, unclear, movedBy },
  };
}

export function readMap(reply: string, debate: Debate, labels: Labels): Content | null {
  const parsed = firstMatch(reply, mapSchema, (it) => it.crux);
  if (!parsed) return null;
  const resolve = resolver(labels, statementsOf(debate));
  const cited = <T extends Cited>(point: T): T => ({
    ...point,
    cites: idsOf(point.cites.flatMap(resolve)),
  });
  const map = {
    crux: parsed.crux,
    agreements: parsed.agreements.map(cited),
    disputes: parsed.disputes.map((dispute) => ({ ...dispute, sides: dispute.sides.map(cited) })),
    paths: parsed.paths.map(cited),
    risks: parsed.risks.map(cited),
    unknowns: parsed.unknowns.map(cited),
    lean: cited({ ...parsed.lean, camp: parsed.lean.camp?.toUpperCase() ?? null }),
  };
  const { agreements, disputes, paths, risks, unknowns, lean } = map;
  const points = [agreements, ...disputes.map(({ sides }) => sides), paths, risks, unknowns, lean];
  return points.flat().some(({ cites }) => cites.length > 0) ? { kind: "map", map } : null;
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
