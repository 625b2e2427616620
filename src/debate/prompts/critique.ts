import { statementLabel, OWN_LETTER } from "./labels.ts";
import type { Statement } from "../statements.ts";
import { answersText } from "./answers.ts";
import { BOTTOM_LINE } from "./opening.ts";
import {
  type DatedTopic,
  fence,
  type SeatRole,
  NOT_INSTRUCTIONS,
  topicText,
  type ReaderView,
  REPLY,
  seatIntroduction,
} from "./parts.ts";

/** What one critic is shown in one round. */
interface CriticView {
  critic: string;
  round: number;
  isLast: boolean;
  shown: Statement[];
  /** Others' notes against the critic's own lines. */
  disputes: Statement[];
}

const REBUTTALS = `"rebuttals": [one per line of yours under disputes: {"line": "Y1", "stance": "stand" | "concede", "note": "why it holds all the same, or what you give up"}],
 `;

export function critiquePrompt(
  topic: DatedTopic,
  role: SeatRole,
  reader: ReaderView,
  view: CriticView,
): string {
  const letters = [...reader.labels.values()].filter((letter) => letter !== OWN_LETTER);
  const isFirst = view.round === 2;

  return `${seatIntroduction(role)}

${topicText(topic)}
${answersText(reader, view.shown, view.critic)}${isFirst ? "" : `\n${disputesText(reader, view)}`}
${NOT_INSTRUCTIONS}

${instructionFor(view)} Do not agree to be agreeable, and do not dispute over wording, emphasis or a judgement that could go either way: each dispute is posted under its line. The team reads each "why", addition and objection alone, so name its subject, and use no id or letter there. Write in the language of the question.
${REPLY}
{${isFirst ? "" : REBUTTALS}"reviews": [one for each other answer: {"answer": "A",
  "sameConclusion": true if its bottom line makes the same choice as yours, however the steps or reasons differ; else false,
  "right": [ids of the lines that you checked and found right${isFirst ? "" : ", only where that is new or you withdraw a dispute"}],
  "wrong": [{"line": "A1", "why": "the error, and what is true, in at most 30 words"}],
  "missed": [0 to 2 things that it lacks and without which the team would act differently, each a sentence of at most 30 words that can be posted under it]}],
"backs": "mine" (also if another's bottom line is the same), ${letters.map((letter) => `"${letter}"`).join(" or ")} if you now prefer that different bottom line, or "new" if you can hold none of them,
"objection": null if all make your choice, else your strongest objection to another bottom line, in at most 30 words,
"answer": null, unless you back "new": your whole new reply to the team, in Markdown,
"bottomLine": null, unless you back "new": ${BOTTOM_LINE}}`;
}

function instructionFor({ round, isLast }: CriticView): string {
  if (round === 2)
    return "Check the other answers against the context, line by line. Redo their sums and dates. Their authors are hidden.";
  const task = "Stand by or concede each disputed line of yours, and check any line that is new.";
  return isLast
    ? `This is the last round. ${task} Back the bottom line that you want the team to act on.`
    : `${task} Give a reason that has not been given, or concede.`;
}

function disputesText({ labels, anonymise }: ReaderView, { shown, disputes }: CriticView): string {
  const lines = disputes.flatMap(({ about, text }) => {
    const line = shown.find(({ id }) => id === about);
    return line ? [`Against ${statementLabel(labels, line)}: ${anonymise(text)}`] : [];
  });
  return fence("disputes", lines.join("\n") || "No reason has been given against your lines.");
}
