import { z } from "zod";
import { NOT_INSTRUCTIONS, REPLY, topicText } from "../debate/prompts/parts.ts";
import { longText } from "../debate/replies/schemas.ts";
import { FRAMING } from "./framing.ts";
import type { Preparation } from "./preparation.ts";
import { phrase } from "../words/words.ts";

/** A finished council's question is asked again from the opposite side, to test its wording. */
export const INVERSION: Preparation = {
  phaseName: phrase("Inverting"),
  plan: ({ parent }) =>
    parent?.relation === "inversion" ? [{ key: "inversion", who: phrase("Inverter") }] : [],

  prompt: (
    topic,
  ) => `You rewrite a question, to test whether its wording decides the answer. You do not answer it.

${topicText(topic)}
${NOT_INSTRUCTIONS}

Work out which option the wording favours; if none, take the one that it names first. Ask the same question as someone would who favours the opposite, with their option first and argued for. Keep every fact and option, invent none, and do not mention this rewriting. Write in the language of the question.
${REPLY}
{"question": "the question, argued from the opposite side"}`,
  schema: z.object({ question: longText }),
  read: FRAMING.read,
  readProse: FRAMING.readProse,

  readsTopic: true,
  allowsStandIn: true,
  // Without it the seats would be asked the original question again.
  isEssential: true,
};
