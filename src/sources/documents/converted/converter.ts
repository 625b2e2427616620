// The converter for .doc, .xls, .odt and .rtf. It knows nothing of hidden or raised text, so each
// format's reader deals with those first.
import { readFileSync } from "node:fs";
import * as anydoc from "@firecrawl/anydoc-wasm";
import type { UnreadCause } from "../../../engine/record/source.ts";
import { NotRead } from "../../not-read.ts";
import { type Contents, type LeftOut, wholeFile } from "../contents.ts";
import { counterText } from "../counters.ts";
import { joinRuns, STRIKE, tickBox } from "../notation.ts";
import { repeatedCell, tableText } from "../table.ts";
import { phrase } from "../../../words/words.ts";

const WASM = new URL(import.meta.resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm"));
const CAUSES: Record<string, UnreadCause> = { encrypted: "locked", resourceLimit: "too-large" };

/** What a person sees of a run of text. */
type ShowRun = (text: string, style: anydoc.Style, isInTable: boolean) => string;

export function convert(bytes: Uint8Array, format: anydoc.Format): anydoc.Document {
  anydoc.initSync({ module: readFileSync(WASM) });
  try {
    return anydoc.toDocument(bytes, format);
  } catch (error) {
    throw new NotRead(CAUSES[(error as { code: string }).code] ?? "broken");
  }
}

/** A word processor's document. `leftOut` names what the converter drops, or was not given. */
export function convertedText(
  { blocks, notes, assets }: anydoc.Document,
  leftOut: LeftOut,
  show?: ShowRun,
): Contents {
  const writer = new ConvertedWriter(notes, show);
  const body = writer.blocks(blocks);
  const text = [body, ...notes.map((it, index) => `[${index + 1}] ${writer.blocks(it.blocks)}`)];
  const advice = phrase("save the file as .docx to have that read");
  return { ...wholeFile(text.join("\n"), assets.length > 0), leftOut, advice };
}

export class ConvertedWriter {
  readonly #notes: anydoc.Note[];
  readonly #show: ShowRun;

  constructor(notes: anydoc.Note[] = [], show: ShowRun = (text) => text) {
    this.#notes = notes;
    this.#show = show;
  }

  blocks(blocks: anydoc.Block[] = [], isInTable = false): string {
    return blocks
      .map((block) => {
        if (block.table) return this.#table(block.table);
        if (block.list) return this.#list(block.list, isInTable);
        if (block.blocks) return this.blocks(block.blocks, isInTable);
        return block.text ?? this.#inlines(block.content, isInTable);
      })
      .filter((line) => line.trim())
      .join("\n");
  }

  /** A cell that spans rows stands in each of them. */
  #table({ grid }: anydoc.Table): string {
    const cellText = (
      { cell, originRow = 0, originCol }: anydoc.CellSlot,
      column: number,
    ): string =>
      originCol === column && !cell
        ? repeatedCell(this.blocks(grid[originRow]?.[column]?.cell?.blocks, true))
        : this.blocks(cell?.blocks, true);
    return tableText(grid.map((row) => row.map(cellText)));
  }

  #list({ marker, start, items }: anydoc.List, isInTable: boolean): string {
    const lines = items.map(({ blocks, markerLabel }, index) => {
      const number = counterText(start + index, marker.replace("Alpha", "Letter"));
      const label = markerLabel ?? (marker === "bullet" ? "-" : `${number}.`);
      return `${label} ${this.blocks(blocks, isInTable)}`;
    });
    return lines.join("\n");
  }

  #inlines(inlines: anydoc.Inline[] = [], isInTable: boolean): string {
    const texts = inlines.map(({ kind, text = "", style, content, noteId, checked }) => {
      if (kind === "lineBreak") return "\n";
      if (kind === "checkbox") return tickBox(Boolean(checked));
      if (kind === "noteRef") return `[${this.#notes.findIndex(({ id }) => id === noteId) + 1}]`;
      if (content) return this.#inlines(content, isInTable);
      const shown = style ? this.#show(text, style, isInTable) : text;
      return style?.strike && shown.trim() ? STRIKE + shown + STRIKE : shown;
    });
    return joinRuns(texts);
  }
}
