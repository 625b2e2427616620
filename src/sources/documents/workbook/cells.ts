// Reads cells with their number formats. Without them 15% is 0.15, and 36 hours is a day in 1900.
import { colord } from "colord";
import type { Element, ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { format, formatColor, isValidFormat } from "numfmt";
import { type LeftOut, withheld } from "../contents.ts";
import { blendsIn } from "../contrast.ts";
import { joinRuns, markedText, type Marks } from "../notation.ts";
import type { Theme } from "../office/shapes.ts";
import { childAt, findAll, isTrue, localName } from "../office/xml.ts";
import { builtInFormat, numberText } from "./numbers.ts";

export interface Workbook {
  strings: (string | Run[])[];
  styles: CellStyle[];
  palette: Palette;
  startsIn1904: boolean;
  /** Excel would work the formulas out again on opening it. */
  isStale: boolean;
  leftOut: LeftOut;
}

interface Palette {
  theme: Theme;
  indexed: string[];
}

interface Font extends Marks {
  colour: string | undefined;
}

interface Run {
  text: string;
  font?: Font;
}

interface CellStyle {
  pattern: string;
  font: Font;
  background: string | undefined;
}

const THEME_ORDER = ["lt1", "dk1", "lt2", "dk2", ...[1, 2, 3, 4, 5, 6].map((it) => `accent${it}`)];
const FIRST_INDEXED = ["black", "white", "red", "lime", "blue", "yellow", "magenta", "cyan"];
const PLAIN_FONT: Font = { isStruck: false, position: undefined, colour: undefined };
const PLAIN: CellStyle = { pattern: "General", font: PLAIN_FONT, background: "white" };

export function readPalette([styles]: ParentNode[], theme: Theme): Palette {
  const own = styles ? findAll(styles, "rgbColor") : [];
  const indexed = own.map(({ attribs }) => `#${attribs.rgb?.slice(-6)}`);
  return { theme, indexed: own.length > 0 ? indexed : [...FIRST_INDEXED, ...FIRST_INDEXED] };
}

export function cellStyles(styles: ParentNode, palette: Palette): CellStyle[] {
  const within = (list: string, tag: string): Element[] =>
    findAll(styles, list).flatMap((it) => findAll(it, tag));
  const patterns = new Map(
    within("numFmts", "numFmt").map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
  );
  const fonts = within("fonts", "font").map((it) => readFont(it, palette));
  const fills = within("fills", "fill");
  return within("cellXfs", "xf").map(({ attribs: { numFmtId, fontId = 0, fillId = 0 } }) => {
    const fill = childAt(fills[Number(fillId)], /Fill$/);
    const isEmpty = !childAt(fill, "stop") && (fill?.attribs.patternType ?? "none") === "none";
    return {
      pattern: patterns.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
      font: fonts[Number(fontId)] ?? PLAIN_FONT,
      background: isEmpty ? "white" : cellColour(childAt(fill, "fgColor"), palette),
    };
  });
}

export function readFont(font: Element, palette: Palette): Font {
  const strike = childAt(font, "strike");
  return {
    isStruck: strike !== undefined && isTrue(strike.attribs.val ?? "1"),
    position: childAt(font, "vertAlign")?.attribs.val,
    colour: cellColour(childAt(font, "color"), palette),
  };
}

function cellColour(colour: Element | undefined, palette: Palette): string | undefined {
  const { rgb, theme, indexed, tint = 0 } = colour?.attribs ?? {};
  // A rarer index is at least the same colour as itself.
  if (indexed) return palette.indexed[Number(indexed)] ?? `index ${indexed}`;
  const base = rgb ? `#${rgb.slice(-6)}` : palette.theme[THEME_ORDER[Number(theme)] ?? ""];
  const change = Number(tint);
  if (!base || !change) return base;
  const { h, s, l } = colord(base).toHsl();
  return colord({ h, s, l: l + change * (change < 0 ? l : 100 - l) }).toHex();
}

/** Without the guides to pronunciation in Japanese text. */
export function readRuns(parent: Element, palette: Palette): Run[] {
  return findAll(parent, "t").flatMap((it) => {
    const run = it.parent as Element;
    const font = childAt(run, "rPr");
    const text = unescaped(DomUtils.textContent(it));
    return localName(run) === "rPh" ? [] : { text, ...(font && { font: readFont(font, palette) }) };
  });
}

/** Plain text is kept as a string, since a workbook may hold a million. */
export function sharedString(item: Element, palette: Palette): string | Run[] {
  const runs = readRuns(item, palette);
  return runs.some(({ font }) => font) ? runs : runs.map(({ text }) => text).join("");
}

/** `isRestyled` if a table's style or a condition may give the cell other colours. */
export function cellText(cell: Element, workbook: Workbook, isRestyled: () => boolean): string {
  const { pattern, font, background } = workbook.styles[Number(cell.attribs.s ?? 0)] ?? PLAIN;
  const { leftOut, startsIn1904 } = workbook;
  const value = cellValue(cell, workbook);
  const isNumber = typeof value === "number";
  const raw = isNumber ? value : value.map(({ text }) => text).join("");
  const hasFormat = pattern !== "General" && isValidFormat(pattern);
  const written = !isNumber && hasFormat && /@|;.*;.*;/.test(pattern) ? format(pattern, raw) : raw;
  const shown = isNumber ? numberText(value, pattern, startsIn1904) : String(written).trim();
  // A format that leaves zeros blank hides nothing.
  if (!shown) return raw === 0 ? "" : withheld(String(raw), leftOut);
  const runs = isNumber || shown !== String(raw).trim() ? [{ text: shown }] : value;
  const forced = hasFormat && pattern.includes("[") ? formatColor(pattern, raw) : null;
  const text = joinRuns(
    runs.map((run: Run) => {
      const look = run.font ?? font;
      const colour = typeof forced === "string" ? forced : look.colour;
      const isUnseen = blendsIn(colour, background) && !isRestyled();
      return isUnseen ? withheld(run.text, leftOut) : markedText(run.text, look);
    }),
  );
  const formula = workbook.isStale && childAt(cell, "f");
  const isOld = formula && text && !/^[=#]/.test(String(raw));
  return isOld ? `${text} (an old result of ${formulaText(formula)})` : text;
}

function cellValue(cell: Element, workbook: Workbook): number | Run[] {
  const { t: type = "n" } = cell.attribs;
  if (type === "inlineStr") return readRuns(cell, workbook.palette);
  const [saved, formula] = [childAt(cell, "v"), childAt(cell, "f")];
  const value = saved ? DomUtils.textContent(saved) : "";
  // Scripts write formulas without working them out, and some put 0 for the result.
  const isMissing = workbook.isStale ? /^0?$/.test(value) : !value && !(saved && type === "str");
  if (formula && isMissing) {
    workbook.leftOut.set("the results of formulas", "unsupported");
    return [{ text: formulaText(formula) }];
  }
  if (!value) return [];
  if (type === "s") {
    const shared = workbook.strings[Number(value)] ?? [];
    return typeof shared === "string" ? [{ text: shared }] : shared;
  }
  if (type === "b") return [{ text: isTrue(value) ? "TRUE" : "FALSE" }];
  return type === "n" ? Number(value) : [{ text: unescaped(value) }];
}

/** Of a formula that was filled down or across, only the first cell holds the text. */
function formulaText(formula: Element): string {
  return `=${DomUtils.textContent(formula) || "(a filled formula)"}`;
}

/** Excel writes a carriage return as `_x000D_`. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}
