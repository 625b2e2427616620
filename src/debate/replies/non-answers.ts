import type { Topic } from "../../engine/record/charter.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";
import { isBriefProse } from "../../engine/raw-reply.ts";
import { keywordStems } from "../../text/keywords.ts";
import { lengthInLetters } from "../../text/scripts.ts";

/** Shorter words are mostly grammar, which any two sentences of a language may share. */
const LEAST_LETTERS = 3;

/**
 * A line or two that touch nothing that was asked. That is the shape of a refusal in any language,
 * and an answer of that shape has nothing in it for a critic to check.
 */
export function isBesideTheQuestion(reply: string, { question, context }: Topic): boolean {
  if (!isBriefProse(reply) || reply.includes("\n")) return false;
  const asked = subjectStems(question === NO_QUESTION ? "" : question);
  return subjectStems(reply).isDisjointFrom(
    asked.size > 1 ? asked : subjectStems(context).union(asked),
  );
}

function subjectStems(text: string): Set<string> {
  return new Set([...keywordStems(text)].filter((it) => lengthInLetters(it) >= LEAST_LETTERS));
}
