// A table as lines of cells. What a merged cell says is true of every row and column that it covers.
import { oneLine } from "../../text/text.ts";

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface CellSpan extends Area {
  /** Known once the span's first row has been filled. */
  text?: string;
}

/** Empty cells keep their place, so that every value stays under its heading. */
export function rowText(cells: (string | undefined)[]): string {
  const texts = Array.from(cells, (cell = "") => oneLine(cell).replaceAll("|", "\\|"));
  return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(" | ");
}

export function tableText(rows: (string | undefined)[][]): string {
  return rows.map(rowText).filter(Boolean).join("\n");
}

/** A merged cell's text in a further row or column. Without the remark, one amount would be added up several times. */
export function repeatedCell(text: string): string {
  return /^\P{L}*\d\P{L}*$/u.test(text) ? `${text} (same cell)` : text;
}

/** Writes each merged cell into the cells of `row` that it covers. Takes the rows in order. */
export function fillSpans(
  cells: string[],
  row: number,
  spans: CellSpan[],
  isShown: (column: number) => boolean = () => true,
): string[] {
  for (const span of spans.filter(({ top, bottom }) => top <= row && row <= bottom)) {
    const text = (span.text ??= cells[span.left] ?? "");
    // A title across the table is said once.
    const isAlone = cells.every((cell, at) => !cell || (span.left <= at && at <= span.right));
    const repeat = repeatedCell(text);
    let isFirst = row === span.top;
    for (let at = span.left; at <= span.right; at++) {
      cells[at] = isFirst ? text : isAlone ? "" : repeat;
      if (isShown(at)) isFirst = false;
    }
  }
  return cells;
}
