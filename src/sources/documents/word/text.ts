// The paragraphs and tables of a Word file, as a person sees them with every change accepted.
import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { type LeftOut, withheld } from "../contents.ts";
import { LOWERED, RAISED, struckText, tickBox } from "../notation.ts";
import { attribute, childAt, findAll, isOn, isTrue, localName, valueAt } from "../office/xml.ts";
import { repeatedCell, rowText, tableText } from "../table.ts";
import { WordNumbering } from "./numbering.ts";
import {
  type Backgrounds,
  behindTextBoxes,
  inherited,
  isInvisible,
  shaded,
  WordStyles,
} from "./styles.ts";
import { equationText, grouped, inFont } from "./symbols.ts";

export interface WordFile {
  styles: WordStyles;
  numbering: WordNumbering;
  leftOut: LeftOut;
  /** The mark for a footnote, an endnote or a comment. */
  cite(reference: Element): string;
  /** The text of a file that is pasted in whole. */
  inserted(chunk: Element): string;
}

interface Surroundings {
  file: WordFile;
  styles: Element[];
  behind: Backgrounds;
  /** For each open field, whether its code is over and its result has begun. */
  fields: boolean[];
}

/** Word splits a number over several runs at will, so runs that look alike are joined. */
interface Span {
  text: string;
  isStruck?: boolean;
  script?: string;
}

const MOST_COLUMNS = 64;
const SCRIPTS: Record<string, string> = { superscript: RAISED, subscript: LOWERED };
/** In half points. */
const LEAST_RAISED = 4;
const SIGNS: Record<string, string> = {
  tab: "\t",
  ptab: "\t",
  br: "\n",
  cr: "\n",
  noBreakHyphen: "-",
};
const FIELD_WITHOUT_RESULT = /^\s*(AUTONUM|LISTNUM|SYMBOL|EQ\b|MACROBUTTON)/;

export function wordText(parent: ParentNode, file: WordFile, behind: Backgrounds): string {
  const fields: boolean[] = [];
  const text = blocksText(parent, { file, styles: [], behind, fields });
  if (fields.includes(false)) file.leftOut.set("the text after a damaged field", "broken");
  return text;
}

/** The nearest elements with these tags, through any wrapper, and without tracked deletions. */
function nearest(parent: ParentNode, ...tags: string[]): Element[] {
  return parent.children.filter(isTag).flatMap((it) => {
    const tag = localName(it);
    if (tags.includes(tag)) return [it];
    if (/^(del|moveFrom|rt|.*Pr)$/.test(tag)) return [];
    if (tag !== "AlternateContent") return nearest(it, ...tags);
    // The same content twice, for new programs and for old ones.
    const versions = it.children.filter(isTag).map((version) => nearest(version, ...tags));
    return versions.find((found) => found.length > 0) ?? [];
  });
}

function blocksText(parent: ParentNode, around: Surroundings): string {
  let text = "";
  let runsOn = false;
  for (const block of nearest(parent, "p", "tbl", "altChunk")) {
    if (localName(block) !== "p") {
      text += `\n${localName(block) === "tbl" ? gridText(block, around) : around.file.inserted(block)}\n`;
      runsOn = false;
      continue;
    }
    const { styles, numbering } = around.file;
    const own = styles.forParagraph(block);
    const behind = shaded(inherited([block, ...own], "pPr", "shd"), around.behind);
    const boxes: string[] = [];
    const line = lineText(block, { ...around, styles: [...own, ...around.styles], behind }, boxes);
    // A paragraph whose end is deleted or hidden runs on into the next.
    const end = styles.forRun(childAt(block, "pPr"), own);
    const hasEnd = !end("del") && !end("moveFrom") && !isOn(end("vanish"));
    const isShown = line.trim() || (hasEnd && !childAt(block, "pPr", "sectPr"));
    const label = isShown && !runsOn ? numbering.next([block, ...own]) : "";
    text += [`${label && `${label} `}${line}`, ...boxes].join("\n") + (hasEnd ? "\n" : "");
    runsOn = !hasEnd && (runsOn || Boolean(isShown));
  }
  return text.replace(/\n\s*\n/g, "\n").trim();
}

