import { type CouncilRecord, decisionInForce, linkTo } from "../engine/record/record.ts";
import { disputedInAnswer } from "../debate/answers.ts";
import { answerSections } from "../report/presentation/answer-lines.ts";
import { headline, notificationText, summaryLine } from "../report/presentation/headline.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { objectionSection } from "../report/presentation/stances.ts";
import { link, section, smallPrint } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { closureHeading, decisionHeading, doneText } from "../report/wording.ts";
import { t } from "../words/words.ts";

const CHARACTERS = 400;

/** "tl;dr", from the record alone. */
export function summaryView(record: CouncilRecord): View {
  const shown = presentCouncil(record, CHARACTERS);
  const { verdict, wording, title } = shown;
  const decision = decisionInForce(record);
  const [first] = verdict.best?.lines ?? [];
  const disputed = verdict.best ? disputedInAnswer(verdict.best).length : 0;
  return {
    title: notificationText(shown),
    sections: [
      ...section(headline(shown), [summaryLine(shown), t("Asked: {title}", { title })]),
      ...(verdict.best && first && first.text.length <= CHARACTERS
        ? answerSections(shown, verdict.best, 1)
        : []),
      ...section(null, [
        disputed > 0 &&
          t(
            "The card's answer has {count, plural, one {# disputed line} other {# disputed lines}}.",
            { count: disputed },
          ),
        decision && `${decisionHeading(decision)}: ${wording.choice(decision)}`,
        decision && doneText(decision),
        record.closed && closureHeading(record.closed),
      ]),
      ...objectionSection(record),
      ...smallPrint([
        !decision && !record.closed && t("No decision is recorded yet."),
        link(
          t("From the record of council {id}, at no cost", { id: record.charter.id }),
          linkTo(record, "card"),
        ),
      ]),
    ],
    buttons: [],
  };
}
