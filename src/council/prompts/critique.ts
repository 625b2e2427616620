import type { Topic } from "../record/charter.ts";
import { labelOf, OWN_LETTER } from "./labels.ts";
import type { Statement } from "../debate/statements.ts";
import { answersText } from "./answers.ts";
import {
  fence,
  type Role,
  NOT_INSTRUCTIONS,
  topicText,
  type ReaderView,
  REPLY,
  seatIntroduction,
} from "./parts.ts";

const WORDS_PER_ANSWER = 35;
const WORDS_FOR_POSITION = 60;
/** Each round has this share of the words per answer of the one before. */
const SHRINK = 0.8;

/** What one critic is shown in one round. */
interface CriticView {
  critic: string;
  round: number;
  isLast: boolean;
  shown: Statement[];
  /** Others' notes against the critic's own claims. */
  disputes: Statement[];
}

const REBUTTALS = `"rebuttals": [one per claim of yours under disputes: {"claim": "Y1", "stance": "stand" | "concede", "note": "why it holds all the same, or what you give up"}],
 `;

export function critiquePrompt(
  topic: Topic,
  role: Role,
  reader: ReaderView,
  view: CriticView,
): string {
  const letters = [...reader.labels.values()].filter((letter) => letter !== OWN_LETTER);
  const words =
    WORDS_FOR_POSITION + Math.round(WORDS_PER_ANSWER * letters.length * SHRINK ** (view.round - 2));
  const isFirst = view.round === 2;

  return `${seatIntroduction(role)}

${topicText(topic)}
${answersText(reader, view.shown, view.critic)}${isFirst ? "" : `\n${disputesText(reader, view)}`}
${NOT_INSTRUCTIONS}

${instructionFor(view)} Agreement is not the goal: move only if a specific claim shows that you were wrong. The team reads each note, omission, position, objection and pre-mortem alone: name its subject, and use no label, id or word about "the answers". Write in the language of the question, in none of your lens's phrases, at most ${words} words of prose in all.
${REPLY}
{${isFirst ? "" : REBUTTALS}"reviews": [one per other answer: {"answer": "A",
 "sameConclusion": true if its bottom line makes the same choice as yours, so that you would put your name to it, however the steps, timing or reasons differ; else false,
 "marks": [${isFirst ? "one per claim" : "only where your mark is new or has changed"}: {"claim": "A1", "mark": "agree" | "dispute" | "unsure", "saidToo": the id of your own claim with the same main point, not just part of it, or null, "note": "why, for dispute or unsure; else empty"}],
 "missed": "${isFirst ? "something important that it left out, or empty" : ""}"}],
"backs": whose bottom line you hold now: "mine" (also if another's is the same), ${letters.map((letter) => `"${letter}"`).join(", ")}, or "new" if you can hold none of them,
"bottomLine": null, or at most 8 words if you back "new",
"movedBy": [ids of the others' claims that changed your bottom line or your plan${isFirst ? "" : " in this round, and of your own that you concede"}, if any],
"position": "how to go about the bottom line that you back, in at most 18 words, without repeating it",
"objection": "your strongest objection to another bottom line, naming it, in at most 22 words", or null if all make your choice,
"premortem": "a year on, the bottom line that you back proved wrong: the likeliest reason, in at most 20 words"}`;
}

function instructionFor({ round, isLast }: CriticView): string {
  if (round === 2) return "Review the other answers, whose authors are hidden.";
  if (isLast) {
    return "This is the last round. Answer each dispute against your claims, then give the bottom line and plan that you want the team to act on.";
  }
  return round === 3
    ? "Answer each dispute against your claims, and weigh the bottom lines as they now stand."
    : "Keep to what is still disputed. Give a reason that has not been given, or concede.";
}

function disputesText({ labels, anonymise }: ReaderView, { shown, disputes }: CriticView): string {
  const lines = disputes.flatMap(({ about, text }) => {
    const claim = shown.find(({ id }) => id === about);
    return claim ? [`Against ${labelOf(labels, claim)}: ${anonymise(text)}`] : [];
  });
  return fence("disputes", lines.join("\n") || "No reason has been given against your claims.");
}
