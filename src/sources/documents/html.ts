// All of a page's text, not an extracted article: a guess at what matters would drop the rest unseen.
import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { type Contents, wholeFile } from "./contents.ts";
import { tableText } from "./table.ts";

const UNSEEN = /^(script|style|template|noscript|svg)$/;
const BLOCK =
  /^(p|div|h[1-6]|title|[uod]l|d[dt]|blockquote|section|article|aside|header|footer|main|nav|fig\w+|details|summary|form|address|hr|option|caption|t[rdh])$/;
const HIDING_STYLE = /display\s*:\s*none/i;
/** As far as a browser lets a cell reach. */
const MOST_SPANNED = 1000;
/** Stands for a space in preformatted text while the other spaces are collapsed. */
const KEPT_SPACE = "\0";

export function readHtml(html: string): Contents {
  const { children } = parseDocument(html);
  // An empty `alt` marks a decoration.
  const isPicture = ({ name, attribs }: Element): boolean => name === "img" && attribs.alt !== "";
  return wholeFile(tidy(textOf(children)), DomUtils.existsOne(isPicture, children));
}

export function htmlText(html: string): string {
  return tidy(textOf(parseDocument(html).children));
}

function tidy(text: string): string {
  return text
    .replace(/ +/g, " ")
    .replace(/ ?\n[ \n]*/g, "\n")
    .trim()
    .replaceAll(KEPT_SPACE, " ");
}

function textOf(nodes: ChildNode[]): string {
  return nodes
    .map((node) => {
      if (isText(node)) return node.data.replace(/\s+/g, " ");
      return isTag(node) && isSeen(node) ? elementText(node) : "";
    })
    .join("");
}

function isSeen({ name, attribs }: Element): boolean {
  return !UNSEEN.test(name) && !("hidden" in attribs) && !HIDING_STYLE.test(attribs.style ?? "");
}

function elementText(element: Element): string {
  const { name, attribs, children } = element;
  if (name === "br") return "\n";
  if (name === "img") return attribs.alt ? ` [picture: ${attribs.alt}] ` : "";
  if (name === "pre") return `\n${DomUtils.textContent(element).replaceAll(" ", KEPT_SPACE)}\n`;
  if (name === "table" && isData(element)) return `\n${dataText(element)}\n`;
  const text = textOf(children);
  if (name === "li") return `\n${markerOf(element)} ${text.trim()}\n`;
  if (/^(s|del|strike)$/.test(name)) return `~~${text}~~`;
  // Or 10² would read as 102.
  if (name === "sup") return /^\d/.test(text) ? `^${text}` : text;
  return BLOCK.test(name) ? `\n${text}\n` : text;
}

function markerOf(item: Element): string {
  const list = item.parent;
  if (!list || !isTag(list) || list.name !== "ol") return "-";
  return `${(Number(list.attribs.start) || 1) + list.children.filter(isTag).indexOf(item)}.`;
}

/** A table that holds another, or has no cells, only lays the page out. */
function isData({ children }: Element): boolean {
  const has = (tag: RegExp): boolean => DomUtils.existsOne(({ name }) => tag.test(name), children);
  return has(/^tr$/) && !has(/^table$/);
}

function dataText(table: Element): string {
  const rows = DomUtils.getElementsByTagName("tr", table).filter(isSeen);
  const grid = rows.map((): string[] => []);
  for (const [top, row] of rows.entries()) {
    let column = 0;
    for (const cell of row.children.filter(isTag).filter(isSeen)) {
      while (grid[top]?.[column] !== undefined) column++;
      const text = textOf(cell.children).replaceAll(KEPT_SPACE, " ");
      const width = spanOf(cell.attribs.colspan);
      // A cell that spans rows is true of each.
      for (const cells of grid.slice(top, top + spanOf(cell.attribs.rowspan))) {
        for (let at = 0; at < width; at++) cells[column + at] = at === 0 ? text : "";
      }
    }
  }
  const caption = textOf(DomUtils.getElementsByTagName("caption", table));
  return caption + tableText(grid).replaceAll(" ", KEPT_SPACE);
}

function spanOf(attribute: string | undefined): number {
  return Math.min(MOST_SPANNED, Math.max(1, Number(attribute) || 1));
}
