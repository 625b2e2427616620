import type { types } from "@slack/bolt";
import type { Button, Line, Section, View } from "../../src/views/view.ts";
import { bold, escapeLine, escapePlain } from "./markup.ts";
import { limitMentions, truncate } from "../views.ts";

// Slack allows 3,000 characters a block and 50 blocks, and refuses a message near 13,000
// characters. How it counts non-ASCII text is not documented, hence the margins.
const MAX_BLOCK_CHARS = 2900;
const MAX_MESSAGE_CHARS = 11_500;
const MAX_MESSAGE_BLOCKS = 48;
const MAX_ROW_BUTTONS = 25;
const MAX_LABEL_CHARS = 75;
/** Stays under the 4,000 that an edit allows even if every character is escaped. */
const MAX_NOTIFICATION_CHARS = 300;
const USER_ID = /^[UW][A-Z0-9]+$/;
const PREFIXES = { bullet: "• ", quote: "> " };

/** A button's value outside a thread. Slack refuses an empty one. */
export const NO_THREAD = "-";

/** For a post: Slack is to find no markup or mention in its text, and to preview no link. */
export const AS_WRITTEN = {
  mrkdwn: false,
  parse: "none",
  unfurl_links: false,
  unfurl_media: false,
} as const;

/** Buttons carry `thread`, because a press on an ephemeral message comes without the message. */
export function renderBlocks(
  view: View,
  thread: string | null,
  { pings = false } = {},
): types.KnownBlock[] {
  const body = limitMentions(view, (id) => pings && USER_ID.test(id)).sections.flatMap(
    renderSection,
  );
  return [
    ...(body.length > 0 ? body : renderSection({ lines: [{ text: view.title }] })),
    ...renderButtons(view.buttons, thread),
  ];
}

export function renderNotification(view: View): string {
  return escapePlain(truncate(view.title, MAX_NOTIFICATION_CHARS));
}

export function fits(view: View): boolean {
  return fitsMessage(renderBlocks(view, null));
}

/** Spreads blocks over as many messages as they need. */
export function paginate(blocks: types.KnownBlock[]): types.KnownBlock[][] {
  return pack(blocks, fitsMessage);
}

export function plainText(text: string, maxChars: number): types.PlainTextElement {
  return { type: "plain_text", text: truncate(text, maxChars), emoji: false };
}

function fitsMessage(blocks: types.KnownBlock[]): boolean {
  return blocks.length <= MAX_MESSAGE_BLOCKS && JSON.stringify(blocks).length <= MAX_MESSAGE_CHARS;
}

function renderSection({ heading, lines, quiet }: Section): types.KnownBlock[] {
  const rows = [
    ...(heading?.trim() ? renderRows(heading.replace(/\s+/g, " "), bold) : []),
    ...lines.flatMap(renderLine),
  ];
  return pack(rows, (group) => group.join("\n").length <= MAX_BLOCK_CHARS)
    .map((group) => group.join("\n"))
    .filter((text) => text.trim() !== "")
    .map((text) => {
      const element = { type: "mrkdwn", text, verbatim: true } as const;
      // Without `expand`, Slack may fold a long section behind "see more".
      return quiet
        ? { type: "context", elements: [element] }
        : { type: "section", text: element, expand: true };
    });
}

function renderLine({ text, style, url, mention }: Line): string[] {
  const link = (row: string): string =>
    url ? `<${url.replaceAll("&", "&amp;")}|${escapeLine(row)}>` : escapeLine(row);
  return text.split(/\r\n?|\n/).flatMap((row, index) => {
    const continuesBullet = style === "bullet" && index > 0;
    const prefix = continuesBullet ? "   " : style ? PREFIXES[style] : "";
    const ping = mention && index === 0 ? `<@${mention.id}> ` : "";
    return renderRows(row, (piece) => prefix + ping + link(piece));
  });
}

/** Halves a row that outgrows a block before it is escaped, so that no entity is cut in two. */
function renderRows(text: string, render: (piece: string) => string): string[] {
  const row = render(text);
  if (row.length <= MAX_BLOCK_CHARS || text.length <= 2) return [row];
  const middle = Math.floor(text.length / 2);
  const afterSpace = text.lastIndexOf(" ", middle) + 1;
  const betweenCharacters = text.slice(0, middle).isWellFormed() ? middle : middle + 1;
  const cut = afterSpace > middle / 2 ? afterSpace : betweenCharacters;
  return [text.slice(0, cut), text.slice(cut)].flatMap((half) => renderRows(half, render));
}

function renderButtons(buttons: Button[], thread: string | null): types.ActionsBlock[] {
  return pack(buttons, (row) => row.length <= MAX_ROW_BUTTONS).map((row) => ({
    type: "actions",
    elements: row.map(({ label, action }) => ({
      type: "button",
      text: plainText(label, MAX_LABEL_CHARS),
      action_id: action,
      value: thread ?? NO_THREAD,
    })),
  }));
}

function pack<T>(items: T[], hasRoom: (group: T[]) => boolean): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && hasRoom([...last, item])) last.push(item);
    else groups.push([item]);
  }
  return groups;
}
