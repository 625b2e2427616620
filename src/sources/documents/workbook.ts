// Reads cells with their number formats. Without them 15% is 0.15, and 36 hours is a day in 1900.
import { DomHandler, type Element, type ParentNode } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import {
  type Archive,
  entryOf,
  findAll,
  related,
  relationsOf,
  runsOf,
  tagOf,
  targetOf,
  xmlOf,
} from "./archive.ts";
import type { Contents } from "./contents.ts";
import { builtInFormat, numberText } from "./numbers.ts";
import { rowText } from "./table.ts";

interface Workbook {
  strings: string[];
  /** By a cell's style. */
  formats: string[];
  startsIn1904: boolean;
}

const CHUNK_BYTES = 2 ** 16;

export function readWorkbook(archive: Archive, main: string, characters: number): Contents {
  const root = xmlOf(archive, main);
  const relations = relationsOf(archive, main);
  const workbook = {
    strings: relations
      .filter(({ type }) => type === "sharedStrings")
      .flatMap(({ path }) => Array.from(elementsOf(entryOf(archive, path), "si"), runsOf)),
    formats: related(archive, main, /^styles$/).flatMap(formatsOf),
    startsIn1904: /^(1|true)$/.test(findAll(root, "workbookPr")[0]?.attribs.date1904 ?? ""),
  };
  const parts = findAll(root, "sheet").map((sheet) => {
    const { name, state = "visible" } = sheet.attribs;
    const path = targetOf(sheet, relations);
    return {
      part: state === "visible" ? name : `${name} (hidden)`,
      read: () =>
        [
          ...rowsOf(entryOf(archive, path), workbook, characters),
          ...commentsOf(archive, path),
        ].join("\n"),
    };
  });
  return { kind: "sheet", parts, hasPictures: archive.hasPictures };
}

/** One at a time, since a large sheet's whole tree would not fit in memory. */
function* elementsOf(xml: Uint8Array, tag: string): Generator<Element> {
  const found: Element[] = [];
  const handler = new DomHandler(null, { xmlMode: true }, (element) => {
    if (tagOf(element) !== tag) return;
    DomUtils.removeElement(element);
    found.push(element);
  });
  const parser = new Parser(handler, { xmlMode: true });
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let at = 0; at < xml.length; at += CHUNK_BYTES) {
    parser.write(decoder.decode(xml.subarray(at, at + CHUNK_BYTES), { stream: true }));
    yield* found.splice(0);
  }
}

function formatsOf(styles: ParentNode): string[] {
  const within = (list: string, tag: string): Element[] =>
    findAll(styles, list).flatMap((it) => findAll(it, tag));
  const own = new Map(
    within("numFmts", "numFmt").map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
  );
  return within("cellXfs", "xf").map(
    ({ attribs: { numFmtId } }) => own.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
  );
}

/** Stops once there are more than `characters`. */
function* rowsOf(sheet: Uint8Array, workbook: Workbook, characters: number): Generator<string> {
  let used = 0;
  for (const row of elementsOf(sheet, "row")) {
    const cells: string[] = [];
    for (const cell of findAll(row, "c")) {
      cells[columnOf(cell) ?? cells.length] = unescaped(cellText(cell, workbook));
    }
    const text = rowText(cells);
    if (text) yield /^(1|true)$/.test(row.attribs.hidden ?? "") ? `${text} | (a hidden row)` : text;
    used += text.length;
    if (used > characters) return;
  }
}

/** 27 for `AB12`. */
function columnOf({ attribs }: Element): number | undefined {
  const letters = attribs.r?.match(/[A-Z]/g);
  if (!letters) return undefined;
  return letters.reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0) - 1;
}

function cellText(cell: Element, { strings, formats, startsIn1904 }: Workbook): string {
  const { t: type = "n", s: style = 0 } = cell.attribs;
  const value = DomUtils.textContent(findAll(cell, "v"));
  if (type === "inlineStr") return runsOf(cell);
  if (!value) {
    // Scripts write formulas without working them out.
    const [formula] = type === "str" ? [] : findAll(cell, "f");
    return formula ? `=${DomUtils.textContent(formula)}` : "";
  }
  if (type === "s") return strings[Number(value)] ?? "";
  if (type === "b") return /^(1|true)$/.test(value) ? "TRUE" : "FALSE";
  if (type !== "n") return value;
  return numberText(Number(value), formats[Number(style)] ?? "General", startsIn1904);
}

/** Excel writes a carriage return as `_x000D_`. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

function commentsOf(archive: Archive, sheet: string): string[] {
  return related(archive, sheet, /^comments$/)
    .flatMap((it) => findAll(it, "comment"))
    .map((it) => `Comment on ${it.attribs.ref}: ${runsOf(it)}`);
}
