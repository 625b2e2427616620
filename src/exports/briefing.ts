import { type CouncilRecord, linkTo, playedBy } from "../engine/record/record.ts";
import { councilLanguage } from "../debate/language.ts";
import { councilTitle } from "../debate/verdict/title.ts";
import { shownDate } from "../text/dates.ts";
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
import { inLanguage, t } from "../words/words.ts";

export type { ContextShown };

/** No script runs and nothing is fetched, even if some text were to escape its element. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const UNREAD_NAMED = 3;

/** One page that needs no network and no script, for readers who were not in the thread. */
export function briefingPage(whole: CouncilRecord, context: ContextShown = "quoted"): string {
  return inLanguage(councilLanguage(whole), () => briefingMarkup(whole, context));
}

function briefingMarkup(whole: CouncilRecord, context: ContextShown): string {
  const report = buildReport(whole, { context, isForOutsiders: true });
  const { record, title, verdict } = report.shown;
  const byline = present([
    t("Answered by AI models"),
    shownDate(record.convenedAt),
    councilTitle(record) === verdict.title && t("titled by the referee"),
  ]).join(" · ");
  const parts = briefingParts(report).filter(({ blocks }) => blocks.length > 0);
  const sections = parts.map(
    ({ id, title: heading, blocks }) =>
      html`<section id="${id}">
        ${id !== "answer" && html`<h2>${heading}</h2>`}${blocksHtml(blocks)}
      </section>`,
  );
  return html`<!doctype html>
    <html lang="${councilLanguage(record)}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>${t("Briefing: {title}", { title })}</title>
        ${STYLE}
      </head>
      <body dir="auto">
        <header>
          <div class="quiet">${byline}</div>
          <h1 dir="auto">${title}</h1>
          ${blocksHtml(openingBlocks(report))}
        </header>
        <nav aria-label="${t("Parts")}">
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
      (isPicked
        ? t(
            "The referee is a further AI model, which compared the answers without their names and picked this one.",
          )
        : t("The referee is a further AI model, which compared the answers without their names.")),
    roles.length > 0 &&
      t("{roles} {count, plural, one {is a role} other {are roles}} that AI models were given.", {
        roles: joinWithAnd(roles),
        count: roles.length,
      }),
  ]);
  const notRead =
    unread.length > 0 && t("Not read: {names}", { names: shortList(unread, UNREAD_NAMED) });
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
    byModels("answer", t("Answer"), [report.camps, report.firstAsked]),
    part("people", t("People"), [
      report.decisions.toReversed(),
      group(t("People's views"), [report.views]),
    ]),
    byModels("weighing", t("Trade-offs"), [
      report.crux,
      report.advice,
      report.disputes,
      report.paths,
      group(t("Risks and open questions"), [report.risks, report.unknowns]),
      // With no map they are merely the first lines of an answer.
      verdict.map ? group(t("What is agreed"), [report.agreements]) : [],
    ]),
    byModels("cautions", t("Cautions"), [report.cautions]),
    byModels("models", t("Models"), [...record.charter.seats.map(report.seat), report.movement]),
    part("sources", t("Sources"), [
      group(t("Limits"), [list(report.caveats)]),
      group(t("The question"), [report.question]),
      group(t("What the models were given"), [
        report.read,
        report.legend,
        group(t("The whole context"), [report.context], "folded"),
        group(t("Look-ups"), [report.lookUps], "folded"),
      ]),
    ]),
  ];
}

function footerBlocks({ shown: { record }, related }: Report): Block[] {
  const { id, asker, place, replay } = record.charter;
  // In a terminal a name is a login, which has no place in a file that gets passed on.
  const isAnonymous = place.platform === "terminal";
  const { stop } = record;
  const thread = linkTo(record, "card") ?? linkTo(record, "status");
  return [
    ...paragraph(
      t(
        "This briefing is neither the decision nor the record. Models wrote the arguments; a person decides. The record has every prompt and reply: council show {id}",
        { id },
      ),
    ),
    ...paragraph(
      present([
        isAnonymous
          ? t("Convened by someone at a terminal")
          : t("Convened by {name}", { name: asker.name }),
        stop &&
          (isAnonymous
            ? t("Stopped by someone at a terminal on {date}", { date: shownDate(stop.at) })
            : t("Stopped by {name} on {date}", { name: stop.by.name, date: shownDate(stop.at) })),
        wasRefereeCalled(record) &&
          t("the referee was {model}", { model: playedBy(record, null).id }),
        replay ? t("Demo replay") : costLine(record),
        t("dates are in UTC"),
      ]).join(" · "),
    ),
    ...(thread ? linked(t("The thread"), thread) : []),
    ...related,
  ];
}
