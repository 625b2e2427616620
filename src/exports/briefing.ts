import { type CouncilRecord, linkTo, playedBy } from "../engine/record/record.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { isoDate } from "../text/dates.ts";
import { joinWithAnd, shortList } from "../text/text.ts";
import { wasRefereeCalled } from "../report/document/background.ts";
import {
  type Block,
  group,
  linked,
  list,
  paragraph,
  part,
  type ReportPart,
  withNames,
} from "../report/document/blocks.ts";
import { blocksHtml } from "../report/render/html.ts";
import { html } from "../report/render/html-tag.ts";
import { STYLE } from "../report/render/style.ts";
import { buildReport, type ContextShown, type Report } from "../report/document/report.ts";
import { present } from "../view/sections.ts";
import { costLine } from "../report/wording.ts";

export type { ContextShown };

/** No script runs and nothing is fetched, even if some text were to escape its element. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const UNREAD_NAMED = 3;

/** One page that needs no network and no script, for readers who were not in the thread. */
export function briefingPage(whole: CouncilRecord, context: ContextShown = "quoted"): string {
  const report = buildReport(whole, { context, isForOutsiders: true });
  const { record, title, verdict } = report.shown;
  const byReferee = councilTitle(record) === verdict.title ? " · titled by the referee" : "";
  const parts = briefingParts(report).filter(({ blocks }) => blocks.length > 0);
  const sections = parts.map(
    ({ id, title: heading, blocks }) =>
      html`<section id="${id}">
        ${id !== "answer" && html`<h2>${heading}</h2>`}${blocksHtml(blocks)}
      </section>`,
  );
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>Briefing: ${title}</title>
        ${STYLE}
      </head>
      <body>
        <header>
          <div class="quiet">Answered by AI models · ${isoDate(record.convenedAt)}${byReferee}</div>
          <h1 dir="auto">${title}</h1>
          ${blocksHtml(openingBlocks(report))}
        </header>
        <nav aria-label="Parts">
          ${parts.map((it) => html`<a href="#${it.id}">${it.title}</a>`)}
        </nav>
        <main>${sections}</main>
        <footer>${blocksHtml(footerBlocks(report))}</footer>
      </body>
    </html>`.markup;
}

function openingBlocks({ shown, summary, stage, gaps, unread }: Report): Block[] {
  const { record, verdict, wording } = shown;
  const { seats } = record.charter;
  const roles = seats
    .filter((it) => it.lens && wording.names([it.id]).includes(it.name))
    .map(({ name }) => name);
  const isPicked =
    verdict.camps.length > 1 && verdict.camps.some((it) => it.relation === "leaned-to");
  const terms = present([
    wasRefereeCalled(record) &&
      `The referee is a further AI model, which compared the answers without their names${isPicked ? " and picked this one" : ""}.`,
    roles.length > 0 &&
      `${joinWithAnd(roles)} ${roles.length > 1 ? "are roles" : "is a role"} that AI models were given.`,
  ]);
  const notRead = unread.length > 0 && `Not read: ${shortList(unread, UNREAD_NAMED)}`;
  return [
    ...summary,
    ...list([...stage, ...gaps, notRead], "warning"),
    ...paragraph(terms.join(" "), "quiet"),
  ];
}

function briefingParts(report: Report): ReportPart[] {
  const { record, verdict } = report.shown;
  const byModels = (id: string, title: string, contents: Block[][]): ReportPart =>
    part(id, title, [withNames(contents.flat(), record.charter.aliases)]);
  return [
    byModels("answer", "Answer", [report.camps, report.firstAsked]),
    part("people", "People", [
      report.decisions.toReversed(),
      group("People's views", [report.views]),
    ]),
    byModels("weighing", "Trade-offs", [
      report.crux,
      report.advice,
      report.disputes,
      report.paths,
      group("Risks and open questions", [report.risks, report.unknowns]),
      // With no map they are merely the first lines of an answer.
      verdict.map ? group("What is agreed", [report.agreements]) : [],
    ]),
    byModels("cautions", "Cautions", [report.cautions]),
    byModels("models", "Models", [...record.charter.seats.map(report.seat), report.movement]),
    part("sources", "Sources", [
      group("Limits", [list(report.caveats)]),
      group("The question", [report.question]),
      group("What the models were given", [
        report.read,
        report.legend,
        group("The whole context", [report.context], "folded"),
      ]),
    ]),
  ];
}

function footerBlocks({ shown: { record }, related }: Report): Block[] {
  const { id, asker, place, replay } = record.charter;
  // In a terminal a name is a login, which has no place in a file that gets passed on.
  const name = (person: { name: string }): string =>
    place.platform === "terminal" ? "someone at a terminal" : person.name;
  const thread = linkTo(record, "card") ?? linkTo(record, "status");
  return [
    ...paragraph(
      `This briefing is neither the decision nor the record. Models wrote the arguments; a person decides. The record has every prompt and reply: council show ${id}`,
    ),
    ...paragraph(
      present([
        `Convened by ${name(asker)}`,
        record.stop && `Stopped by ${name(record.stop.by)} on ${isoDate(record.stop.at)}`,
        wasRefereeCalled(record) && `the referee was ${playedBy(record, null).id}`,
        replay ? "Demo replay" : costLine(record),
        "dates are in UTC",
      ]).join(" · "),
    ),
    ...(thread ? linked("The thread", thread) : []),
    ...related,
  ];
}
