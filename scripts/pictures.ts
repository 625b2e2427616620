// Draws the pictures in docs/images from a sample council: node scripts/pictures.ts [SAMPLE] [FOLDER]
// A card's text is what the adapters send. Its styling only approximates each platform's.
import { join } from "node:path";
import { marked } from "marked";
import * as discord from "../adapters/discord/render.ts";
import * as slack from "../adapters/slack/render.ts";
import { REPLAYED } from "../src/service/demo.ts";
import { briefingHtml } from "../src/views/exports/html/briefing.ts";
import { cardView } from "../src/views/card/card.ts";
import { launchChromium, PHONE } from "../test/support/chromium.ts";
import { sample } from "../test/support/council.ts";

const [name = "offer", folder = "docs/images"] = process.argv.slice(2);
const STYLE = `body { margin: 0; padding: 14px; font: 15px/1.4 "Noto Sans", sans-serif }
  .slack { color: #1d1c1d } .discord { color: #dbdee1; background: #313338 }
  p, ul { margin: 0 } ul { padding-left: 20px } section { margin: 10px 0 } small { opacity: .7 }
  blockquote { margin: 2px 0; padding-left: 10px; border-left: 4px solid #8885 }
  button { font: inherit; font-size: 13px; color: inherit; background: #8882; border: 1px solid #8886;
    border-radius: 5px; padding: 5px 9px; margin: 0 6px 6px 0 }`;

function mrkdwn(text: string): string {
  return text
    .split("\n")
    .map((row) => row.replace(/^\*(.*)\*$/, "<b>$1</b>"))
    .map((row) =>
      row.startsWith("> ") ? `<blockquote>${row.slice(2)}</blockquote>` : `<p>${row}</p>`,
    )
    .join("");
}

function slackHtml(record): string[] {
  return slack.renderBlocks(cardView(record, slack.fits), null).map((block) => {
    if (block.type === "section") return mrkdwn(block.text.text);
    if (block.type === "context") return `<small>${mrkdwn(block.elements[0].text)}</small>`;
    return block.elements.map(({ text }) => `<button>${text.text}</button>`).join("");
  });
}

function discordHtml(record): string[] {
  const [text, row] = discord.render(cardView(record, discord.fits)).body.components;
  const rowHtml = (it) =>
    it.startsWith("-# ") ? `<small>${marked(it.slice(3), { async: false })}</small>` : marked(it);
  return [
    ...text.content.split("\n\n").map((paragraph) => paragraph.split("\n").map(rowHtml).join("")),
    row.components.map(({ label }) => `<button>${label}</button>`).join(""),
  ];
}

// One model wrote the samples, so they must not be drawn as several vendors' work.
const record = sample(name);
for (const it of [...record.charter.seats, ...record.turns]) it.model = REPLAYED;
Object.assign(record.charter, { replay: true, referee: REPLAYED });

await using browser = await launchChromium();
async function draw(file, html, viewport): Promise<void> {
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
  await page.setContent(html);
  await page.screenshot({ path: join(folder, file), fullPage: true });
}

function message(platform, parts): string {
  const sections = parts.map((it) => `<section>${it}</section>`).join("");
  return `<style>${STYLE}</style><body class="${platform}"><b>Council</b> <small>APP</small>${sections}`;
}

await draw("card.png", message("slack", slackHtml(record)), { width: 1000, height: 400 });
await draw("card-slack.png", message("slack", slackHtml(record)), PHONE);
await draw("card-discord.png", message("discord", discordHtml(record)), PHONE);

// The page is long, so its picture is three phone screens: the top, the camps and the grid.
const briefing = briefingHtml({ ...record, convenedAt: Date.UTC(2026, 11, 25) });
const screens: string[] = [];
for (const start of ["body", "h3:has(+ .movement)", ".grid tbody:nth-last-child(3)"]) {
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
