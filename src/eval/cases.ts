import { join } from "node:path";
import { z } from "zod";
import { readText } from "../config/files.ts";
import { areValidChoices, CHOICES_RULE } from "../debate/replies/given-choices.ts";
import { UsageError } from "../lib/errors.ts";
import { packageRoot } from "../lib/package.ts";
import { printable } from "../text/text.ts";
import { mentionsAny } from "./mentions.ts";

export const SHIPPED_CASES = join(packageRoot, "cases", "model-written.jsonl");

const words = z.string().trim().min(1);
const caseId = z.union(
  [words.max(60).transform(printable), z.number().transform(String)],
  "give a short name",
);
const item = z.strictObject({
  what: words,
  /** Any one of these shows that it was found. Without them, a model judges. */
  says: z
    .array(z.union([z.number().nonnegative(), words]))
    .min(1)
    .optional(),
});
const evalCase = z.strictObject({
  id: caseId,
  twinOf: caseId.optional(),
  question: words,
  context: z.string().default(""),
  choices: z.array(words).refine(areValidChoices, `give ${CHOICES_RULE}`).optional(),
  correct: words.optional(),
  /** A case with none is clean. */
  items: z.array(item).default([]),
  writtenBy: z.string().optional(),
});

export type EvalCase = z.infer<typeof evalCase>;

export function readCases(path: string): EvalCase[] {
  const lines = readText(path)
    .split("\n")
    .flatMap((line, index) => {
      const where = `${path}:${index + 1}`;
      return line.trim() ? { where, read: readCase(line.trim(), where) } : [];
    });
  const cases = lines.map(({ read }) => read);
  if (cases.length === 0) throw badCase(path, "it has no cases");
  for (const { where, read } of lines) {
    const problem = problemWith(read, cases);
    if (problem) throw badCase(where, problem);
  }
  return cases;
}

export function caseText({ question, context, choices = [] }: EvalCase): string {
  return [question, context, ...choices].join("\n");
}

function readCase(line: string, where: string): EvalCase {
  try {
    return evalCase.parse(JSON.parse(line));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw badCase(where, issue ? [...issue.path, issue.message].join(": ") : "it is not JSON");
  }
}

function problemWith(it: EvalCase, cases: EvalCase[]): string | null {
  const { id, twinOf, choices, correct, items } = it;
  if (cases.find((other) => other.id === id) !== it) return `an earlier case has the id ${id}`;
  if (twinOf && !cases.some((other) => other.id === twinOf && !other.twinOf))
    return "twinOf must be the id of a case that has no twinOf itself";
  if ((choices || correct) && !choices?.includes(correct ?? ""))
    return "correct must be one of the choices";
  if (!choices && items.length === 0) return "it needs items, or choices and the correct one";
  const echoed = items.findIndex(({ says = [] }) => mentionsAny(caseText(it), says));
  return echoed < 0
    ? null
    : `what item ${echoed + 1} says is in the case's own text, so repeating the text would score`;
}

function badCase(where: string, problem: string): UsageError {
  return new UsageError(`${where}: ${problem}. Write one case a line, as docs/quality.md shows.`);
}