/** Text boxes go to `boxes`, since they would split the sentence that they are anchored in. */
function lineText(paragraph: Element, around: Surroundings, boxes: string[]): string {
  const spans: Span[] = [];
  for (const it of nearest(paragraph, "r", "oMath", "oMathPara")) {
    const span: Span =
      localName(it) === "r"
        ? runSpan(it, around, boxes)
        : { text: equationText(it, (run) => spanText(runSpan(run, around, boxes))) };
    const last = spans.at(-1);
    if (last && last.isStruck === span.isStruck && last.script === span.script)
      last.text += span.text;
    else if (span.text) spans.push(span);
  }
  return spans
    .map(({ text, script, isStruck }, at) => {
      if (!script || /^(st|nd|rd|th|[®™]|)$/.test(text.trim())) return spanText({ text, isStruck });
      // Without a gap, the digit after an exponent would become part of it.
      const gap = /^\d/.test(spans[at + 1]?.text ?? "") ? " " : "";
      return spanText({
        text: text.replace(/\S(.*\S)?/, (it) => script + grouped(it)) + gap,
        isStruck,
      });
    })
    .join("");
}

function spanText({ text, isStruck }: Span): string {
  return isStruck ? struckText(text) : text;
}

function runSpan(run: Element, around: Surroundings, boxes: string[]): Span {
  const look = around.file.styles.forRun(run, around.styles);
  const isHidden = isInvisible(look, around.behind);
  const parts = nearest(
    run,
    "t",
    "sym",
    "fldChar",
    "instrText",
    "drawing",
    "pict",
    "object",
    "footnoteReference",
    "endnoteReference",
    "commentReference",
    ...Object.keys(SIGNS),
  );
  let text = "";
  let isMark = false;
  for (const part of parts) {
    const tag = localName(part);
    const isDrawing = /^(drawing|pict|object)$/.test(tag);
    if (tag === "fldChar" || tag === "instrText") text += fieldText(part, around);
    else if (around.fields.includes(false)) continue;
    // The colour of a run says nothing of the drawing that it holds.
    else if (isDrawing && !isOn(look("vanish"))) boxes.push(...drawingLines(part, around));
    else if (isDrawing) withheld(DomUtils.textContent(part), around.file.leftOut);
    else if (tag.endsWith("Reference")) {
      isMark = true;
      text += isHidden ? tag : around.file.cite(part);
    } else if (tag === "sym") {
      const sign = String.fromCharCode(Number.parseInt(attribute(part, "char") ?? "", 16));
      text += inFont(sign, attribute(part, "font"));
    } else
      text += SIGNS[tag] ?? inFont(DomUtils.textContent(part), attribute(look("rFonts"), "ascii"));
  }
  if (isHidden) {
    // A space in an invisible colour still parts two words. A vanished space does not.
    const space = withheld(text, around.file.leftOut);
    return { text: isOn(look("vanish")) ? "" : space };
  }
  const isRaised = Number(attribute(look("position"))) >= LEAST_RAISED && /^\d+$/.test(text);
  const script = isRaised ? RAISED : SCRIPTS[attribute(look("vertAlign")) ?? ""];
  const isStruck = isOn(look("strike")) || isOn(look("dstrike"));
  return { text, isStruck, script: isMark ? undefined : script };
}

