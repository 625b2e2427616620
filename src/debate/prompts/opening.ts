import type { Statement } from "../statements.ts";
import { answersText } from "./answers.ts";
import {
  type DatedTopic,
  type SeatRole,
  NOT_INSTRUCTIONS,
  topicText,
  type ReaderView,
  REPLY,
  seatIntroduction,
} from "./parts.ts";

export const BOTTOM_LINE =
  "your answer, as a headline of at most 10 words that is clear without the question. If the question offers no choice, the main finding or the first thing to do";

export const OPENING_REPLY = `Answer the team in its chat, as its sharpest colleague would, in the language of the question. Your lens is where you look hardest, not a voice to put on. The asker's own leaning is not evidence. Check the figures and dates yourself. Do not invent facts about this team, and do not say who you are.
Write as if yours were the only answer, for someone who is busy: everything that would change what they do, in as few words as that takes. Put the gravest first, and each fix beside its problem. Use short paragraphs, a list for figures or steps, and bold for what must not be missed. Answer what people asked or got wrong, and leave out what they could work out themselves. End with who does what by when, without going over it all again. Draft a message or code only if it was asked for, or if the exact words are the hard part. If it is a close call, say so, and say what would tip it. Call people by their labels, exactly as written, with any honorific that the language expects. Keep source numbers out of your reply, except that after a point which the reader would want to look up in a long file or a web page you may put its number, such as [S3], if you quote it under "evidence".
${REPLY}
{"answer": "your reply, in Markdown with no headings or tables. It goes under the bottom line, so do not repeat that",
"bottomLine": "${BOTTOM_LINE}",
"evidence": [up to 2 passages that your answer rests on most, and one for each source number in it: {"source": "S1", "quote": "3 to 8 words, copied exactly"}],
"assumptions": [0 or 1, in at most 10 words],
"risks": [0 or 1 way your own advice could go wrong, in at most 10 words],
"unknowns": [0 or 1, in at most 10 words],
"wouldChangeMind": "the one finding that would change your bottom line, in at most 15 words",
"confidence": "low" | "medium" | "high",
"stepAside": null, or one sentence if your lens has nothing to say on this question}`;

/** Blind by construction: there is no parameter through which a peer's turn could come. */
export function openingPrompt(topic: DatedTopic, role: SeatRole): string {
  return `${seatIntroduction(role)}

${topicText(topic)}
${NOT_INSTRUCTIONS}

You will not see the other seats yet. ${OPENING_REPLY}`;
}

/** For a sequential council, which is not blind. */
export function sequentialPrompt(
  topic: DatedTopic,
  role: SeatRole,
  reader: ReaderView,
  shown: Statement[],
): string {
  return `${seatIntroduction(role)}

${topicText(topic)}
${answersText(reader, shown)}
${NOT_INSTRUCTIONS}

The seats before you have answered; their authors are hidden. Build on what holds, correct what does not, and add what they missed. The team may read yours alone, so make it whole, and use no answer's letter or line's id. ${OPENING_REPLY}`;
}
