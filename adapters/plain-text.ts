// A view as text, for a terminal, a coding agent or an attached file.
import { stripVTControlCharacters } from "node:util";
import type { Line, Section, Span } from "../src/view/view.ts";
import {
  answerLines,
  LINE_BREAK,
  limitMentions,
  listDepth,
  listMarker,
  runs,
  spanRows,
} from "./views.ts";

/** Every row of an answer begins with one of these, so its text can begin none. */
const GUTTER = "┃ ";
const NOTE_GUTTER = "┣━ ";
const MIN_COLUMNS = 10;
const WORD = /\s*\S+|\s+/g;
// oxlint-disable-next-line no-control-regex -- A style's escape sequence takes no room.
const CELL = /\u001B\[\d+m|./gsu;

export interface Screen {
  /** Without `paint`, emphasis is written as in Markdown. */
  paint?: (style: "bold" | "italic" | "strikethrough" | "dim", text: string) => string;
  /** An answer is wrapped to this width, because a row that the screen wraps has no gutter. */
  columns?: number;
}

/** An escape sequence in a model's words could repaint the screen or write to the clipboard. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, "");
}

export function plainSections(sections: Section[], screen: Screen = {}): string {
  const named = limitMentions(sections, () => false);
  return runs(named, (it) => it.isAnswer)
    .map(([isAnswer, run]) =>
      isAnswer
        ? run.flatMap((it) => answerText(it, screen) || []).join(`\n${GUTTER.trim()}\n`)
        : run.map((it) => sectionText(it, screen)).join("\n\n"),
    )
    .join("\n\n");
}

function sectionText({ heading, lines, quiet }: Section, { paint }: Screen): string {
  const rows = lines
    .flatMap((line) => lineRows(line, { paint }))
    .map((row) => (quiet && paint ? paint("dim", row) : row));
  const top = heading ? [paint?.("bold", inert(heading)) ?? inert(heading)] : [];
  return [...top, ...rows].join("\n");
}

function answerText(section: Section, { paint, columns }: Screen): string {
  return answerLines(section)
    .flatMap((line) => {
      const gutter = line.style === "note" ? NOTE_GUTTER : GUTTER;
      const rows = lineRows(line, { paint, columns: columns && columns - width(gutter) });
      return rows.map((row) => gutter + row);
    })
    .join("\n");
}

function lineRows(line: Line, { paint, columns }: Screen): string[] {
  const marker = line.style === "quote" ? "│ " : listMarker(line);
  const indent = line.style === "code" ? "" : "   ".repeat(listDepth(line));
  const hanging = line.style === "quote" ? marker : " ".repeat(marker.length);
  const room = columns && Math.max(columns - width(indent + marker), MIN_COLUMNS);
  return textRows(line, paint)
    .flatMap((row) => (room ? wrap(row.replaceAll("\t", "    "), room) : row))
    .map((row, index) => indent + (index === 0 ? marker : hanging) + row);
}

function textRows(line: Line, paint: Screen["paint"]): string[] {
  if (line.style === "code") {
    const fence = backticksAround(line.text, 3);
    return [fence, ...line.text.split(LINE_BREAK).map(inert), fence];
  }
  return spanRows({ ...line, url: undefined })
    .map((spans) => spans.map((span) => spanText(span, paint)).join(""))
    .map((row, at, { length }) => (line.url && at === length - 1 ? `${row} (${line.url})` : row));
}

function spanText(span: Span, paint: Screen["paint"]): string {
  const whole = inert(span.text);
  const words = span.code ? whole : whole.trim();
  if (words === "") return whole;
  let text = words;
  if (span.code) {
    const ticks = backticksAround(text, 1);
    text = [ticks, text, ticks].join(ticks.length > 1 ? " " : "");
  }
  if (span.italic) text = paint?.("italic", text) ?? `*${text}*`;
  if (span.bold) text = paint?.("bold", text) ?? `**${text}**`;
  // Many terminals cannot strike through, and a strike changes what is said.
  if (span.struck) text = `~~${paint?.("strikethrough", text) ?? text}~~`;
  if (span.url) text = `${text} (${span.url})`;
  return whole.replace(words, () => text);
}

function backticksAround(code: string, fewest: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(fewest, longest + 1));
}

/** Never too low: each character from the first wide script on counts as two columns. */
function width(text: string): number {
  const shown = stripVTControlCharacters(text);
  return shown.length + (shown.match(/[\u1100-\uD7FF\uE000-\uFFFF]/g)?.length ?? 0);
}

/** At spaces, and inside a word that is longer than a row. */
function wrap(text: string, columns: number): string[] {
  const pieces = (text.match(WORD) ?? []).flatMap((word) =>
    width(word) > columns ? (word.match(CELL) ?? []) : word,
  );
  const rows: string[] = [];
  let row = "";
  for (const piece of pieces) {
    if (width(row + piece) <= columns) {
      row += piece;
      continue;
    }
    rows.push(row);
    row = piece.trimStart();
  }
  return row === "" && rows.length > 0 ? rows : [...rows, row];
}
