import { DomHandler, type Element, type ParentNode } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import { type Contents, type LeftOut, noteHidden, withheld } from "../contents.ts";
import { blendsIn } from "../contrast.ts";
import { joinRuns, markedText } from "../notation.ts";
import {
  type Archive,
  entryBytes,
  parseEntry,
  parseRelated,
  readRelations,
  targetPath,
} from "../office/archive.ts";
import {
  isHiddenShape,
  paragraphLines,
  readTheme,
  shapeColour,
  textStyles,
} from "../office/shapes.ts";
import { childAt, findAll, isTrue, localName, parseXml } from "../office/xml.ts";
import { type Area, fillSpans, rowText } from "../table.ts";
import {
  cellStyles,
  cellText,
  readFont,
  readPalette,
  readRuns,
  sharedString,
  type Workbook,
} from "./cells.ts";

interface Sheet {
  archive: Archive;
  path: string;
  /** All of the sheet but its rows. */
  settings: ParentNode;
  /** Where a table's style or a condition may change the colours. */
  restyled: Area[];
  /** Filled as the rows are read. */
  hiddenRows: Set<number>;
  hiddenColumns: boolean[];
}

const CHUNK_BYTES = 2 ** 16;
const COLUMNS = 2 ** 14;
/** In points and in characters. Nothing can be read in less. */
const LEAST_HEIGHT = 2;
const LEAST_WIDTH = 0.5;

export function readWorkbook(archive: Archive, main: string, characters: number): Contents {
  const root = childAt(parseEntry(archive, main), "workbook");
  const relations = readRelations(archive, main);
  const styles = parseRelated(archive, main, /^styles$/);
  const palette = readPalette(styles, readTheme(parseRelated(archive, main, /^theme$/)));
  const leftOut: LeftOut = new Map();
  const workbook = {
    strings: relations
      .filter(({ type }) => type === "sharedStrings")
      .flatMap(({ path }) =>
        Array.from(streamElements(entryBytes(archive, path), "si"), (it) =>
          sharedString(it, palette),
        ),
      ),
    styles: styles.flatMap((it) => cellStyles(it, palette)),
    palette,
    startsIn1904: isTrue(childAt(root, "workbookPr")?.attribs.date1904),
    isStale: isTrue(childAt(root, "calcPr")?.attribs.fullCalcOnLoad),
    leftOut,
  };
  const conditional = styles.flatMap((it) => findAll(it, "dxf"));
  const parts = (root ? findAll(root, "sheet") : []).flatMap((element) => {
    const { name, state = "visible" } = element.attribs;
    if (state !== "visible") noteHidden(leftOut);
    const read = (): string => {
      const sheet = openSheet(archive, targetPath(element, relations), conditional, workbook);
      return [...rowLines(sheet, workbook, characters), ...noteLines(sheet, workbook)].join("\n");
    };
    return state === "visible" ? { part: name, read } : [];
  });
  return { kind: "sheet", parts, hasPictures: archive.hasPictures, leftOut };
}

