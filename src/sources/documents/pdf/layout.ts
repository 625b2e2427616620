// Sets a page's phrases in lines and tables. The file's order is kept, as it follows the columns.
import { rowText } from "../table.ts";
import type { Box } from "./drawing.ts";
import type { Phrase } from "./phrases.ts";

/** Phrases that stand side by side, with all the lines of cells that wrap. */
type Row = Phrase[];
type Span = Pick<Box, "left" | "right">;

/** Anything taller is a column of prose. */
const MOST_LINES_IN_CELL = 8;

export function layOut(phrases: Phrase[], fields: Phrase[]): string {
  const rows: Row[] = [];
  for (const phrase of phrases) addPhrase(rows, phrase);
  for (const field of fields.toSorted((a, b) => a.left - b.left)) addField(rows, field);
  const blocks: Row[][] = [];
  for (const row of rows) {
    const block = blocks.at(-1);
    if (block && continuesTable(block, row)) block.push(row);
    else blocks.push([row]);
  }
  return blocks
    .flatMap((block) => (isTable(block) ? tableLines(block) : block.map(proseText)))
    .join("\n");
}

function overlaps(one: Span, other: Span): boolean {
  return one.left < other.right && other.left < one.right;
}

function isLevel(one: Box, other: Box): boolean {
  return one.top < other.bottom && other.top < one.bottom;
}

/** A phrase beside the last rows joins them into one: they were the lines of a cell. */
function addPhrase(rows: Row[], phrase: Phrase): void {
  const isAbove = (it: Phrase) => it.angle !== phrase.angle || it.bottom <= phrase.top;
  const start = rows.findLastIndex((row) => row.every(isAbove)) + 1;
  const beside = rows.slice(start).flat();
  const isCell =
    beside[0] &&
    rows.length - start <= MOST_LINES_IN_CELL &&
    beside[0].top - phrase.bottom < 3 * (phrase.bottom - phrase.top) &&
    (!overlaps(beside[0], phrase) || isLevel(beside[0], phrase));
  if (isCell) rows.splice(start, Infinity, [...beside, phrase]);
  else rows.push([phrase]);
}

/** A field goes beside the nearest text on its line, or else under the nearest above it. */
function addField(rows: Row[], field: Phrase): void {
  const middle = (it: Box) => (it.top + it.bottom) / 2;
  const distance = (it: Phrase) =>
    Math.max(0, it.left - field.right, field.left - it.right) / 20 +
    Math.abs(middle(it) - middle(field));
  const nearest = (found: Phrase[]) => found.toSorted((a, b) => distance(a) - distance(b))[0];
  const beside = nearest(rows.flat().filter((it) => isLevel(it, field)));
  const label = beside ?? nearest(rows.flat().filter((it) => it.top < field.top));
  const index = rows.findIndex((row) => label && row.includes(label));
  const row = rows[index];
  if (!beside || !row) return void rows.splice(index + 1, 0, [field]);
  const after = row.findLastIndex((it) => it.left <= field.left);
  row.splice(after + 1, 0, { ...field, top: beside.top, bottom: beside.bottom });
}

function cellSpans(row: Row): Span[] {
  const spans: Span[] = [];
  for (const { left, right } of row.toSorted((a, b) => a.left - b.left)) {
    const last = spans.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else spans.push({ left, right });
  }
  return spans;
}

function continuesTable(block: Row[], row: Row): boolean {
  const above = block.findLast((it) => cellSpans(it).length > 1);
  const [first] = row;
  if (!above || !first) return false;
  const { top, bottom, angle } = first;
  const gap = top - Math.max(...(block.at(-1) ?? above).map((it) => it.bottom));
  if (angle !== above[0]?.angle || Math.abs(gap) > 5 * (bottom - top)) return false;
  if (cellSpans(row).length > 1) return true;
  const isInOneColumn = cellSpans(above).filter((it) => overlaps(it, first)).length < 2;
  return isInOneColumn && block.some((cells) => cells.some((it) => isFlush(it, first)));
}

/** Set to the same left edge, right edge or centre. */
function isFlush(one: Span, other: Span): boolean {
  const [left, right] = [one.left - other.left, one.right - other.right];
  return [left, right, (left + right) / 2].some((it) => Math.abs(it) < 1.5);
}

/** Short columns of prose are equally wide, and each has several long lines. */
function isProse(row: Row): boolean {
  const spans = cellSpans(row);
  const widths = spans.map((it) => it.right - it.left);
  const longLines = (span: Span) => row.filter((it) => overlaps(it, span) && it.text.length > 24);
  const isEven = Math.min(...widths) > 0.85 * Math.max(...widths);
  return isEven && spans.every((it) => longLines(it).length > 1);
}

/** Formulas and the labels of figures have gaps too, but theirs do not line up. */
function isTable(rows: Row[]): boolean {
  const split = rows.map(cellSpans).filter((it) => it.length > 1);
  if (rows.every((row) => cellSpans(row).length < 2 || isProse(row))) return false;
  return split.some((row, index) => {
    const others = split.slice(0, index).flat();
    const flush = row.filter((cell) => others.some((it) => isFlush(it, cell)));
    return flush.length >= (split[0]?.length === 2 ? 2 : 1);
  });
}

/** The fullest rows come first, so that a heading over two columns does not join them. */
function findColumns(rows: Span[][]): Span[] {
  const columns: Span[] = [];
  for (const row of rows.toSorted((a, b) => b.length - a.length)) {
    for (const cell of row) {
      const [column, second] = columns.filter((it) => overlaps(it, cell));
      if (!column) columns.push({ ...cell });
      else if (!second && row.filter((it) => overlaps(it, column)).length === 1) {
        column.left = Math.min(column.left, cell.left);
        column.right = Math.max(column.right, cell.right);
      }
    }
  }
  return columns.toSorted((a, b) => a.left - b.left);
}

function tableLines(rows: Row[]): string[] {
  const columns = findColumns(rows.map(cellSpans));
  const table = rows.map((row) => {
    const cells = columns.map(() => "");
    for (const phrase of row) {
      const column = columns.findIndex((it) => overlaps(it, phrase));
      cells[Math.max(0, column)] += ` ${phrase.text}`;
    }
    return cells;
  });
  joinHeadings(table);
  return table.map(rowText);
}

/** A heading set to the left need not reach over its figures, which are set to the right. */
function joinHeadings([headings = [], ...body]: string[][]): void {
  for (let index = headings.length - 2; index >= 0; index--) {
    const isAlone = headings[index] && !headings[index + 1] && body.every((row) => !row[index]);
    if (!isAlone || /^[^\p{L}]*[.,]\d/u.test(headings[index] ?? "")) continue;
    headings.splice(index + 1, 1);
    for (const row of body) row.splice(index, 1);
  }
}

function proseText(row: Row): string {
  const separator = (it: Phrase, last?: Phrase) => (!last ? "" : isLevel(it, last) ? " " : "\n");
  return row.map((it, index) => separator(it, row[index - 1]) + it.text).join("");
}
