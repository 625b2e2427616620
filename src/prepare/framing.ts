import { z } from "zod";
import { NOT_INSTRUCTIONS, REPLY, topicText } from "../debate/prompts/parts.ts";
import { longText, textList } from "../debate/replies/schemas.ts";
import { flowRules } from "../engine/flows.ts";
import { clipProse, firstMatch, isProse } from "../engine/raw-reply.ts";
import type { Preparation } from "./preparation.ts";
import { phrase } from "../words/words.ts";

const MAX_ASKS = 3;
const schema = z.object({ question: longText, asks: textList(MAX_ASKS) });

/** A coordinator restates the question neutrally, and asks the team for missing facts. */
export const FRAMING: Preparation = {
  phaseName: phrase("Framing"),
  plan: ({ flow }) =>
    flowRules(flow).isSteered ? [{ key: "framing", who: phrase("Coordinator") }] : [],

  prompt: (
    topic,
  ) => `You are the coordinator of a council that advises a team. You prepare the question, and do not answer it.

${topicText(topic)}
${NOT_INSTRUCTIONS}

The council will see your wording in place of the asker's. Keep every fact and option, and take out whatever shows which answer the asker hopes for. Write in the language of the question.
${REPLY}
{"question": "the question, restated neutrally",
 "asks": [0 to 3 short questions for the team, each about a fact that is missing and could change the answer]}`,
  schema,
  read(reply) {
    const parsed = firstMatch(reply, schema, (it) => it.question);
    return parsed && { kind: "framing", ...parsed };
  },
  readProse: (reply) =>
    isProse(reply) && /[?？؟]/.test(reply)
      ? { kind: "framing", question: clipProse(reply), asks: [] }
      : null,

  readsTopic: true,
  allowsStandIn: true,
  isEssential: false,
};
