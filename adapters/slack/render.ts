import type { types } from "@slack/bolt";
import type { Button, Line, Section, Span, View } from "../../src/view/view.ts";
import { bold, escapeLine, escapePart } from "./markup.ts";
import { fitsText, messageText } from "./message-text.ts";
import { richText, type RichLine } from "./rich-text.ts";
import {
  answerLines,
  halve,
  halveLine,
  limitMentions,
  listDepth,
  listMarker,
  runs,
  spanRows,
  truncate,
} from "../views.ts";

// Slack allows 3,000 characters a block and 50 blocks, and refuses a message near 13,000
// characters. How it counts non-ASCII text is not documented, hence the margins.
const MAX_BLOCK_CHARS = 2900;
const MAX_MESSAGE_CHARS = 11_500;
const MAX_MESSAGE_BLOCKS = 48;
const MAX_ROW_BUTTONS = 25;
const MAX_LABEL_CHARS = 75;
const USER_ID = /^[UW][A-Z0-9]+$/;
/** Counted as JSON. Well under a message's limit, so that a long answer can be spread over several. */
const MAX_RICH_BLOCK_CHARS = 5500;
const DIVIDER = { type: "divider" } as const;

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
  const sections = limitMentions(view.sections, (id) => pings && USER_ID.test(id));
  const body = runs(sections, (it) => it.isAnswer).flatMap(([isAnswer, run]) =>
    isAnswer ? renderAnswer(run) : run.flatMap(renderSection),
  );
  return [
    ...(body.length > 0 ? body : renderSection({ lines: [{ text: view.title }] })),
    ...renderButtons(view.buttons, thread),
  ];
}

/** A message's `text`. Give `blocks` where the message holds only some of the view's. */
export function renderNotification(view: View, blocks = renderBlocks(view, null)): string {
  return messageText(view.title, blocks);
}

/** A card whose notification is too long shortens every bottom line, and so loses no camp. */
export function fitsSlack(view: View): boolean {
  return fitsText(view.title) && fitsBlocks(view);
}

export function fitsBlocks(view: View): boolean {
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

/** No text can draw a divider, or the small print of a note. */
function renderAnswer(sections: Section[]): types.KnownBlock[] {
  const lines = sections.flatMap((section) =>
    answerLines(section).map((line, index) => ({ ...line, opensSection: index === 0 })),
  );
  const blocks = runs<RichLine, boolean>(lines, (it) => it.style === "note").flatMap(
    ([isNote, run]) => (isNote ? textBlocks(run.flatMap(renderLine), true) : richBlocks(run)),
  );
  return blocks.length > 0 ? [DIVIDER, ...blocks, DIVIDER] : [];
}

function renderSection({ heading, lines, quiet = false }: Section): types.KnownBlock[] {
  const kindFor = ({ style, spans, mention }: Line): "small" | "rich" | "plain" => {
    if (quiet || style === "note") return "small";
    return (spans || style === "code") && !mention ? "rich" : "plain";
  };
  const top = heading?.trim() ? renderRows(heading.replace(/\s+/g, " "), bold) : [];
  // The empty line gives the heading a run to go with, whatever kind of line follows.
  const headingLine: Line = { text: "" };
  return runs([headingLine, ...lines], kindFor).flatMap(([kind, run]) => {
    if (kind === "rich") return richBlocks(run);
    const rows = run.flatMap((line) => (line === headingLine ? top : renderLine(line)));
    return textBlocks(rows, kind === "small");
  });
}

/** One block, or halves of it until each is small enough. */
function richBlocks(lines: RichLine[]): types.KnownBlock[] {
  const block = richText(lines);
  if (block.elements.length === 0) return [];
  if (JSON.stringify(block).length <= MAX_RICH_BLOCK_CHARS) return [block];
  const [line] = lines;
  if (line && lines.length === 1) {
    const halves = halveLine(line);
    return halves ? halves.flatMap((half) => richBlocks([half])) : [block];
  }
  const middle = Math.ceil(lines.length / 2);
  return [lines.slice(0, middle), lines.slice(middle)].flatMap(richBlocks);
}

function textBlocks(rows: string[], isSmall: boolean): types.KnownBlock[] {
  return pack(rows, (group) => group.join("\n").length <= MAX_BLOCK_CHARS)
    .map((group) => group.join("\n"))
    .filter((text) => text.trim() !== "")
    .map((text) => {
      const element = { type: "mrkdwn", text, verbatim: true } as const;
      // Without `expand`, Slack may fold a long section behind "see more".
      return isSmall
        ? { type: "context", elements: [element] }
        : { type: "section", text: element, expand: true };
    });
}

/** As mrkdwn, which keeps a span's link but not its emphasis. */
function renderLine(line: Line): string[] {
  const marker = listMarker(line);
  const indent = line.style === "quote" ? "> " : "   ".repeat(listDepth(line));
  return spanRows(line).flatMap((spans, index) => {
    const ping = line.mention && index === 0 ? `<@${line.mention.id}> ` : "";
    const prefix = indent + (index > 0 ? marker && "   " : marker) + ping;
    const escape = spans.length > 1 ? escapePart : escapeLine;
    const pieces = spans.flatMap((span) => renderSpan(span, escape));
    const rows = pack(pieces, (group) => group.join("").length <= MAX_BLOCK_CHARS);
    return (rows.length > 0 ? rows : [[]]).map((row) => prefix + row.join(""));
  });
}

function renderSpan({ text, url }: Span, escape: (text: string) => string): string[] {
  return renderRows(text, (piece) =>
    url ? `<${url.replaceAll("&", "&amp;")}|${escape(piece)}>` : escape(piece),
  );
}

/** Halves a row that outgrows a block before it is escaped, so that no entity is cut in two. */
function renderRows(text: string, render: (piece: string) => string): string[] {
  const row = render(text);
  if (row.length <= MAX_BLOCK_CHARS || text.length <= 2) return [row];
  return halve(text).flatMap((half) => renderRows(half, render));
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
