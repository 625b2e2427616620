import type { Line, Section } from "../../src/views/view.ts";

const INLINE_MARKUP = /[\\*_~`|<[\]]/g;
/** What Discord acts on with no markup around it: addresses, invites, mass pings, emoji names. */
const BARE_TRIGGER = /:(?=\/\/)|(?<=discord(?:app)?)\.(?=\w)|@(?=everyone|here)|:(?=[\w+\\-]+:)/gi;
const BLOCK_MARKER = /^(\s*)([#>+-])/;
const LIST_NUMBER = /^(\s*\d+)([.)])(?=\s)/;

/** Discord hides a backslash before punctuation, so people see and copy the original characters. */
function escapeRow(row: string): string {
  return row
    .replace(INLINE_MARKUP, "\\$&")
    .replace(BARE_TRIGGER, "\\$&")
    .replace(BLOCK_MARKER, "$1\\$2")
    .replace(LIST_NUMBER, "$1\\$2");
}

/** Discord's line styles end at a line break, so each row of a text is styled by itself. */
function rowsOf(text: string): string[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/).map(escapeRow);
}

function prefixOf(line: Line, quiet: boolean, first: boolean): string {
  const small = quiet ? "-# " : "";
  if (line.style === "quote") return `> ${small}`;
  if (line.style !== "bullet") return small;
  // Small print cannot hold a list.
  if (quiet) return first ? "-# • " : small;
  return first ? "- " : "  ";
}

function lineMarkdown(line: Line, quiet: boolean): string[] {
  return rowsOf(line.text).map((row, index) => {
    if (row.trim() === "") return line.style === "quote" ? "> " : "";
    const text = line.url === undefined ? row : `[${row}](<${line.url}>)`;
    const ping = line.mention && index === 0 ? `<@${line.mention.id}> ` : "";
    return prefixOf(line, quiet, index === 0) + ping + text;
  });
}

function sectionMarkdown({ heading = "", lines, quiet = false }: Section): string {
  const headingRows = rowsOf(heading)
    .map((row) => row.trim())
    .filter((row) => row !== "")
    .map((row) => `${quiet ? "-# " : ""}**${row}**`);
  return [...headingRows, ...lines.flatMap((line) => lineMarkdown(line, quiet))].join("\n");
}

export function toMarkdown(sections: Section[]): string {
  return sections
    .map(sectionMarkdown)
    .filter((text) => text.trim() !== "")
    .join("\n\n");
}
