import { type CouncilRecord, decisionInForce, linkTo } from "../engine/record/record.ts";
import { decisionChoices } from "../debate/verdict/choices.ts";
import { councilLanguage } from "../debate/language.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { isoDate } from "../text/dates.ts";
import { type Block, group, labelled, linked, list, paragraph } from "../report/document/blocks.ts";
import { blocksMarkdown } from "../report/render/markdown.ts";
import { frontMatter, inline, page } from "../report/render/markup.ts";
import { buildReport, type ContextShown, type Report } from "../report/document/report.ts";
import { costLine } from "../report/wording.ts";
import { exportCaveats } from "./folder/parts.ts";
import { inLanguage, t } from "../words/words.ts";

/** A decision record in MADR form. Tools read the front matter's keys and status, so those stay in English. */
export function adrMarkdown(whole: CouncilRecord, context: ContextShown = "quoted"): string {
  return inLanguage(councilLanguage(whole), () => adrPage(buildReport(whole, { context })));
}

function adrPage(report: Report): string {
  const { record, verdict, wording } = report.shown;
  const decision = decisionInForce(record);
  return page([
    frontMatter({
      status: decision ? "accepted" : "proposed",
      date: isoDate(record.decisions.at(-1)?.at ?? record.convenedAt),
      ...(decision && { "decision-makers": decision.by.name }),
      ...(verdict.camps.length > 0 && {
        consulted: t("Models: {names}", {
          names: wording.credits(verdict.camps.flatMap(({ seats }) => seats)),
        }),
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
  const revisitOn = record.closed ? null : record.decisions.at(-1)?.revisitOn;
  const card = linkTo(record, "card");
  // With the thread left out, the list of sources does not say so.
  const notRead =
    record.charter.unread.length === 0 &&
    report.unread.length > 0 &&
    t("Not read: {names}", { names: report.unread.join(", ") });
  const options = decisionChoices(verdict).map(({ name, path }) =>
    path
      ? t("Option {letter}: {name}", { letter: path.letter, name })
      : t("Bottom line: {name}", { name }),
  );
  return [
    group(t("Context and Problem Statement"), [report.question, report.context, report.legend]),
    group(t("Decision Drivers"), [report.crux, report.agreements]),
    group(t("Considered Options"), [
      options.length > 0 ? list(options) : paragraph(t("None recorded.")),
    ]),
    group(t("Decision Outcome"), [
      paragraph(
        decision
          ? t("Chosen option: {choice}", { choice: decision.choice })
          : t("No decision has been made."),
      ),
      labelled(t("Because"), decision?.reason),
      report.decisions,
      group(t("Consequences"), [report.risks]),
      group(t("Confirmation"), [
        paragraph(revisitOn && t("To be revisited on {date}.", { date: revisitOn })),
      ]),
    ]),
    group(t("Pros and Cons of the Options"), [report.paths]),
    group(t("Positions and Dissent"), [report.camps, report.disputes, report.disputedLines]),
    group(t("People's Views"), [report.views]),
    group(t("More Information"), [
      group(t("Advice"), [report.advice]),
      group(t("Open Questions"), [report.unknowns]),
      group(t("Sources"), [
        paragraph(
          t("Council {id}, convened on {date}: {cost}", {
            id,
            date: isoDate(record.convenedAt),
            cost: costLine(record),
          }),
        ),
        report.read,
        report.related,
        card ? linked(t("The card in its thread"), card) : [],
        paragraph(
          t("To print the whole debate, with each statement's id: council show {id}", { id }),
        ),
      ]),
      group(t("Look-ups"), [report.lookUps]),
      group(t("Limits"), [list([...report.gaps, notRead, ...exportCaveats(report)])]),
    ]),
  ].flat();
}
