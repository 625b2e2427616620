import type { Anonymise } from "../anonymise.ts";
import type { Matter } from "../charter.ts";
import type { Debate } from "../debate.ts";
import { labelOf, type Labels, OWN_LETTER } from "../labels.ts";
import type { Lens } from "../lens.ts";
import { latestOf, type Statement, statementsOf } from "../statements.ts";
import { fence, MATERIAL, matterText, REPLY, seatIntroduction } from "./parts.ts";

const WORDS_PER_ANSWER = 60;
const WORDS_FOR_POSITION = 60;

/** The debate as one reader may see it. */
export interface Reading {
  debate: Debate;
  labels: Labels;
  anonymise: Anonymise;
}

export function critiquePrompt(matter: Matter, lens: Lens, reading: Reading): string {
  const statements = statementsOf(reading.debate);
  const answers = [...reading.labels].map(([seat, letter]) => {
    const answer = answerText(seat, statements, reading);
    return letter === OWN_LETTER ? fence("your-answer", answer) : fence("answer", answer, letter);
  });
  const letters = [...reading.labels.values()].filter((letter) => letter !== OWN_LETTER);
  const words = WORDS_FOR_POSITION + WORDS_PER_ANSWER * letters.length;

  return `${seatIntroduction(lens)}

${matterText(matter)}
${answers.join("\n")}
${MATERIAL}

Review the other answers, whose authors are hidden. Agreement is not the goal: move only if a specific claim shows that you were wrong. Your notes, objection and pre-mortem go to the team, who have not read the answers: write each as a point about their decision, with no label, id or word about "the answers". At most ${words} words of prose in all.
${REPLY}
{"reviews": [one per other answer: {"answer": "A",
   "sameConclusion": true if a team following it would do in substance what your answer says, else false,
   "marks": [one per claim: {"claim": "A1", "mark": "agree" | "dispute" | "unsure", "saidToo": the id of your own claim that says the same, or null, "note": "why, for dispute or unsure; else empty"}],
   "missed": "the most important thing it left out"}],
 "backs": the conclusion that you hold now: "mine", ${letters.map((letter) => `"${letter}"`).join(", ")}, or "new" if it is none of them,
 "movedBy": [ids of the claims that changed your view, if any],
 "position": "your position now, in one sentence of at most 25 words",
 "objection": "your strongest remaining objection, in one sentence", or null,
 "premortem": "a year on, following your position failed: the likeliest reason"}`;
}

function answerText(seat: string, statements: Statement[], reading: Reading): string {
  const { labels, anonymise } = reading;
  const all = (kind: Statement["kind"]): Statement[] =>
    statements.filter((statement) => statement.seat === seat && statement.kind === kind);
  const line = (title: string, shown: (Statement | undefined)[]): string[] => {
    const texts = shown.flatMap((statement) => (statement ? [anonymise(statement.text)] : []));
    return texts.length > 0 ? [`${title} ${texts.join(" | ")}`] : [];
  };
  return [
    ...line("Position:", [latestOf(statements, seat, "position")]),
    ...all("claim").flatMap((claim) => line(`${labelOf(labels, claim)}.`, [claim])),
    ...line("Assumes:", all("assumption")),
    ...line("Would change its mind:", all("would change its mind")),
  ].join("\n");
}
