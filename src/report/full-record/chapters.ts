import { councilStatus } from "../../engine/steps.ts";
import { seatName } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { shownDate } from "../../text/dates.ts";
import { costBlocks } from "../document/background.ts";
import { group, list, paragraph, part, type ReportPart } from "../document/blocks.ts";
import { blockSections } from "../render/sections.ts";
import { buildReport } from "../document/report.ts";
import type { OutFile, Section } from "../../view/view.ts";
import { whoSawWhat } from "./transcripts.ts";
import { blocksMarkdown } from "../render/markdown.ts";
import { inline, page } from "../render/markup.ts";
import { t } from "../../words/words.ts";

/** One part of the full record, for chat or a terminal. */
export interface Chapter {
  id: string;
  title: string;
  sections: Section[];
}

export function recordChapters(record: CouncilRecord): Chapter[] {
  return recordParts(record).map(({ id, title, blocks }) => ({
    id,
    title,
    sections: blockSections(blocks),
  }));
}

/** The ids are on buttons that outlive releases. */
function recordParts(record: CouncilRecord): ReportPart[] {
  const report = buildReport(record);
  const { seats } = record.charter;
  return [
    part("question", t("Question"), [
      report.question,
      paragraph(convenedText(record)),
      report.related,
      group(t("Context"), [report.context]),
      group(t("Not read"), [list(report.unread)]),
      group(t("People"), [report.legend]),
      group(t("Panel"), [report.panel]),
    ]),
    ...(report.lookUps.length > 0 ? [part("lookups", t("Look-ups"), [report.lookUps])] : []),
    part("points", t("Points and sources"), [
      list([...report.stage, ...report.gaps]),
      report.camps,
      report.agreedBlind,
      report.agreements,
      group(t("The referee's reading"), [
        report.crux,
        report.advice,
        report.risks,
        report.unknowns,
      ]),
      report.disputes,
      report.paths,
      report.movement,
    ]),
    ...seats.map((seat, index) => part(`seat${index}`, seatName(seat), [report.seat(seat)])),
    ...(report.views.length > 0 ? [part("people", t("People's views"), [report.views])] : []),
    part("sight", t("Who saw what"), [whoSawWhat(record)]),
    part("outcome", t("Decisions and cost"), [
      report.decisions,
      report.exchanges,
      costBlocks(record),
    ]),
  ];
}

function convenedText(record: CouncilRecord): string {
  const { id, asker } = record.charter;
  return t(
    "Council {id}, convened by {name} on {date}: {status, select, running {running} waiting {waiting} stopped {stopped} failed {failed} forgotten {forgotten} other {finished}}.",
    { id, name: asker.name, date: shownDate(record.convenedAt), status: councilStatus(record) },
  );
}

export function recordFile(record: CouncilRecord): OutFile {
  const { id } = record.charter;
  const parts = recordParts(record).flatMap(({ title, blocks }) => [
    `## ${inline(title)}`,
    ...blocksMarkdown(blocks, 3),
  ]);
  return {
    name: `council-${id}.md`,
    content: page([`# ${inline(t("Council {id}", { id }))}`, ...parts]),
  };
}
