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

export const OPENING_REPLY = `Commit to a position, and do not invent facts about this team. Do not say who you are. Write in the language of the question, without your lens's jargon, at most 220 words in all.
${REPLY}
{"stepAside": null, or one sentence if your lens has nothing to say on this question,
 "position": "your answer in one sentence of at most 25 words",
 "claims": ["3 to 5 statements that carry your position, each a single checkable point, clear on its own and at most 30 words"],
 "assumptions": ["1 to 3 things you take as true that the context does not state"],
 "risks": ["1 or 2 ways your own position could go wrong"],
 "unknowns": ["0 to 2 facts you would want"],
 "wouldChangeMind": "the one finding that would move you",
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
