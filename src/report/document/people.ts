// What people did after the card: their decisions, views and questions.
import type { Presentation } from "../presentation/presentation.ts";
import { listExchanges } from "../presentation/exchanges.ts";
import { stanceHistory } from "../presentation/stances.ts";
import { choiceText, decisionHeading, outcomeReviewText } from "../wording.ts";
import { type Block, group, labelled, paragraph, quoted } from "./blocks.ts";
import { attributed, citationBlocks, evidenceBlocks } from "./statements.ts";

/** Oldest first. A change appends; it never overwrites. */
export function decisionBlocks(shown: Presentation): Block[] {
  const { record, verdict } = shown;
  return record.decisions.flatMap((decision, index) => {
    const isLatest = index === record.decisions.length - 1;
    return group(
      `${isLatest ? "" : "Earlier: "}${decisionHeading(decision)}`,
      [
        paragraph(choiceText(record, decision)),
        labelled("Why", decision.reason),
        labelled("Owner", decision.owner?.name),
        labelled("Due", decision.dueOn),
        labelled(isLatest ? "Revisit on" : "It was to be revisited on", decision.revisitOn),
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
}

export function viewBlocks({ record }: Presentation): Block[] {
  return stanceHistory(record).flatMap(({ heading, choice, reason }) => [
    ...quoted(choice, heading),
    ...quoted(reason, "Why"),
  ]);
}

export function exchangeBlocks(shown: Presentation): Block[] {
  return listExchanges(shown.record).flatMap(({ question, answeredBy, response, failure }) =>
    group(`${question.by.name} asked`, [
      quoted(question.text),
      response
        ? quoted(response.text, answeredBy)
        : labelled(answeredBy, failure ?? "(being answered)"),
      (response?.cites ?? []).flatMap((it) => attributed(shown, it)),
      citationBlocks(response?.citations ?? []),
    ]),
  );
}
