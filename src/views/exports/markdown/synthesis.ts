import { decisionInForce, outcomeReviewOf } from "../../../council/record/decisions.ts";
import type { CouncilRecord } from "../../../council/record/record.ts";
import { dateOf } from "../../../text/dates.ts";
import type { Presentation } from "../../presentation/presentation.ts";
import { assignmentText, decisionHeading, RESULT_HEADINGS } from "../../words.ts";
import { type Block, bullets, field, inline, jsonBlock, page, under } from "./markup.ts";
import { caveatsOf, gapsOf, legend, stanceBlocks } from "./parts.ts";
import {
  adviceBlocks,
  agreementBlocks,
  campBlocks,
  disputeBlocks,
  pathBlocks,
  refereePoints,
} from "./points.ts";
import { completenessOf, summaryData } from "./summary-data.ts";

const NONE = "None recorded.";

export function synthesisPage(shown: Presentation): string {
  const { record, verdict } = shown;
  const { map } = verdict;
  return page([
    "# Synthesizer",
    "## Council Synthesis",
    "Code computed the agreement, the camps and the attribution. Quotations are the seats' own words; the disputes, risks, questions and options are worded by the referee.",
    legend(record),
    field("What it turns on, in the referee's words", map?.crux),
    ...under("### Agreement Map", agreementBlocks(shown, "####"), NONE),
    ...under(
      "### Conflict Map",
      [...disputeBlocks(shown, "####"), ...campBlocks(shown, "####")],
      NONE,
    ),
    "### Calibration Flags",
    bullets(caveatsOf(shown)),
    ...refereePoints(shown, "Risk", map?.risks),
    ...under("### Open Questions", refereePoints(shown, "Question", map?.unknowns), NONE),
    ...under(
      "### Candidate Options",
      [...pathBlocks(shown, "####"), ...under("#### Advice", adviceBlocks(shown))],
      NONE,
    ),
    ...under("### Incomplete Council", [bullets([...gapsOf(shown), ...unheard(shown)])]),
    "### Synthesis Confidence",
    completenessOf(shown),
    "This says how much of the council took place, not whether it is right.",
    "## Summary UI Data",
    jsonBlock(summaryData(shown)),
    "## Human Decision",
    ...decisionBlocks(record),
    "## Post-Decision Review",
    ...reviewBlocks(record),
  ]);
}

/** Every decision and review, oldest first. A change appends; it never overwrites. */
export function historyOf({ decisions, outcomeReviews }: CouncilRecord): string {
  const entries = decisions.flatMap((decision, index) => [
    [
      decisionHeading(decision),
      decision.choice,
      decision.reason && `Why: ${decision.reason}`,
      assignmentText(decision),
    ],
    ...outcomeReviews
      .filter((it) => it.decision === index)
      .map(({ by, at, result, note }) => [
        `Reviewed by ${by.name} on ${dateOf(at)}`,
        RESULT_HEADINGS[result],
        note,
      ]),
  ]);
  return bullets(entries.map((parts) => parts.filter(Boolean).join(" · ")));
}

function unheard({ record, verdict, wording }: Presentation): string[] {
  const accounted = new Set([...verdict.statements, ...verdict.absences].map(({ seat }) => seat));
  return record.charter.seats
    .filter(({ id }) => !accounted.has(id))
    .map(({ id }) => `${wording.credits([id])} has no answer in this export.`);
}

function decisionBlocks(record: CouncilRecord): Block[] {
  const decision = decisionInForce(record);
  return [
    fixedField("Decision", decision?.choice),
    fixedField("Rationale", decision?.reason),
    fixedField("Date", decision && dateOf(decision.at)),
    ...under("### History", [historyOf(record)]),
    ...under("### People's Views", stanceBlocks(record)),
  ];
}

function reviewBlocks(record: CouncilRecord): Block[] {
  const { decisions, children } = record;
  const review = outcomeReviewOf(record);
  return [
    fixedField("Scheduled review date", decisions.at(-1)?.revisitOn),
    fixedField(
      "Outcome observed",
      review && [RESULT_HEADINGS[review.result], review.note].filter(Boolean).join(": "),
    ),
    // Nobody is asked for this.
    fixedField("Regret / delta", null),
    fixedField("Links", children.map((id) => `council ${id}`).join(", ")),
  ];
}

/** A field that the format always has, left empty when the record has nothing for it. */
function fixedField(label: string, value: string | null | undefined): string {
  return `**${label}:** ${inline(value ?? "")}`.trimEnd();
}
