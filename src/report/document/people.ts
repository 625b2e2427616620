// What people did after the card: their decisions, views and questions.
import { choiceText } from "../../debate/verdict/choices.ts";
import { shownDate } from "../../text/dates.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { listExchanges } from "../presentation/exchanges.ts";
import { stanceHistory } from "../presentation/stances.ts";
import { closureHeading, decisionHeading, doneText, outcomeReviewText } from "../wording.ts";
import { type Block, group, labelled, paragraph, quoted } from "./blocks.ts";
import { attributed, citationBlocks, evidenceBlocks } from "./statements.ts";
import { t } from "../../words/words.ts";

/** Oldest first. A change appends; it never overwrites. */
export function decisionBlocks(shown: Presentation): Block[] {
  const { record, verdict } = shown;
  const { closed } = record;
  const decisions = record.decisions.flatMap((decision, index) => {
    const isLatest = !closed && index === record.decisions.length - 1;
    const heading = decisionHeading(decision);
    return group(
      isLatest ? heading : t("Superseded: {heading}", { heading }),
      [
        paragraph(choiceText(record, decision)),
        labelled(t("Why"), decision.reason),
        labelled(t("Owner"), decision.owner?.name),
        labelled(t("Due"), decision.dueOn && shownDate(decision.dueOn)),
        paragraph(doneText(decision)),
        labelled(
          isLatest ? t("Revisit on") : t("It was to be revisited on"),
          decision.revisitOn && shownDate(decision.revisitOn),
        ),
        record.outcomeReviews
          .filter((it) => it.decision === index)
          .flatMap((it) => paragraph(outcomeReviewText(it))),
        evidenceBlocks(
          shown,
          verdict.statements.filter(({ id }) => decision.cites.includes(id)),
        ),
      ],
      isLatest ? "decision" : undefined,
    );
  });
  if (!closed) return decisions;
  return [...decisions, ...paragraph(closureHeading(closed)), ...labelled(t("Why"), closed.reason)];
}

export function viewBlocks({ record }: Presentation): Block[] {
  return stanceHistory(record).flatMap(({ heading, choice, reason }) => [
    ...quoted(choice, heading),
    ...quoted(reason, t("Why")),
  ]);
}

export function exchangeBlocks(shown: Presentation): Block[] {
  return listExchanges(shown.record).flatMap(({ question, answeredBy, response, failure }) =>
    group(t("{name} asked", { name: question.by.name }), [
      quoted(question.text),
      response
        ? quoted(response.text, answeredBy)
        : labelled(answeredBy, failure ?? t("(being answered)")),
      (response?.cites ?? []).flatMap((it) => attributed(shown, it)),
      citationBlocks(response?.citations ?? []),
    ]),
  );
}
