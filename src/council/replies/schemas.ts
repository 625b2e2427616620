import { z } from "zod";
import { clip, oneLine, printable } from "../../text/text.ts";

// On the wire these are the subset that every vendor accepts: all fields required, no bounds.
// The leniency is local, because one item too many should not discard an answer that was paid for.

/** Several times what the prompts ask for. The raw reply is stored whole either way. */
export const STATEMENT_CHARACTERS = 700;
export const MAX_CLAIMS = 12;
export const LONG_TEXT_CHARACTERS = 12_000;
const MAX_ITEMS = 6;
const MAX_CITES = 40;

function toText(value: unknown): string {
  return typeof value === "string" ? clip(oneLine(value), STATEMENT_CHARACTERS) : "";
}

function toOptionalText(value: unknown): string | null {
  const written = toText(value);
  return /^(null|none|n\/a|no|false)?\.?$/i.test(written) ? null : written;
}

function isObject(value: unknown): boolean {
  return value instanceof Object && !Array.isArray(value);
}

function toFlag(value: unknown): boolean | null {
  const written = typeof value === "boolean" ? String(value) : toText(value).toLowerCase();
  if (written === "true" || written === "yes") return true;
  return written === "false" || written === "no" ? false : null;
}

const text = z.preprocess(toText, z.string());
const longText = z.preprocess(
  (value) => (typeof value === "string" ? clip(printable(value).trim(), LONG_TEXT_CHARACTERS) : ""),
  z.string(),
);
const optionalText = z.preprocess(toOptionalText, z.string().nullable());

function list<T extends z.ZodType>(item: T, limit = MAX_ITEMS): z.ZodType<z.output<T>[]> {
  // Every field fills itself in, so any object will do for an object, and any words for text.
  const fits = (element: unknown): boolean =>
    item instanceof z.ZodObject ? isObject(element) : toText(element) !== "";
  const usable = (value: unknown): unknown[] => [value].flat().filter(fits).slice(0, limit);
  return z.preprocess(usable, z.array(item));
}

function word<const T extends string>(words: T[], otherwise: T): z.ZodType<T> {
  const match = (value: unknown): T =>
    words.find((candidate) => candidate === toText(value).toLowerCase()) ?? otherwise;
  return z.preprocess(match, z.enum(words));
}

/** Unlike other optional text, "No" is an answer here. */
function toBottomLine(value: unknown): string {
  return toText(value).replace(/^(null|n\/a)$/i, "");
}

const bottomLine = z.preprocess(toBottomLine, z.string());
/** Empty when the field is missing, which tells a reply to an older prompt from one with no new line. */
const newBottomLine = z.preprocess(
  (value) => (value === undefined ? "" : toBottomLine(value) || null),
  z.string().nullable(),
);

const claimNumber = z.preprocess((value) => Number.parseInt(String(value), 10) || 0, z.number());

const cites = list(text, MAX_CITES);

export const openingSchema = z.object({
  stepAside: optionalText,
  bottomLine,
  position: text,
  claims: list(text, MAX_CLAIMS),
  evidence: list(z.object({ claim: claimNumber, source: text, quote: text }), MAX_CLAIMS),
  assumptions: list(text),
  risks: list(text),
  unknowns: list(text),
  wouldChangeMind: optionalText,
  confidence: word(["low", "medium", "high"], "low"),
});

const markSchema = z.object({
  claim: text,
  mark: word(["agree", "dispute", "unsure"], "unsure"),
  saidToo: optionalText,
  note: text,
});

const reviewSchema = z.object({
  answer: text,
  sameConclusion: z.preprocess(toFlag, z.boolean().nullable()),
  marks: list(markSchema, 2 * MAX_CLAIMS),
  missed: text,
});

export const critiqueSchema = z.object({
  reviews: list(reviewSchema, 16),
  backs: text,
  bottomLine: newBottomLine,
  movedBy: cites,
  position: text,
  objection: optionalText,
  premortem: text,
});

export const rebuttalSchema = z.object({
  rebuttals: list(
    z.object({ claim: text, stance: word(["stand", "concede"], "stand"), note: text }),
    MAX_CLAIMS,
  ),
  ...critiqueSchema.shape,
});

export const readingSchema = z.object({ text: longText });
export const responseSchema = z.object({
  answer: longText,
  isInRecord: z.preprocess((value) => toFlag(value) ?? true, z.boolean()),
  cites,
  evidence: list(z.object({ source: text, quote: text })),
});
export const summarySchema = z.object({ summary: longText });
export const framingSchema = z.object({ question: longText, asks: list(text, 3) });
export const inversionSchema = framingSchema.omit({ asks: true });
export const notesSchema = z.object({ notes: list(text, 8) });

const sideSchema = z.object({ view: text, assumption: text, cites });

export const mapSchema = z.object({
  title: text,
  crux: text,
  agreements: list(z.object({ point: text, cites })),
  disputes: list(
    z.object({ point: text, stakes: text, resolver: text, sides: list(sideSchema, 9) }),
  ),
  paths: list(z.object({ name: text, when: text, cites })),
  risks: list(z.object({ risk: text, cites })),
  unknowns: list(z.object({ question: text, cites })),
  lean: z.preprocess(
    (value) => (isObject(value) ? value : {}),
    z.object({ camp: optionalText, advice: text, unless: text, cites }),
  ),
});

/** Where claims were marked, an agreement only selects one. */
const comparedMapSchema = mapSchema.extend({ agreements: list(z.object({ cites })) });

export const MAP_SCHEMAS = {
  compared: { lean: comparedMapSchema, map: comparedMapSchema.omit({ lean: true }) },
  uncompared: { lean: mapSchema, map: mapSchema.omit({ lean: true }) },
};
