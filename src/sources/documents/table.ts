import { oneLine } from "../../text/text.ts";

/** Empty cells keep their place, so that every value stays under its heading. */
export function rowText(cells: (string | undefined)[]): string {
  const texts = Array.from(cells, (cell = "") => oneLine(cell).replaceAll("|", "\\|"));
  return texts.slice(0, texts.findLastIndex(Boolean) + 1).join(" | ");
}

export function tableText(rows: (string | undefined)[][]): string {
  return rows.map(rowText).filter(Boolean).join("\n");
}
