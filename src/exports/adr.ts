import { type CouncilRecord, decisionInForce, linkTo } from "../engine/record/record.ts";
import { decisionChoices } from "../debate/verdict/choices.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { isoDate } from "../text/dates.ts";
import { type Block, group, labelled, linked, list, paragraph } from "../report/document/blocks.ts";
import { blocksMarkdown } from "../report/render/markdown.ts";
import { frontMatter, inline, page } from "../report/render/markup.ts";
import { buildReport, type ContextShown, type Report } from "../report/document/report.ts";
import { costLine } from "../report/wording.ts";
import { exportCaveats } from "./folder/parts.ts";

/** A decision record in MADR form. */
export function adrMarkdown(whole: CouncilRecord, context: ContextShown = "quoted"): string {
  const report = buildReport(whole, { context });
  const { record, verdict, wording } = report.shown;
  const decision = decisionInForce(record);
  return page([
    frontMatter({
      status: decision ? "accepted" : "proposed",
      date: isoDate(record.decisions.at(-1)?.at ?? record.convenedAt),
      ...(decision && { "decision-makers": decision.by.name }),
      ...(verdict.camps.length > 0 && {
        consulted: `Models: ${wording.credits(verdict.camps.flatMap(({ seats }) => seats))}`,
      }),
    }),
    `# ${inline(councilTitle(record))}`,
    ...blocksMarkdown(adrBlocks(report), 2),
  ]);
}

function adrBlocks(report: Report): Block[] {
  const { record, verdict } = report.shown;
  const { id } = record.charter;
  const decision = decisionInForce(record);
  const revisitOn = record.decisions.at(-1)?.revisitOn;
  const card = linkTo(record, "card");
  // With the thread left out, the list of sources does not say so.
  const notRead =
    record.charter.unread.length === 0 &&
    report.unread.length > 0 &&
    `Not read: ${report.unread.join(", ")}`;
  const options = decisionChoices(verdict).map(
    ({ name, path }) => `${path ? `Option ${path.letter}` : "Bottom line"}: ${name}`,
  );
  return [
    group("Context and Problem Statement", [report.question, report.context, report.legend]),
    group("Decision Drivers", [report.crux, report.agreements]),
    group("Considered Options", [options.length > 0 ? list(options) : paragraph("None recorded.")]),
    group("Decision Outcome", [
      paragraph(decision ? `Chosen option: ${decision.choice}` : "No decision has been made."),
      labelled("Because", decision?.reason),
      report.decisions,
      group("Consequences", [report.risks]),
      group("Confirmation", [paragraph(revisitOn && `To be revisited on ${revisitOn}.`)]),
    ]),
    group("Pros and Cons of the Options", [report.paths]),
    group("Positions and Dissent", [report.camps, report.disputes, report.disputedLines]),
    group("People's Views", [report.views]),
    group("More Information", [
      group("Advice", [report.advice]),
      group("Open Questions", [report.unknowns]),
      group("Sources", [
        paragraph(`Council ${id}, convened on ${isoDate(record.convenedAt)}: ${costLine(record)}`),
        report.read,
        report.related,
        card ? linked("The card in its thread", card) : [],
        paragraph(`To print the whole debate, with each statement's id: council show ${id}`),
      ]),
      group("Limits", [list([...report.gaps, notRead, ...exportCaveats(report)])]),
    ]),
  ].flat();
}
