import type { CouncilRecord } from "../engine/record/record.ts";
import type { SeatAnswer } from "../debate/answers.ts";
import { latestStatement } from "../debate/statements.ts";
import { additionSections } from "../report/card/answers.ts";
import { answerSections } from "../report/presentation/answer-lines.ts";
import { checkedSentence, sayBottomLine } from "../report/presentation/headline.ts";
import { type Presentation, presentCouncil } from "../report/presentation/presentation.ts";
import { present } from "../view/sections.ts";
import type { Section, View } from "../view/view.ts";
import { t } from "../words/words.ts";

export function answersView(record: CouncilRecord, only = ""): View {
  const title = only ? t("The whole answer") : t("All answers");
  return { title, sections: allAnswers(record, only), buttons: [] };
}

/** Every seat's whole answer, or those of the seat `only`. The card's own is last: people have read it. */
function allAnswers(record: CouncilRecord, only?: string): Section[] {
  const shown = presentCouncil(record);
  const { answers, best } = shown.verdict;
  const wanted =
    only && only === best?.seat
      ? present([best])
      : answers.filter(({ seat }) => !only || seat === only);
  return wanted
    .toSorted((a, b) => Number(a === best) - Number(b === best))
    .flatMap((answer) => wholeAnswer(shown, answer));
}

/** An answer under its author's name and bottom line, with its disputes. */
export function wholeAnswer(shown: Presentation, answer: SeatAnswer): Section[] {
  const { verdict, wording } = shown;
  const now = latestStatement(verdict.positions, answer.seat, "position");
  const byline = present([
    answer === verdict.best && t("This is the answer on the card."),
    now &&
      now.answerStep !== answer.step &&
      t("It later backed “{bottomLine}”.", { bottomLine: sayBottomLine(shown, now.bottomLine) }),
    checkedSentence(shown, answer),
  ]);
  return [
    {
      heading: `${wording.models([answer.seat])}: ${wording.sayWhole(answer.bottomLine)}`,
      lines: [{ text: byline.join(" ") }],
    },
    ...answerSections(shown, answer),
    ...(answer === verdict.best ? additionSections(shown) : []),
  ];
}
