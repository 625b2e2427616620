import { z } from "zod";
import { LONG_TEXT_CHARACTERS } from "../../engine/record/turn.ts";
import { clip, oneLine, printable } from "../../text/text.ts";

// On the wire these are the subset that every vendor accepts: all fields required, no bounds.
// The leniency is local, because one item too many should not discard an answer that was paid for.

/** The limit on a statement is several times what the prompts ask for. The raw reply is stored whole either way. */
export const STATEMENT_CHARACTERS = 700;
export const MAX_REMARKS = 12;
const MAX_ITEMS = 6;
const MAX_CITES = 40;
const MAX_QUOTES = 24;
const MAX_ADDITIONS = 3;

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
export const longText = z.preprocess(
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

export function textList(limit: number): z.ZodType<string[]> {
  return list(text, limit);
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
const newBottomLine = z.preprocess((value) => toBottomLine(value) || null, z.string().nullable());
/** An answer is never clipped. Small models send one as a list of paragraphs. */
const answerText = z.preprocess(
  (value) =>
    [value]
      .flat()
      .filter((it) => typeof it === "string")
      .join("\n\n")
      .trim(),
  z.string(),
);
/** Lines as a critic names them: `A3`, a bare `3`, or a list of either. */
const lineIds = z.preprocess(
  (value) =>
    [value]
      .flat()
      .map((it) => (typeof it === "number" ? String(it) : toText(it)))
      .join(" "),
  z.string(),
);
const cites = list(text, MAX_CITES);
const quotes = list(z.object({ source: text, quote: text }), MAX_QUOTES);

/** The answer is first, so that a model has worked it out before it writes the bottom line. */
export const openingSchema = z.object({
  answer: answerText,
  bottomLine,
  evidence: quotes,
  assumptions: list(text),
  risks: list(text),
  unknowns: list(text),
  wouldChangeMind: optionalText,
  confidence: word(["low", "medium", "high"], "low"),
  stepAside: optionalText,
});

const reviewSchema = z.object({
  answer: text,
  sameConclusion: z.preprocess(toFlag, z.boolean().nullable()),
  right: z.preprocess((value) => [lineIds.parse(value)], z.array(z.string())),
  wrong: z.preprocess(
    // A bare id still disputes its line.
    (value) => [value].flat().map((it: unknown) => (it && !isObject(it) ? { line: it } : it)),
    list(z.object({ line: lineIds, why: text }), Infinity),
  ),
  missed: list(text, MAX_ADDITIONS),
});

export const critiqueSchema = z.object({
  reviews: list(reviewSchema, 16),
  backs: text,
  objection: optionalText,
  answer: z.preprocess((value) => answerText.parse(value) || null, z.string().nullable()),
  bottomLine: newBottomLine,
});

export const rebuttalSchema = z.object({
  rebuttals: list(
    z.object({ line: lineIds, stance: word(["stand", "concede"], "stand"), note: text }),
    Infinity,
  ),
  ...critiqueSchema.shape,
});

export const responseSchema = z.object({
  answer: longText,
  isInRecord: z.preprocess((value) => toFlag(value) ?? true, z.boolean()),
  cites,
  evidence: quotes,
});
export const notesSchema = z.object({ notes: list(text, 8) });

const sideSchema = z.object({ view: text, assumption: text, cites });

/** With one camp the referee only picks, so that the card does not wait for a map. */
export const pickSchema = z.object({ best: text, add: cites, title: text });

export const mapSchema = z.object({
  title: text,
  crux: text,
  agreements: list(z.object({ point: text, cites })),
  disputes: list(
    z.object({ point: text, stakes: text, resolver: text, sides: list(sideSchema, 9) }),
  ),
  paths: list(z.object({ name: text, when: text, camp: optionalText, cites })),
  risks: list(z.object({ risk: text, cites })),
  unknowns: list(z.object({ question: text, cites })),
  lean: z.preprocess(
    (value) => (isObject(value) ? value : {}),
    z.object({ camp: optionalText, advice: text, unless: text, cites }),
  ),
  best: text,
  add: cites,
});

/** Where lines were marked, an agreement only selects one. */
const comparedMapSchema = mapSchema.extend({ agreements: list(z.object({ cites })) });

export const MAP_SCHEMAS = {
  compared: { lean: comparedMapSchema, map: comparedMapSchema.omit({ lean: true }) },
  uncompared: { lean: mapSchema, map: mapSchema.omit({ lean: true }) },
};
