// Draws the pictures in docs/images from the demo: node scripts/pictures.ts [FOLDER]
// The bot's text is what the adapters send. Its styling only approximates each platform's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import * as discord from "../adapters/discord/render.ts";
import { escapePlain } from "../adapters/slack/markup.ts";
import { renderSlackForm } from "../adapters/slack/modals.ts";
import * as slack from "../adapters/slack/render.ts";
import { withCeiling } from "../src/engine/ceiling.ts";
import { REPLAYED } from "../src/service/demo.ts";
import { briefingPage } from "../src/exports/briefing.ts";
import { cardView } from "../src/report/card/card.ts";
import { decisionForm } from "../src/messages/forms/decision.ts";
import { statusView } from "../src/messages/status.ts";
import { launchChromium, PHONE } from "../test/support/chromium.ts";
import { convene, run } from "../test/support/council.ts";

const [folder = "docs/images"] = process.argv.slice(2);
const STYLE = `body { margin: 0; padding: 14px; font: 15px/1.4 Lato, "Noto Sans", sans-serif }
  .slack { color: #1d1c1d } .discord { color: #dbdee1; background: #313338 }
  .rich { white-space: pre-wrap } hr { border: 0; border-top: 1px solid #8885 }
  p, ul, ol { margin: 0 } ul, ol { padding-left: 20px } section { margin: 10px 0 } small { opacity: .7 }
  blockquote { margin: 2px 0; padding-left: 10px; border-left: 4px solid #8885 }
  button { font: inherit; font-size: 13px; color: inherit; background: #8882; border: 1px solid #8886;
    border-radius: 5px; padding: 5px 9px; margin: 0 6px 6px 0 }
  article + article { margin-top: 14px } h3 { margin: 0 } label { display: block; margin: 5px 0 }
  label small { display: block; margin-left: 21px }
  .field { height: 26px; margin-top: 4px; border: 1px solid #8888; border-radius: 5px }`;
/** Narrow enough to read when a phone shrinks it. */
const NARROW = { width: 480, height: 200 };

function mrkdwn(text: string): string {
  return text
    .split("\n")
    .map((row) => row.replace(/^\*(.*)\*$/, "<b>$1</b>"))
    .map((row) =>
      row.startsWith("> ") ? `<blockquote>${row.slice(2)}</blockquote>` : `<p>${row}</p>`,
    )
    .join("");
}

const TAGS = { bold: "b", italic: "i", strike: "s", code: "code" };

function inlineHtml({ elements }): string {
  const html = ({ text, url, style = {} }) =>
    Object.entries(TAGS)
      .filter(([format]) => style[format])
      .reduce(
        (inner, [, tag]) => `<${tag}>${inner}</${tag}>`,
        url ? `<a href="#">${escapePlain(text)}</a>` : escapePlain(text),
      );
  return elements.map(html).join("");
}

function richHtml(element): string {
  if (element.type !== "rich_text_list") {
    const tag =
      { rich_text_quote: "blockquote", rich_text_preformatted: "pre" }[element.type] ?? "p";
    return `<${tag} class="rich">${inlineHtml(element)}</${tag}>`;
  }
  const { style, indent, offset = 0, elements } = element;
  const tag = style === "ordered" ? "ol" : "ul";
  const items = elements.map((item) => `<li>${inlineHtml(item)}</li>`).join("");
  return `<${tag} start="${offset + 1}" style="margin-left: ${indent * 20}px">${items}</${tag}>`;
}

function slackHtml(view): string[] {
  return slack.renderBlocks(view, null).map((block) => {
    if (block.type === "section") return mrkdwn(block.text.text);
    if (block.type === "divider") return "<hr>";
    if (block.type === "rich_text") return block.elements.map(richHtml).join("");
    if (block.type === "context") return `<small>${mrkdwn(block.elements[0].text)}</small>`;
    return block.elements.map(({ text }) => `<button>${text.text}</button>`).join("");
  });
}

