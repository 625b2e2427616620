// The order in which a person reads the boxes on a slide, which is not the order of their making.
import { type Area, tableText } from "../table.ts";

export interface TextBox {
  area: Area;
  lines: string[];
}

/** Boxes are larger than their text, so neighbours often overlap by this share of their size. */
const MARGIN = 0.15;

/** Boxes that stand in rows and columns become a table, since either may be what joins them. */
export function arrangedLines(boxes: TextBox[]): string[] {
  const blocks: TextBox[][] = [];
  for (const row of rowsIn(boxes)) {
    const last = blocks.at(-1) ?? [];
    const width = columnsIn(last).length;
    const joined = columnsIn([...last, ...row]).length;
    if (width > 1 && joined >= Math.max(width, columnsIn(row).length)) last.push(...row);
    else blocks.push(row);
  }
  return blocks.flatMap(blockLines);
}

function blockLines(block: TextBox[]): string[] {
  const [rows, columns] = [rowsIn(block), columnsIn(block)];
  if (columns.length === 1) return rows.flat().flatMap(({ lines }) => lines);
  const isProse = rows.length === 1 && columns.some((it) => it.flatMap((box) => box.lines)[1]);
  const hasTable = block.some(({ lines }) => lines.some((line) => line.includes(" | ")));
  if (isProse || hasTable) return columns.flatMap(arrangedLines);
  const cells = rows.map((row) =>
    columns.map((column) =>
      row.flatMap((box) => (column.includes(box) ? box.lines : [])).join("; "),
    ),
  );
  return [tableText(cells)];
}

const rowsIn = (boxes: TextBox[]): TextBox[][] => splitAtGaps(boxes, "top", "bottom");
const columnsIn = (boxes: TextBox[]): TextBox[][] => splitAtGaps(boxes, "left", "right");

function splitAtGaps(boxes: TextBox[], from: keyof Area, to: keyof Area): TextBox[][] {
  const groups: TextBox[][] = [];
  let end = -Infinity;
  for (const box of boxes.toSorted((a, b) => a.area[from] - b.area[from])) {
    const margin = (box.area[to] - box.area[from]) * MARGIN;
    if (box.area[from] + margin >= end) groups.push([]);
    groups.at(-1)?.push(box);
    end = Math.max(end, box.area[to] - margin);
  }
  return groups;
}
