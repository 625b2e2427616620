// Merged cells. What one says is true of every row and column that it covers.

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

/** Call it for each row in order. */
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
    // Or one amount would be added up several times.
    const repeat = /^\P{L}*\d\P{L}*$/u.test(text) ? `${text} (same cell)` : text;
    let isFirst = row === span.top;
    for (let at = span.left; at <= span.right; at++) {
      cells[at] = isFirst ? text : isAlone ? "" : repeat;
      if (isShown(at)) isFirst = false;
    }
  }
  return cells;
}