/** One at a time, since a large sheet's whole tree would not fit in memory. */
function* streamElements(xml: Uint8Array, tag: string): Generator<Element> {
  const found: Element[] = [];
  const handler = new DomHandler(null, { xmlMode: true }, (element) => {
    if (localName(element) !== tag) return;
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

function openSheet(
  archive: Archive,
  path: string,
  conditional: Element[],
  workbook: Workbook,
): Sheet {
  const { buffer, byteOffset, length } = entryBytes(archive, path);
  const xml = Buffer.from(buffer, byteOffset, length);
  const [start, end] = [xml.indexOf("sheetData"), xml.lastIndexOf("sheetData")];
  const outside = xml.toString("utf8", 0, start) + xml.toString("utf8", end);
  const settings = parseXml(outside);

  const hiddenColumns: boolean[] = [];
  for (const { attribs } of findAll(settings, "col")) {
    if (!isTrue(attribs.hidden) && !(Number(attribs.width) < LEAST_WIDTH)) continue;
    const last = Math.min(COLUMNS, Number(attribs.max));
    for (let at = Number(attribs.min); at <= last; at++) hiddenColumns[at - 1] = true;
  }

  const restyled = parseRelated(archive, path, /^table$/).flatMap((it) => {
    const area = toArea(childAt(it, "table")?.attribs.ref);
    const style = childAt(it, "table", "tableStyleInfo")?.attribs.name;
    return style ? { ...area, ...(!style.includes("Dark") && { bottom: area.top }) } : [];
  });
  for (const rule of findAll(settings, "cfRule")) {
    const look = conditional[Number(rule.attribs.dxfId)];
    const own = childAt(look, "font");
    const font = own && readFont(own, workbook.palette);
    const isFilled = childAt(look, "fill") ?? childAt(rule, "colorScale");
    if (
      font?.isStruck ||
      childAt(look, "numFmt") ||
      (!isFilled && blendsIn(font?.colour, "white"))
    ) {
      workbook.leftOut.set("conditional formatting", "unsupported");
    }
    const ranges = (rule.parent as Element).attribs.sqref?.split(" ") ?? [];
    if (isFilled) restyled.push(...ranges.map(toArea));
  }
  return { archive, path, settings, restyled, hiddenRows: new Set(), hiddenColumns };
}

/** Stops once there are more than `characters`. */
function* rowLines(sheet: Sheet, workbook: Workbook, characters: number): Generator<string> {
  const { restyled, hiddenRows, hiddenColumns } = sheet;
  const spans = findAll(sheet.settings, "mergeCell").map(({ attribs }) => toArea(attribs.ref));
  const isShown = (column: number): boolean => !hiddenColumns[column];
  let used = 0;
  let top = -1;
  for (const row of streamElements(entryBytes(sheet.archive, sheet.path), "row")) {
    const { r, hidden, ht } = row.attribs;
    top = r ? Number(r) - 1 : top + 1;
    const cells: string[] = [];
    for (const cell of findAll(row, "c")) {
      const left = cell.attribs.r ? toArea(cell.attribs.r).left : cells.length;
      const isRestyled = (): boolean =>
        restyled.some(
          (it) => it.top <= top && top <= it.bottom && it.left <= left && left <= it.right,
        );
      cells[left] = cellText(cell, workbook, isRestyled);
    }
    if (isTrue(hidden) || Number(ht) < LEAST_HEIGHT) hiddenRows.add(top);
    fillSpans(cells, top, spans, isShown);
    const shown = Array.from(cells.keys(), (at) => cells[at] ?? "").filter((text, column) => {
      if (isShown(column) && !hiddenRows.has(top)) return true;
      withheld(text, workbook.leftOut);
      return false;
    });
    const text = rowText(shown);
    if (text) yield text;
    used += text.length;
    if (used > characters) return;
  }
}

/** `A1:B3` or `AB12`, counted from 0. */
function toArea(reference = ""): Area {
  const [first = "", last = first] = reference.split(":");
  const row = (cell: string): number => Number(cell.replace(/\D/g, "")) - 1;
  const column = (cell: string): number =>
    (cell.match(/[A-Z]/g) ?? []).reduce((sum, it) => sum * 26 + Number.parseInt(it, 36) - 9, 0) - 1;
  return { top: row(first), left: column(first), bottom: row(last), right: column(last) };
}

/** Text boxes and comments. */
function noteLines(sheet: Sheet, { palette, leftOut }: Workbook): string[] {
  const { archive, path, hiddenRows, hiddenColumns } = sheet;
  const { theme } = palette;
  const drawings = parseRelated(archive, path, /^drawing$/);
  if (drawings.some((it) => findAll(it, "chart").length > 0))
    leftOut.set("the charts", "unsupported");
  for (const newer of drawings.flatMap((it) => findAll(it, "AlternateContent"))) {
    leftOut.set("controls and equations", "unsupported");
    DomUtils.removeElement(newer);
  }
  const boxes = drawings
    .flatMap((it) => findAll(it, "sp"))
    .map((shape) => {
      const colour = shapeColour([shape], theme);
      // The cells behind a clear box may have any colour.
      const backgrounds = [colour === "transparent" ? undefined : colour];
      const lines = paragraphLines(shape, {
        theme,
        leftOut,
        backgrounds,
        styles: textStyles(shape),
      });
      const anchor = shape.parent ?? shape;
      const liesIn = (tag: string, isHidden: (at: number) => boolean | undefined): boolean => {
        const ends = findAll(anchor, tag).map((it) => Number(DomUtils.textContent(it)));
        return ends.length === 2 && ends.every(isHidden);
      };
      const isHidden =
        isHiddenShape(shape) ||
        liesIn("row", (at) => hiddenRows.has(at)) ||
        liesIn("col", (at) => hiddenColumns[at]);
      return { label: "Text box", text: lines.join("\n"), isHidden };
    });
  const comments = parseRelated(archive, path, /^comments$/)
    .flatMap((it) => findAll(it, "comment"))
    .map((comment) => {
      const { top, left } = toArea(comment.attribs.ref);
      const runs = readRuns(comment, palette);
      return {
        label: `Comment on ${comment.attribs.ref}`,
        text: joinRuns(runs.map(({ text, font }) => (font ? markedText(text, font) : text))),
        isHidden: hiddenRows.has(top) || hiddenColumns[left],
      };
    });
  return [...boxes, ...comments].flatMap(({ label, text, isHidden }) => {
    const shown = isHidden ? withheld(text, leftOut) : text;
    return shown.trim() ? `${label}: ${shown}` : [];
  });
}
