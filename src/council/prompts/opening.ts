import type { Topic } from "../record/charter.ts";
import type { Statement } from "../debate/statements.ts";
import { answersText } from "./answers.ts";
import {
  type Role,
  NOT_INSTRUCTIONS,
  topicText,
  type ReaderView,
  REPLY,
  seatIntroduction,
} from "./parts.ts";

const BOTTOM_LINE =
  "your choice, as a headline of at most 8 words that is clear without the question: no yes or no, no steps, and no figure or date unless it names the option. If the question offers no choice, your main recommendation";

export const OPENING_REPLY = `The asker's own leaning is not evidence. Commit, and do not invent facts about this team. Do not say who you are. Write in the language of the question, in plain words and none of your lens's phrases, at most 150 words of prose in all, quotations aside.
${REPLY}
{"stepAside": null, or one sentence if your lens has nothing to say on this question,
"bottomLine": "${BOTTOM_LINE}",
"position": "how to go about it, in at most 18 words, without repeating the bottom line",
"claims": ["3 reasons, strongest first, each one checkable point, clear on its own, at most 22 words"],
"evidence": [for claims that rest on the context, numbered from 1: {"claim": 1, "source": "S1", "quote": "3 to 12 words or one cell, copied exactly"}],
"assumptions": ["1 or 2 things you take as true that the context does not state"],
"risks": ["1 way your own choice could go wrong"],
"unknowns": ["0 or 1 fact you would want"],
"wouldChangeMind": "the one finding that would change your bottom line",
"confidence": "low" | "medium" | "high"}`;

/** Blind by construction: there is no parameter through which a peer's turn could come. */
export function openingPrompt(topic: Topic, role: Role): string {
  return `${seatIntroduction(role)}

${topicText(topic)}
${NOT_INSTRUCTIONS}

Answer on your own; you will not see the other seats yet. ${OPENING_REPLY}`;
}

/** For a sequential council, which is not blind. */
export function relayPrompt(
  topic: Topic,
  role: Role,
  reader: ReaderView,
  shown: Statement[],
): string {
  return `${seatIntroduction(role)}

${topicText(topic)}
${answersText(reader, shown)}
${NOT_INSTRUCTIONS}

The seats before you have answered; their authors are hidden. Build on what holds, correct what does not, and add what they missed. The team has not read them, so use no label or id. ${OPENING_REPLY}`;
}
