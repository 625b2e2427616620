// Canvases and e-mails, which Slack serves as HTML of a size that it does not state.
import type { SlackFile } from "./content.ts";
import { escapeEntities } from "./markup.ts";

const CANVAS_ROOT = "quip-canvas-content";
/** Slack sends its sign-in page with status 200, in an older form and a newer one. */
const SIGN_IN = /data-qa="signin|"redirectURL"\s*:|>Sign in( to Slack| \| Slack)?<\/(title|h1)>/i;
/** A canvas writes every list as `ul`. Style 6 is numbered, and style 7 is a checklist. */
const CANVAS_LIST = /<div[^<>]* data-section-style=['"]([67])['"][^]*?(?:<\/div>|$)/g;

export function pageKind({ mode, filetype }: SlackFile): "canvas" | "e-mail" | null {
  const kinds = [mode, filetype];
  if (kinds.includes("email")) return "e-mail";
  return kinds.includes("quip") || kinds.includes("canvas") ? "canvas" : null;
}

/** The page with what Slack draws around it and on it. Null for the sign-in page. */
export function standardHtml(file: SlackFile, html: string): string | null {
  if (SIGN_IN.test(html) && !html.includes(CANVAS_ROOT)) return null;
  const page = pageKind(file) === "canvas" ? withListMarks(html) : emailHeaders(file) + html;
  // The byte order mark outranks any charset that an e-mail's own HTML names.
  return `\uFEFF${page}`;
}

function withListMarks(html: string): string {
  return html.replace(CANVAS_LIST, (list, style) =>
    style === "6"
      ? list.replace(/<(\/?)ul\b/g, "<$1ol")
      : list.replace(/<li\b[^<>]*>/g, (tag) => tag + (/\bchecked\b/.test(tag) ? "☒ " : "☐ ")),
  );
}

function emailHeaders({ from, to, cc, headers, subject }: SlackFile): string {
  const people = (list: SlackFile["from"] = []): string =>
    list.map(({ name, address }) => [name, address && `<${address}>`].join(" ").trim()).join(", ");
  const fields = {
    From: people(from),
    To: people(to),
    Cc: people(cc),
    Date: headers?.date,
    Subject: subject,
  };
  const rows = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}: ${escapeEntities(value)}<br>` : [],
  );
  return `<header>${rows.join("")}</header>`;
}