function slackFormHtml(form, place): string {
  const { title, blocks, close, submit } = renderSlackForm(form, {
    place,
    shownIn: null,
    depth: 1,
  });
  const radio = ({ text, description }) =>
    `<label><input type="radio"> ${escapePlain(text.text)}<small>${escapePlain(description?.text ?? "")}</small></label>`;
  const fields = blocks.map(
    ({ label, optional, element }) =>
      `<b>${label.text}</b> ${optional ? "<small>(optional)</small>" : ""}
      ${element.options?.map(radio).join("") ?? '<div class="field"></div>'}`,
  );
  const buttons = `<button>${close.text}</button><button>${submit.text}</button>`;
  return `<h3>${title.text}</h3>${sections([...fields, buttons])}`;
}

function discordHtml(view): string[] {
  const paragraphHtml = (paragraph) =>
    paragraph
      .split(/^-# (.*)$/m)
      .map((it, at) =>
        at % 2 ? `<small>${marked(it, { async: false })}</small>` : marked(it, { breaks: true }),
      )
      .join("");
  return discord
    .renderForDiscord(view)
    .body.components.flatMap(({ content, components: buttons }) => {
      if (content) return content.split("\n\n").map(paragraphHtml);
      return buttons?.map(({ label }) => `<button>${label}</button>`).join("") ?? "<hr>";
    });
}

function sections(parts): string {
  return parts.map((it) => `<section>${it}</section>`).join("");
}

function fromBot(parts): string {
  return `<article><b>Council</b> <small>APP</small>${sections(parts)}</article>`;
}

function fromPerson({ name: author, text }): string {
  return `<article><b>${author}</b><p>${escapePlain(text)}</p></article>`;
}

function styled(platform, ...parts): string {
  return `<style>${STYLE}</style><body class="${platform}">${parts.join("")}`;
}

const recording = (name) => readFileSync(new URL(`../demo/${name}.json`, import.meta.url), "utf8");
const record = run(convene(JSON.parse(recording("topic"))), ({ step }) => recording(step.key));
// One model wrote the replies, so they must not be drawn as several vendors' work.
for (const it of [...record.charter.seats, ...record.turns]) it.model = REPLAYED;
record.charter = withCeiling({ ...record.charter, replay: true, referee: REPLAYED });

await using browser = await launchChromium();
async function draw(file, html, viewport): Promise<void> {
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
  await page.setContent(html);
  await page.screenshot({ path: join(folder, file), fullPage: true });
}

const card = styled("slack", fromBot(slackHtml(cardView(record, slack.fitsSlack))));
await draw("card.png", card, { width: 760, height: 400 });
await draw("card-slack.png", card, PHONE);
const discordCard = fromBot(discordHtml(cardView(record, discord.fitsDiscord)));
await draw("card-discord.png", styled("discord", discordCard), PHONE);

const { sources, question, place } = record.charter;
const isBlind = ({ step }) => step.startsWith("r1-");
const afterBlindRound = {
  ...record,
  turns: record.turns.filter(isBlind),
  attempts: record.attempts.filter(isBlind),
};
const request = { name: sources[0].name, text: `@council convene a council: ${question}` };
const thread = [...sources.slice(-3), request].map(fromPerson);
const status = fromBot(slackHtml(statusView(afterBlindRound)));
await draw("request.png", styled("slack", ...thread, status), NARROW);
await draw("decision.png", styled("slack", slackFormHtml(decisionForm(record), place)), NARROW);

// The page is long, so its picture is three phone screens: the top, the dissent and the trade-offs.
const briefing = briefingPage({ ...record, convenedAt: Date.UTC(2026, 11, 31) });
const screens: string[] = [];
for (const start of ["body", ".dissent", "#weighing"]) {
  const page = await browser.newPage({
    viewport: { ...PHONE, height: 1200 },
    deviceScaleFactor: 1.5,
  });
  await page.setContent(briefing);
  await page
    .locator(start)
    .evaluate((it) =>
      it.ownerDocument.defaultView?.scrollTo(0, it.getBoundingClientRect().top - 28),
    );
  screens.push(
    `<img width="${PHONE.width}" src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`,
  );
}
const sheet = `<body style="display: flex; align-items: start; gap: 16px; margin: 16px; background: #d9d6ce">${screens.join("")}`;
await draw("briefing.png", sheet, { width: 3 * PHONE.width + 64, height: 400 });
