import type { Line, Section, Span } from "../../src/view/view.ts";
import { joinSpans, LINE_BREAK, listDepth, listMarker, spanRows } from "../views.ts";

const INLINE_MARKUP = /[\\*_~`|<[\]]/g;
/** What Discord acts on with no markup around it: addresses, invites, mass pings, emoji names. */
const BARE_TRIGGER = /:(?=\/\/)|(?<=discord(?:app)?)\.(?=\w)|@(?=everyone|here)|:(?=[\w+\\-]+:)/gi;
const BLOCK_MARKER = /^(\s*)([#>+-])/;
const LIST_NUMBER = /^(\s*\d+)([.)])(?=\s)/;
/** What could end the emphasis around inline code, where nothing can be escaped. */
const ENDS_EMPHASIS = /[*~\\]/;
/** A zero-width space, which keeps two markers from being read as one. */
const GAP = "\u200B";

/** Discord hides a backslash before punctuation, so people see and copy the original characters. */
function escapeInline(text: string): string {
  return text.replace(INLINE_MARKUP, "\\$&").replace(BARE_TRIGGER, "\\$&");
}

/** Gives up the formats that Discord cannot combine safely. A strike changes what is said, so it stays. */
function combinable(span: Span): Span {
  if (span.text.trim() === "") return { text: span.text };
  if (!span.code) return span;
  const endsEmphasis = ENDS_EMPHASIS.test(span.text);
  if (span.url || (span.struck && endsEmphasis)) return { ...span, code: undefined };
  return endsEmphasis ? { text: span.text, code: true } : span;
}

function inlineCode(text: string): string {
  if (!text.includes("`")) return `\`${text}\``;
  const padded = text.replace(/`(?=`)/g, `\`${GAP}`).replace(/^(?= *`)|(?<=` *)$/g, " ");
  return `\`\`${padded}\`\``;
}

function spanMarkdown({ text, bold, italic, struck, code, url }: Span): string {
  if (!(bold ?? italic ?? struck ?? code ?? url)) return escapeInline(text);
  // A marker counts only beside a word, so spaces stay outside.
  const words = code ? text : text.trim();
  const start = text.indexOf(words);
  let marked = code ? inlineCode(words) : escapeInline(words);
  if (italic) marked = `*${marked}*`;
  if (bold) marked = `**${marked}**`;
  if (struck) marked = `~~${marked}${marked.endsWith("~") ? GAP : ""}~~`;
  if (url) marked = `[${marked}](<${url}>)`;
  return text.slice(0, start) + marked + text.slice(start + words.length);
}

function rowMarkdown(spans: Span[]): string {
  return joinSpans(spans.map(combinable))
    .map(spanMarkdown)
    .reduce((row, next) => row + (/^[*~`]/.test(next) && /[*~`]$/.test(row) ? GAP : "") + next, "")
    .replace(BLOCK_MARKER, "$1\\$2")
    .replace(LIST_NUMBER, "$1\\$2");
}

/** Discord has no longer fence and no escape in a code block, so three backticks are kept apart. */
function codeBlock(rows: Span[][]): string[] {
  const code = rows.map((row) => row.map(({ text }) => text).join("")).join("\n");
  return code.trim() === "" ? [] : ["```", code.replace(/``(?=`)/g, `\`\`${GAP}`), "```"];
}

function linePrefix(line: Line, quiet: boolean, first: boolean): string {
  const small = quiet || line.style === "note" ? "-# " : "";
  if (line.style === "quote") return `> ${small}`;
  // Small print cannot hold a list.
  if (small) return first ? small + listMarker(line) : small;
  const marker = listMarker(line, "-");
  return "   ".repeat(listDepth(line)) + (first ? marker : " ".repeat(marker.length));
}

/** Discord's line styles end at a line break, so each row of a text is styled by itself. */
function lineMarkdown(line: Line, quiet: boolean): string[] {
  const rows = spanRows(line);
  if (line.style === "code") return codeBlock(rows);
  return rows.map(rowMarkdown).map((row, index) => {
    if (row.trim() === "") return line.style === "quote" ? "> " : "";
    const ping = line.mention && index === 0 ? `<@${line.mention.id}> ` : "";
    return linePrefix(line, quiet, index === 0) + ping + row;
  });
}

function sectionMarkdown({ heading = "", lines, quiet, isAnswer }: Section): string {
  // Inside an answer, small print is for notes alone.
  const isSmall = Boolean(quiet && !isAnswer);
  const headingRows = heading
    .split(LINE_BREAK)
    .filter((row) => row.trim() !== "")
    .map((row) => (isSmall ? "-# " : "") + rowMarkdown([{ text: row.trim(), bold: true }]));
  return [...headingRows, ...lines.flatMap((line) => lineMarkdown(line, isSmall))].join("\n");
}

export function toMarkdown(sections: Section[]): string {
  return sections
    .map(sectionMarkdown)
    .filter((text) => text.trim() !== "")
    .join("\n\n");
}
