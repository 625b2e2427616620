import {
  type CouncilRecord,
  decisionInForce,
  findOutcomeReview,
} from "../../engine/record/record.ts";
import { isoDate } from "../../text/dates.ts";
import { campHeading, type Presentation } from "../../report/presentation/presentation.ts";
import { type Block, group, labelled, list } from "../../report/document/blocks.ts";
import { blocksMarkdown } from "../../report/render/markdown.ts";
import {
  bullets,
  inline,
  jsonBlock,
  type Markdown,
  page,
  under,
} from "../../report/render/markup.ts";
import type { Report } from "../../report/document/report.ts";
import { evidenceBlocks } from "../../report/document/statements.ts";
import { resultHeadings } from "../../report/wording.ts";
import { exportCaveats } from "./parts.ts";
import { completenessLabel, summaryData } from "./summary-data.ts";

const NONE = "None recorded.";

export function synthesisPage(report: Report): string {
  const { record } = report.shown;
  const decision = decisionInForce(record);
  const markdown = (...blocks: Block[][]): string[] => blocksMarkdown(blocks.flat(), 4);
  const conflicts = markdown(report.disputes, report.disputedLines, positionBlocks(report.shown));
  const bottomLines = report.shown.camps.map(({ position }) => position.bottomLine);
  const options = markdown(
    report.paths.length > 0 ? report.paths : list(bottomLines),
    group("Advice", [report.advice]),
  );
  return page([
    "# Synthesizer",
    "## Council Synthesis",
    "Code computed the agreement, the camps and the attribution. Quotations are the seats' own words; the disputes, risks, questions and options are worded by the referee. Each seat's whole answer is in discussion.md.",
    ...markdown(report.legend, report.crux),
    ...under("### Agreement Map", markdown(report.agreements), NONE),
    ...under("### Conflict Map", conflicts, NONE),
    "### Calibration Flags",
    bullets(exportCaveats(report)),
    ...markdown(report.risks),
    ...under("### Open Questions", markdown(report.unknowns), NONE),
    ...under("### Candidate Options", options, NONE),
    ...under("### Incomplete Council", [bullets([...report.stage, ...report.gaps])]),
    "### Synthesis Confidence",
    completenessLabel(report),
    "This says how much of the council took place, not whether it is right.",
    "## Summary UI Data",
    jsonBlock(summaryData(report)),
    "## Human Decision",
    fixedField("Decision", decision?.choice),
    fixedField("Rationale", decision?.reason),
    fixedField("Date", decision && isoDate(decision.at)),
    ...under("### History", markdown(report.decisions)),
    ...under("### People's Views", markdown(report.views)),
    "## Post-Decision Review",
    ...reviewBlocks(record),
  ]);
}

/** Every camp, whatever the referee wrote, with the evidence that the format asks for. */
function positionBlocks(shown: Presentation): Block[] {
  const { best, additions } = shown.verdict;
  return shown.camps.flatMap((camp) =>
    group(`${campHeading(shown, camp)}${camp.carried ? ", carried from an earlier round" : ""}`, [
      labelled("Bottom line", !camp.position.lacksBottomLine && camp.position.bottomLine),
      evidenceBlocks(shown, [
        camp.position,
        ...(camp.answer === best ? additions : []),
        ...camp.objections,
      ]),
    ]),
  );
}

function reviewBlocks(record: CouncilRecord): Markdown[] {
  const { decisions, children } = record;
  const review = findOutcomeReview(record);
  return [
    fixedField("Scheduled review date", decisions.at(-1)?.revisitOn),
    fixedField(
      "Outcome observed",
      review && [resultHeadings()[review.result], review.note].filter(Boolean).join(": "),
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
