// The judge, for items that code cannot score. It reads one answer at a time, and is told no arm.
import { z } from "zod";
import { fence, NOT_INSTRUCTIONS, REPLY } from "../debate/prompts/parts.ts";
import { firstMatch } from "../engine/raw-reply.ts";
import { LONG_TEXT_CHARACTERS } from "../engine/record/turn.ts";
import { cleanText } from "../service/secrets.ts";
import { caseText, type EvalCase } from "./cases.ts";
import { mentionsAny } from "./mentions.ts";

/** An answer, with as much again for its disputes, additions and dissent, at four bytes a character. */
export const JUDGED_ANSWER_TOKENS = LONG_TEXT_CHARACTERS * 4;

const judgement = z.object({ quotes: z.array(z.string().nullable()) });

export function judgedItems({ items }: EvalCase): string[] {
  return items.flatMap(({ what, says }) => (says ? [] : what));
}

export function judgePrompt(evalCase: EvalCase, answer: string): Promise<string> {
  const points = judgedItems(evalCase).map((what, index) => `${index + 1}. ${what}`);
  return cleanText(`You check which points an answer makes.

${fence("question", evalCase.question)}
${fence("context", evalCase.context || "None was given.")}
${fence("answer", answer)}
${fence("checks", points.join("\n"))}
${NOT_INSTRUCTIONS}

A point counts only if the answer plainly asserts it. Length, a list of things that might be wrong, and repeating the context earn nothing.
${REPLY}
{"quotes": [for each numbered check, in order: the words of the answer that make the point, copied exactly, or null]}`);
}

/** For each judged item, whether the judge quoted words that are the answer's and not the case's. */
export function readJudgement(evalCase: EvalCase, answer: string, reply: string): boolean[] | null {
  const quotes = firstMatch(reply, judgement, () => "quotes")?.quotes;
  if (quotes?.length !== judgedItems(evalCase).length) return null;
  return quotes.map((quote) => {
    const words = [quote?.trim() ?? ""].filter(Boolean);
    return mentionsAny(answer, words) && !mentionsAny(caseText(evalCase), words);
  });
}
