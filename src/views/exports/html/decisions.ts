import type { Decision, OutcomeReview } from "../../../council/record/decision.ts";
import type { Dated } from "../../../council/record/record.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { stanceHistory } from "../../presentation/stances.ts";
import { choiceText, decisionHeading, RESULT_HEADINGS } from "../../words.ts";
import { type Fragment, type Html, html } from "./html.ts";
import { facts, inline, paragraph, sources, titled, utcDate } from "./parts.ts";

/** The latest first. A change appends, so the earlier ones stay. */
export function decisions(shown: Presentation): Html[] {
  return shown.record.decisions.map((it, index) => decisionBlock(shown, it, index)).toReversed();
}

export function stances({ record }: Presentation): Fragment {
  return titled(
    "People's views",
    stanceHistory(record).map(
      ({ heading, choice, reason }) =>
        html`<div class="review">
          <p><b>${inline(heading)} UTC</b></p>
          ${paragraph(choice)} ${facts({ Why: reason })}
        </div>`,
    ),
  );
}

function decisionBlock(shown: Presentation, decision: Dated<Decision>, index: number): Html {
  const { record, verdict } = shown;
  const isLatest = index === record.decisions.length - 1;
  const cites = verdict.statements.filter(({ id }) => decision.cites.includes(id));
  const revisit = isLatest && decision.revisitOn ? `${decision.revisitOn} UTC` : null;
  return html`<div class="decision ${!isLatest && "earlier"}">
    <h3>${!isLatest && "Earlier: "}${inline(decisionHeading(decision))} UTC</h3>
    ${paragraph(choiceText(record, decision))}
    ${facts({ Why: decision.reason, Owner: decision.owner?.name ?? null, Due: decision.dueOn ?? null, "Revisit on": revisit })}
    ${sources(shown, cites)}
    ${record.outcomeReviews.filter((it) => it.decision === index).map(outcomeReview)}
  </div>`;
}

function outcomeReview({ result, by, at, note }: Dated<OutcomeReview>): Fragment {
  return html`<div class="review">
    <p><b>${RESULT_HEADINGS[result]}</b>, said ${inline(by.name)} on ${utcDate(at)}.</p>
    ${paragraph(note)}
  </div>`;
}
