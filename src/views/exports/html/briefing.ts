import { isBlindRoundClosed } from "../../../council/flow/steps.ts";
import { decisionInForce } from "../../../council/record/decisions.ts";
import { type CouncilRecord, linkTo } from "../../../council/record/record.ts";
import { titleOf } from "../../../council/verdict/title.ts";
import { type Presentation, presentationOf } from "../../presentation/presentation.ts";
import { withheldUntil } from "../../presentation/seal.ts";
import { present } from "../../sections.ts";
import { childText, costLine, parentText } from "../../words.ts";
import { agreements } from "./agreements.ts";
import { background } from "./background.ts";
import { FIGURE_STYLE } from "./figure-style.ts";
import { type Fragment, type Html, html } from "./html.ts";
import { NAVIGATION_STYLE } from "./navigation-style.ts";
import { overview } from "./overview.ts";
import { inline, note, utcDate } from "./parts.ts";
import { seats } from "./seats.ts";
import { STYLE } from "./style.ts";
import { cautions, conflicts, openQuestions, paths, risks } from "./weighing.ts";

/** No script runs and nothing is fetched, even if some text were to escape its element. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

interface Stage {
  id: string;
  title: string;
  draw: (shown: Presentation) => Fragment[];
  empty?: string;
}

function stagesOf(record: CouncilRecord): Stage[] {
  return [
    { id: "overview", title: "Overview", draw: overview },
    { id: "seats", title: "Seats", draw: seats },
    { id: "agreements", title: "Agreements", draw: agreements },
    { id: "conflicts", title: "Conflicts", draw: conflicts, empty: "No dispute is on record." },
    { id: "risks", title: "Risks", draw: risks, empty: "No risk is on record." },
    { id: "paths", title: "Paths", draw: paths, empty: "No seat has proposed one." },
    { id: "questions", title: "Open questions", draw: openQuestions, empty: "None is on record." },
    {
      id: "decide",
      title: decisionInForce(record) ? "What to watch" : "Before you decide",
      draw: cautions,
      empty: "This council has given you nothing to go on.",
    },
  ];
}

/** One page that needs no network and no script. */
export function briefingHtml(record: CouncilRecord): string {
  const shown = presentationOf(record);
  const isRefereesTitle = titleOf(record) === shown.verdict.title;
  const stages = stagesOf(record);
  const contents = stages.map((stage) => html`<li><a href="#${stage.id}">${stage.title}</a></li>`);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>Briefing: ${shown.title}</title>
        ${STYLE}${NAVIGATION_STYLE}${FIGURE_STYLE}
      </head>
      <body>
        <header>
          ${note(`AI council briefing · ${utcDate(record.convenedAt)}${isRefereesTitle ? " · the referee's title" : ""}`)}
          <h1 dir="auto">${shown.title}</h1>
        </header>
        <nav aria-label="Stages">
          <ol>
            ${contents}
          </ol>
        </nav>
        <main>${stages.map((stage, index) => stageOf(shown, stage, index + 1))}</main>
        <footer>${footer(record)}</footer>
        ${background(record)}
      </body>
    </html>`.markup;
}

function stageOf(shown: Presentation, { id, title, draw, empty }: Stage, number: number): Html {
  const isWithheld = !isBlindRoundClosed(shown.record) && draw !== overview && draw !== seats;
  const body = isWithheld
    ? [note(`Not shown ${withheldUntil(shown.record)}.`)]
    : present(draw(shown));
  return html`<section id="${id}">
    <h2><span aria-hidden="true">${number}</span> ${title}</h2>
    ${body.length > 0 ? body : note(empty)}
  </section>`;
}

function footer(record: CouncilRecord): Html[] {
  const { id, asker, parent, replay } = record.charter;
  const thread = linkTo(record, "card") ?? linkTo(record, "status");
  return present<Fragment>([
    html`This briefing is neither the decision nor the record. Models wrote the arguments; a person
      decides. The record has every prompt and reply: <code>council show ${id}</code>`,
    html`Convened by ${inline(asker.name)}`,
    replay ? `Demo replay · council ${id}` : `${costLine(record)} · council ${id}`,
    thread && linked("The thread", thread),
    parent && linked(parentText(parent), parent.link),
    ...record.children.map((child) => childText(record, child)),
  ]).map(note);
}

function linked(text: string, url: string | null): Fragment {
  return url?.startsWith("https://") ? html`<a href="${url}">${text}</a>` : text;
}

/** In a terminal the asker is a login name, which has no place in a file that gets passed on. */
export function briefingPage(record: CouncilRecord): string {
  const { charter, stop } = record;
  if (charter.place.platform !== "terminal") return briefingHtml(record);
  const by = { id: "", name: "someone at a terminal" };
  return briefingHtml({
    ...record,
    charter: { ...charter, asker: by },
    stop: stop && { ...stop, by },
  });
}
