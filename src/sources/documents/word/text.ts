// The paragraphs and tables of a Word file, as a person sees them with every change accepted.
import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { UnreadCause } from "../../../engine/record/source.ts";
import { childAt, findAll, tagOf } from "../archive.ts";
import { rowText, tableText } from "../table.ts";
import type { WordNumbering } from "./numbering.ts";
import {
  attribute,
  type Backgrounds,
  behindTextBoxes,
  inherited,
  isInvisible,
  isOn,
  shaded,
  valueAt,
  type WordStyles,
} from "./styles.ts";
import { equationText, grouped, inFont } from "./symbols.ts";

export interface WordFile {
  styles: WordStyles;
  numbering: WordNumbering;
  leftOut: Map<string, UnreadCause>;
  /** The mark for a footnote, an endnote or a comment. */
  cite(reference: Element): string;
  /** The text of a file that is pasted in whole. */
  inserted(chunk: Element): string;
}

/** What lies around some text. */
interface Place {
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
const SCRIPTS: Record<string, string> = { superscript: "^", subscript: "_" };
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
function within(parent: ParentNode, ...tags: string[]): Element[] {
  return parent.children.filter(isTag).flatMap((it) => {
    const tag = tagOf(it);
    if (tags.includes(tag)) return [it];
    if (/^(del|moveFrom|rt|.*Pr)$/.test(tag)) return [];
    if (tag !== "AlternateContent") return within(it, ...tags);
    // The same content twice, for new programs and for old ones.
    const versions = it.children.filter(isTag).map((version) => within(version, ...tags));
    return versions.find((found) => found.length > 0) ?? [];
  });
}

function hide(text: string, { file }: Place): string {
  if (text.trim()) file.leftOut.set("hidden content", "hidden");
  return "";
}

function blocksText(parent: ParentNode, place: Place): string {
  let text = "";
  let runsOn = false;
  for (const block of within(parent, "p", "tbl", "altChunk")) {
    if (tagOf(block) !== "p") {
      text += `\n${tagOf(block) === "tbl" ? gridText(block, place) : place.file.inserted(block)}\n`;
      runsOn = false;
      continue;
    }
    const { styles, numbering } = place.file;
    const own = styles.forParagraph(block);
    const behind = shaded(inherited([block, ...own], "pPr", "shd"), place.behind);
    const boxes: string[] = [];
    const line = lineText(block, { ...place, styles: [...own, ...place.styles], behind }, boxes);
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
function lineText(paragraph: Element, place: Place, boxes: string[]): string {
  const spans: Span[] = [];
  for (const it of within(paragraph, "r", "oMath", "oMathPara")) {
    const span: Span =
      tagOf(it) === "r"
        ? runSpan(it, place, boxes)
        : { text: equationText(it, (run) => struck(runSpan(run, place, boxes))) };
    const last = spans.at(-1);
    if (last && last.isStruck === span.isStruck && last.script === span.script)
      last.text += span.text;
    else if (span.text) spans.push(span);
  }
  return spans
    .map(({ text, script, isStruck }, at) => {
      if (!script || /^(st|nd|rd|th|[®™]|)$/.test(text.trim())) return struck({ text, isStruck });
      // Or the digit after an exponent would become part of it.
      const gap = /^\d/.test(spans[at + 1]?.text ?? "") ? " " : "";
      return struck({
        text: text.replace(/\S(.*\S)?/, (it) => script + grouped(it)) + gap,
        isStruck,
      });
    })
    .join("");
}

function struck({ text, isStruck }: Span): string {
  return isStruck ? text.replace(/\S(.*\S)?/g, "~~$&~~") : text;
}

function runSpan(run: Element, place: Place, boxes: string[]): Span {
  const look = place.file.styles.forRun(run, place.styles);
  const isHidden = isInvisible(look, place.behind);
  const parts = within(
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
    const tag = tagOf(part);
    const isDrawing = /^(drawing|pict|object)$/.test(tag);
    if (tag === "fldChar" || tag === "instrText") text += fieldText(part, place);
    else if (place.fields.includes(false)) continue;
    // The colour of a run says nothing of the drawing that it holds.
    else if (isDrawing && !isOn(look("vanish"))) boxes.push(...drawingLines(part, place));
    else if (isDrawing) hide(DomUtils.textContent(part), place);
    else if (tag.endsWith("Reference")) {
      isMark = true;
      text += isHidden ? tag : place.file.cite(part);
    } else if (tag === "sym") {
      const sign = String.fromCharCode(Number.parseInt(attribute(part, "char") ?? "", 16));
      text += inFont(sign, attribute(part, "font"));
    } else
      text += SIGNS[tag] ?? inFont(DomUtils.textContent(part), attribute(look("rFonts"), "ascii"));
  }
  if (isHidden) return { text: text.trim() ? hide(text, place) : isOn(look("vanish")) ? "" : text };
  const isRaised = Number(attribute(look("position"))) >= LEAST_RAISED && /^\d+$/.test(text);
  const script = isRaised ? "^" : SCRIPTS[attribute(look("vertAlign")) ?? ""];
  const isStruck = isOn(look("strike")) || isOn(look("dstrike"));
  return { text, isStruck, script: isMark ? undefined : script };
}

/** The boxes and lists of older forms keep their state in the field, and have no text. */
function fieldText(part: Element, { fields, file }: Place): string {
  if (FIELD_WITHOUT_RESULT.test(DomUtils.textContent(part))) {
    file.leftOut.set("numbers or symbols made by fields", "unsupported");
  }
  const step = attribute(part, "fldCharType");
  if (step === "begin") fields.push(false);
  else if (step && fields.pop() !== undefined && step === "separate") fields.push(true);
  const box = childAt(part, "ffData", "checkBox");
  if (box) return isOn(childAt(box, "checked") ?? childAt(box, "default")) ? "☒" : "☐";
  const list = childAt(part, "ffData", "ddList");
  const chosen = Number(valueAt(list, "result") ?? valueAt(list, "default") ?? 0);
  return (list && attribute(findAll(list, "listEntry")[chosen])) ?? "";
}

function drawingLines(drawing: Element, place: Place): string[] {
  if (childAt(drawing, "control")) place.file.leftOut.set("ActiveX controls", "unsupported");
  const [about] = findAll(drawing, "docPr", "shape", "rect");
  const { hidden = "", style = "", descr } = about?.attribs ?? {};
  if (/1|true/.test(hidden) || /visibility:\s*hidden/.test(style)) {
    return [hide(DomUtils.textContent(drawing), place)];
  }
  const behind = behindTextBoxes(drawing, place.behind);
  const lines = within(drawing, "txbxContent", "textpath").map(
    (it) => it.attribs.string ?? blocksText(it, { ...place, styles: [], behind, fields: [] }),
  );
  return descr && lines.length === 0 ? [`[picture: ${descr}]`] : lines;
}

function gridText(table: Element, place: Place): string {
  const styles = place.file.styles.chain(valueAt(table, "tblPr", "tblStyle"));
  const behindTable = shaded(inherited([table, ...styles], "tblPr", "shd"), place.behind);
  const width = (value = "0"): number => Math.min(MOST_COLUMNS, Number(value));
  const rows = within(table, "tr").filter((it) => !childAt(it, "trPr", "del"));
  const grid: string[][] = [];
  for (const [top, row] of rows.entries()) {
    const texts = Array.from({ length: width(valueAt(row, "trPr", "gridBefore")) }, () => "");
    const cells = within(row, "tc");
    for (const [left, cell] of cells.entries()) {
      const edges = {
        firstRow: top === 0,
        lastRow: top === rows.length - 1,
        firstCol: left === 0,
        lastCol: left === cells.length - 1,
      };
      const behind = shaded(childAt(cell, "tcPr", "shd"), styledFills(styles, edges, behindTable));
      const text = blocksText(cell, { ...place, styles, behind });
      const merge = childAt(cell, "tcPr", "vMerge");
      const isMerged = merge && attribute(merge) !== "restart";
      const column = texts.length;
      // A cell that spans rows is true of each.
      texts.push(isMerged ? (grid.at(-1)?.[column] ?? text) : text);
      while (texts.length < column + width(valueAt(cell, "tcPr", "gridSpan"))) texts.push("");
    }
    grid.push(texts);
  }
  // A table of one column is only a frame.
  if (grid.every((it) => it.length === 1)) return grid.join("\n");
  // Two figures on two lines of a cell must not read as one.
  const flat = grid.map((texts) => texts.map((it) => it.replace(/(?<=\d)\s*\n\s*(?=\d)/g, "; ")));
  const isNested = table.parent && isTag(table.parent) && tagOf(table.parent) === "tc";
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
