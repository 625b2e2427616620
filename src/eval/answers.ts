// What a person would see of each arm, without the credits that would give the arm away.
import type { SeatAnswer } from "../debate/answers.ts";
import { choiceIn } from "../debate/replies/given-choices.ts";
import type { Statement } from "../debate/statements.ts";
import { clipProse, isDeclined } from "../engine/raw-reply.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { openingLines } from "../report/card/answers.ts";
import { plainWords } from "../report/presentation/answer-lines.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";

export interface SeenAnswer {
  text: string;
  /** Those of the case's choices that it takes. A split card takes several. */
  choices: string[];
}

export function seenAlone(reply: string, choices?: string[]): SeenAnswer | null {
  if (!reply || isDeclined(reply)) return null;
  const text = clipProse(reply);
  if (!choices) return { text, choices: [] };
  const [line = ""] = text.replaceAll(/^#+|[*`]/g, "").split("\n");
  const choice = [line, ...line.split(/[.:!。：！—–]/, 2)].flatMap(
    (it) => choiceIn(it, choices) ?? [],
  );
  return choice[0] ? { text, choices: [choice[0]] } : null;
}

export function seenOnCard(record: CouncilRecord): SeenAnswer | null {
  const { verdict, camps } = presentCouncil(record);
  const lines = (answer: SeatAnswer, count?: number): Statement[] =>
    answer.lines.slice(0, count).flatMap((line) => {
      const notes = verdict.disputedLines.find((it) => it.line === line)?.notes ?? [];
      return line.conceded ? notes : [line, ...notes];
    });
  const texts = camps.flatMap(({ position, answer, objections }) => {
    const objection = objections.find(({ seat }) => seat === position.seat) ?? objections[0];
    const opening = verdict.best && objection ? [] : lines(answer, openingLines(answer));
    const shown =
      answer === verdict.best
        ? [...lines(answer), ...verdict.additions]
        : [...opening, ...(objection ? [objection] : [])];
    return [position.bottomLine, ...shown.map(plainWords)];
  });
  const given = record.charter.options.choices;
  const choices = camps.flatMap(({ position }) => choiceIn(position.bottomLine, given ?? []) ?? []);
  const isAnswer = given ? choices.length > 0 : texts.length > 0;
  return isAnswer ? { text: texts.join("\n\n"), choices } : null;
}
