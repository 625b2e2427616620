import { isBlindRoundClosed } from "../../../council/flow/steps.ts";
import { type CouncilRecord, linkTo } from "../../../council/record/record.ts";
import { topicOf } from "../../../council/record/topic.ts";
import { clip } from "../../../text/text.ts";
import { dateOf } from "../../../text/dates.ts";
import { type Presentation, presentationOf } from "../../presentation/presentation.ts";
import { present } from "../../sections.ts";
import { costLine, parentText } from "../../words.ts";
import { agreements } from "./agreements.ts";
import { FIGURE_STYLE } from "./figure-style.ts";
import { type Fragment, type Html, html } from "./html.ts";
import { overview } from "./overview.ts";
import { inline, note } from "./parts.ts";
import { seats } from "./seats.ts";
import { STYLE } from "./style.ts";
import { beforeYouDecide, conflicts, openQuestions, paths, risks } from "./weighing.ts";

/** No script runs and nothing is fetched, even if some text were to escape its element. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
/** The overview has the whole of a longer question. */
const TITLE_CHARACTERS = 240;

const STAGES = [
  { id: "overview", title: "Overview", draw: overview },
  { id: "seats", title: "Seats", draw: seats },
  { id: "agreements", title: "Agreements", draw: agreements },
  { id: "conflicts", title: "Conflicts", draw: conflicts, empty: "No dispute is on record." },
  { id: "risks", title: "Risks", draw: risks, empty: "No risk is on record." },
  { id: "paths", title: "Paths", draw: paths, empty: "No seat has proposed one." },
  { id: "questions", title: "Open questions", draw: openQuestions, empty: "None is on record." },
  {
    id: "decide",
    title: "Before you decide",
    draw: beforeYouDecide,
    empty: "This council has given you nothing to go on.",
  },
];

/** One page that needs no network and no script. */
export function briefingHtml(record: CouncilRecord): string {
  const shown = presentationOf(record);
  const { id, asker } = record.charter;
  const question = clip(shown.wording.say(topicOf(record).question), TITLE_CHARACTERS);
  const contents = STAGES.map((stage) => html`<li><a href="#${stage.id}">${stage.title}</a></li>`);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>Briefing: ${question}</title>
        ${STYLE}${FIGURE_STYLE}
      </head>
      <body>
        <header>
          ${note(html`Council briefing · convened by ${inline(asker.name)} on ${dateOf(record.convenedAt)}`)}
          <h1 dir="auto">${question}</h1>
          <p class="note">
            This briefing is neither the decision nor the record. Models wrote the arguments; a
            person decides. The record has every prompt and reply: <code>council show ${id}</code>
          </p>
        </header>
        <nav aria-label="Stages">
          <ol>
            ${contents}
          </ol>
        </nav>
        <main>${STAGES.map((stage, index) => stageOf(shown, stage, index + 1))}</main>
        <footer>${footer(record)}</footer>
      </body>
    </html>`.markup;
}

function stageOf(
  shown: Presentation,
  { id, title, draw, empty }: (typeof STAGES)[number],
  number: number,
): Html {
  const isWithheld = !isBlindRoundClosed(shown.record) && draw !== overview && draw !== seats;
  const body = isWithheld
    ? [note("Not shown until the first round closes.")]
    : present(draw(shown));
  return html`<section id="${id}">
    <h2><span aria-hidden="true">${number}</span> ${title}</h2>
    ${body.length > 0 ? body : note(empty)}
  </section>`;
}

function footer(record: CouncilRecord): Html[] {
  const { id, parent, replay } = record.charter;
  const thread = linkTo(record, "card") ?? linkTo(record, "status");
  return present<Fragment>([
    replay ? `Demo replay · council ${id}` : `${costLine(record)} · council ${id}`,
    thread && linked("The thread", thread),
    parent && linked(parentText(parent), parent.link),
    ...record.children.map((child) => `Followed up in council ${child}`),
  ]).map(note);
}

function linked(text: string, url: string | null): Fragment {
  return url?.startsWith("https://") ? html`<a href="${url}">${text}</a>` : text;
}
