import { z } from "zod";
import { NOT_INSTRUCTIONS, REPLY, topicText } from "../debate/prompts/parts.ts";
import { longText } from "../debate/replies/schemas.ts";
import { clipProse, firstMatch, isProse } from "../engine/raw-reply.ts";
import { LONG_TEXT_CHARACTERS } from "../engine/record/turn.ts";
import type { Preparation } from "./preparation.ts";
import { phrase } from "../words/words.ts";

const schema = z.object({ summary: longText });

/** The seats read a summary in place of a context that is too long for them. */
export const SUMMARY: Preparation = {
  phaseName: phrase("Summary"),
  plan: ({ summaryWords }) =>
    summaryWords === null ? [] : [{ key: "summary", who: phrase("Summariser") }],

  prompt: (
    topic,
    { summaryWords },
  ) => `You summarise a team's material for a council, which will read nothing else.

${topicText(topic)}
${NOT_INSTRUCTIONS}

Keep every figure, date, constraint, team rule and option that bears on the question, and each view with the label of the person who holds it, a lone view above all. Keep the sources' own words for figures, each followed by its number, such as [S2]. Add nothing, and do not answer the question. Write in the language of the material.
${REPLY}
{"summary": "at most ${summaryWords} words"}`,
  schema,
  read(reply) {
    const parsed = firstMatch(reply, schema, (it) => it.summary);
    return parsed && { kind: "summary", ...parsed };
  },
  readProse: (reply) => (isProse(reply) ? { kind: "summary", summary: clipProse(reply) } : null),

  readsTopic: true,
  contextBytesAfter: (bytes, { summaryWords }) =>
    summaryWords === null ? bytes : LONG_TEXT_CHARACTERS,
  allowsStandIn: true,
  isEssential: true,
};
