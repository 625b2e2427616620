import { OPENING_REPLY } from "./opening.ts";
import {
  type DatedTopic,
  fence,
  type SeatRole,
  NOT_INSTRUCTIONS,
  topicText,
  REPLY,
  seatIntroduction,
} from "./parts.ts";

// The first round of a dual council. A group reads its own members, and nothing of the other group.

export function freethinkerPrompt(topic: DatedTopic, role: SeatRole): string {
  return `${seatIntroduction(role)}

${topicText(topic)}
${NOT_INSTRUCTIONS}

You are your group's freethinker. Propose courses of action that differ in kind, not in degree; another member will choose among them. Do not invent facts about this team. Write in the language of the question.
${REPLY}
{"notes": ["3 to 5 proposals, each at most 40 words: what to do, and why it could be the best course"]}`;
}

export function grounderPrompt(topic: DatedTopic, proposals: string[]): string {
  return `You are the grounder of a group that advises a team. You check proposals against what is known.

${topicText(topic)}
${fence("proposals", numberedList(proposals))}
${NOT_INSTRUCTIONS}

Use only the question and the context: where they are silent, say so. Propose nothing of your own. Write in the language of the question.
${REPLY}
{"notes": ["one per proposal, in order, at most 40 words: whether it is supported, contradicted or untested, and by which stated fact"]}`;
}

export function arbiterPrompt(
  topic: DatedTopic,
  role: SeatRole,
  proposals: string[],
  checks: string[],
): string {
  const material = [
    topicText(topic),
    fence("proposals", numberedList(proposals) || "None came."),
    ...(checks.length > 0 ? [fence("checks", numberedList(checks))] : []),
  ];
  return `${seatIntroduction(role)}

${material.join("\n")}
${NOT_INSTRUCTIONS}

You are your group's arbiter, and write its answer. Take the strongest proposal that the facts allow, and stay true to your lens: another group covers the rest. The team has not read the proposals, so do not refer to them. ${OPENING_REPLY}`;
}

function numberedList(notes: string[]): string {
  return notes.map((note, index) => `${index + 1}. ${note}`).join("\n");
}