/** The boxes and lists of older forms keep their state in the field, and have no text. */
function fieldText(part: Element, { fields, file }: Surroundings): string {
  if (FIELD_WITHOUT_RESULT.test(DomUtils.textContent(part))) {
    file.leftOut.set("numbers or symbols made by fields", "unsupported");
  }
  const step = attribute(part, "fldCharType");
  if (step === "begin") fields.push(false);
  else if (step && fields.pop() !== undefined && step === "separate") fields.push(true);
  const box = childAt(part, "ffData", "checkBox");
  if (box) return tickBox(isOn(childAt(box, "checked") ?? childAt(box, "default")));
  const list = childAt(part, "ffData", "ddList");
  const chosen = Number(valueAt(list, "result") ?? valueAt(list, "default") ?? 0);
  return (list && attribute(findAll(list, "listEntry")[chosen])) ?? "";
}

function drawingLines(drawing: Element, around: Surroundings): string[] {
  if (childAt(drawing, "control")) around.file.leftOut.set("ActiveX controls", "unsupported");
  const [about] = findAll(drawing, "docPr", "shape", "rect");
  const { hidden, style = "", descr } = about?.attribs ?? {};
  if (isTrue(hidden) || /visibility:\s*hidden/.test(style)) {
    withheld(DomUtils.textContent(drawing), around.file.leftOut);
    return [""];
  }
  const behind = behindTextBoxes(drawing, around.behind);
  const lines = nearest(drawing, "txbxContent", "textpath").map(
    (it) => it.attribs.string ?? blocksText(it, { ...around, styles: [], behind, fields: [] }),
  );
  return descr && lines.length === 0 ? [`[picture: ${descr}]`] : lines;
}

function gridText(table: Element, around: Surroundings): string {
  const styles = around.file.styles.chain(valueAt(table, "tblPr", "tblStyle"));
  const behindTable = shaded(inherited([table, ...styles], "tblPr", "shd"), around.behind);
  const width = (value = "0"): number => Math.min(MOST_COLUMNS, Number(value));
  const rows = nearest(table, "tr").filter((it) => !childAt(it, "trPr", "del"));
  const grid: string[][] = [];
  for (const [top, row] of rows.entries()) {
    const texts = Array.from({ length: width(valueAt(row, "trPr", "gridBefore")) }, () => "");
    const cells = nearest(row, "tc");
    for (const [left, cell] of cells.entries()) {
      const edges = {
        firstRow: top === 0,
        lastRow: top === rows.length - 1,
        firstCol: left === 0,
        lastCol: left === cells.length - 1,
      };
      const behind = shaded(childAt(cell, "tcPr", "shd"), styledFills(styles, edges, behindTable));
      const text = blocksText(cell, { ...around, styles, behind });
      const merge = childAt(cell, "tcPr", "vMerge");
      const isMerged = merge && attribute(merge) !== "restart";
      const column = texts.length;
      // A cell that spans rows is true of each.
      texts.push(isMerged ? repeatedCell(grid.at(-1)?.[column] ?? text) : text);
      while (texts.length < column + width(valueAt(cell, "tcPr", "gridSpan"))) texts.push("");
    }
    grid.push(texts);
  }
  // A table of one column is only a frame.
  if (grid.every((it) => it.length === 1)) return grid.join("\n");
  // Two figures on two lines of a cell must not read as one.
  const flat = grid.map((texts) => texts.map((it) => it.replace(/(?<=\d)\s*\n\s*(?=\d)/g, "; ")));
  const isNested = table.parent && isTag(table.parent) && localName(table.parent) === "tc";
  return isNested ? flat.map((it) => `[${rowText(it)}]`).join("\n") : tableText(flat);
}

/** The fills that a table's style may give a cell. Each can be switched off, so all are possible. */
function styledFills(
  styles: Element[],
  edges: Record<string, boolean>,
  behind: Backgrounds,
): Backgrounds {
  const regions = styles.flatMap((it) => findAll(it, "tblStylePr"));
  const applied = regions.filter((it) => edges[attribute(it, "type") ?? ""] ?? true);
  const base = shaded(inherited(styles, "tcPr", "shd"), behind);
  return [...base, ...applied.flatMap((it) => shaded(childAt(it, "tcPr", "shd"), base))];
}
