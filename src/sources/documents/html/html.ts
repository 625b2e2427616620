// All of a page's text, not an extracted article: a guess at what matters would drop the rest unseen.
import { is, selectAll, selectOne } from "css-select";
import { type AnyNode, type ChildNode, type Element, isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { type Contents, type LeftOut, wholeFile, withheld } from "../contents.ts";
import { blendsIn } from "../contrast.ts";
import { listNumber } from "../counters.ts";
import { joinRuns, markedText, tickBox } from "../notation.ts";
import { type CellSpan, fillSpans, tableText } from "../table.ts";
import { cascade, type Style } from "./css.ts";

/** What an element hands down to those inside it. */
interface Context {
  styleFor(element: Element): Style;
  leftOut: LeftOut;
  colour?: string | undefined;
  background?: string | undefined;
  isInvisible?: boolean;
  isTiny?: boolean;
  isStruck?: boolean;
  isPreformatted?: boolean;
  position?: string | undefined;
  display?: string | undefined;
}

const NOT_TEXT = /^(script|style|template|noscript|datalist|iframe|object|video|audio|canvas)$/;
const BLOCK =
  /^(p|pre|div|h[1-6]|title|[uod]l|li|d[dt]|blockquote|section|article|aside|header|footer|main|nav|fig\w+|details|summary|form|legend|address|hr|caption|t[rdh])$/;
const LIST_STYLES: Style = { a: "alpha", A: "upper-alpha", i: "roman", I: "upper-roman" };
const POSITIONS: Style = { sup: "super", sub: "sub" };
const FAR_PIXELS = 999;
/** As far as a browser lets a cell reach. */
const MOST_SPANNED = 1000;
/** Stands for a space in preformatted text while the other spaces are collapsed. */
const KEPT_SPACE = "\0";

export function readHtml(html: string): Contents {
  const leftOut: LeftOut = new Map();
  const page = parseDocument(html);
  // A style sheet that is not here may set any colours.
  const isWhole = !selectOne("link[rel~=stylesheet], style:contains(@import)", page);
  const colours = isWhole && { colour: "black", background: "white" };
  const text = nodesText(page.children, { styleFor: cascade(page), leftOut, ...colours })
    .replace(/ +/g, " ")
    .replace(/ ?\n[ \n]*/g, "\n")
    .trim()
    .replaceAll(KEPT_SPACE, " ");
  return { ...wholeFile(text), leftOut };
}

function nodesText(nodes: ChildNode[], context: Context): string {
  return joinRuns(
    nodes.map((node) => {
      if (isText(node)) return shownText(node.data, context);
      const inner = isTag(node) && enter(node, context);
      return inner ? elementText(node, inner) : "";
    }),
  );
}

function shownText(text: string, context: Context): string {
  const { isInvisible, isTiny, isStruck = false, position, colour, background } = context;
  const spaced = context.isPreformatted ? text : text.replace(/\s+/g, " ");
  const isUnseen = isInvisible || isTiny || blendsIn(colour, background);
  const shown = isUnseen ? withheld(spaced, context.leftOut) : spaced;
  const marked = markedText(shown, { isStruck, position });
  return context.isPreformatted ? marked.replaceAll(" ", KEPT_SPACE) : marked;
}

/** Undefined if nothing in the element is seen. */
function enter(element: Element, outer: Context): Context | undefined {
  const { name, attribs } = element;
  if (NOT_TEXT.test(name)) return undefined;
  const style = outer.styleFor(element);
  if (isHidden(element, style)) {
    withheld(DomUtils.textContent(element), outer.leftOut);
    return undefined;
  }
  const { visibility, color = attribs.color ?? attribs.text } = style;
  const size = style["font-size"] ?? style.font?.match(/^[\d.]+(px|pt)?(?=[/ ])(?! \d)/)?.[0];
  const shift = style["vertical-align"]?.match(/^su(per|b)$/)?.[0];
  return {
    ...outer,
    colour: color && color !== "inherit" ? color : name === "a" ? undefined : outer.colour,
    background: backgroundBehind(element, style, outer),
    ...(visibility && visibility !== "inherit" && { isInvisible: visibility !== "visible" }),
    ...(size && { isTiny: /^(0[a-z%]*|(1|0?\.\d+)p[xt])$/.test(size) }),
    isStruck:
      outer.isStruck ||
      (style["text-decoration"]?.includes("line-through") ?? /^(s|del|strike)$/.test(name)),
    display: style.display ?? (/flex|grid/.test(outer.display ?? "") ? "inline-block" : undefined),
    isPreformatted: outer.isPreformatted || name === "pre",
    position: shift ?? POSITIONS[name] ?? outer.position,
  };
}

function isHidden(element: Element, style: Style): boolean {
  const { name, attribs } = element;
  // A styled box hides its input, and draws the same state beside it.
  if (isBox(element)) return false;
  const isClosed = "hidden" in attribs || (name === "dialog" && !("open" in attribs));
  if (style.display ? style.display === "none" : isClosed) return true;
  const numbers = (...properties: string[]): number[] =>
    properties.map((it) => Number.parseFloat(style[it] ?? ""));
  const isClipped =
    /^rect\(([01](px)?[ ,]*){4}\)$/.test(style.clip ?? "") ||
    /^inset\((50|100)%\)$/.test(style["clip-path"] ?? "") ||
    (/hidden|clip/.test(style.overflow ?? style["overflow-y"] ?? "") &&
      numbers("height", "max-height", "width", "max-width").some((it) => it === 0));
  const offsets = /absolute|fixed|relative/.test(style.position ?? "") ? ["left", "top"] : [];
  return (
    // Text for screen readers says what the icon beside it shows.
    (isClipped && !is(element, "td > :is(svg + span, span:has(+ svg))")) ||
    (numbers("opacity")[0] === 0 && !style.animation && !style["animation-name"]) ||
    numbers(...offsets, "text-indent", "margin-left").some((it) => it <= -FAR_PIXELS) ||
    style["content-visibility"] === "hidden" ||
    /scale[xy]?\(0\)/.test(style.transform ?? "")
  );
}

function backgroundBehind(element: Element, style: Style, outer: Context): string | undefined {
  const { background = element.attribs.bgcolor } = style;
  if (style["background-image"] ?? element.attribs.background) return undefined;
  if (background && !/^(none|transparent|inherit|initial|0 0)$/.test(background)) return background;
  // The element may lie over a picture, or over any other element.
  const floats = /absolute|fixed/.test(style.position ?? "") || "z-index" in style;
  const framesPicture = style.position && is(element, ":has(> :is(img, picture, video))");
  return floats || framesPicture ? undefined : outer.background;
}

function isBox({ name, attribs }: Element): boolean {
  return name === "input" && /^(checkbox|radio)$/i.test(attribs.type ?? "");
}

function elementText(element: Element, context: Context): string {
  const { name, children } = element;
  if (name === "br") return "\n";
  if (name === "input" || name === "select") return ` ${fieldText(element, context)} `;
  if (name === "table" && isData(element)) return `\n${dataText(element, context)}\n`;
  if (name === "ol" || name === "ul") return `\n${listText(element, context)}\n`;
  const text = contentText(element, context);
  const ticked = element.attribs["aria-checked"];
  if (ticked === "true" || ticked === "false") return ` ${tickBox(ticked === "true")} ${text}`;
  const isIcon = /^(i|span)$/.test(name) && children.length === 0 && !text;
  if (name === "img" || name === "svg" || isIcon) return pictureText(element, context);
  const { display = "inline" } = context;
  if (BLOCK.test(name) || /^(block|flex|grid|table-row)$/.test(display)) return `\n${text}\n`;
  return display === "inline" ? text : ` ${text} `;
}

function contentText(element: Element, context: Context): string {
  if (element.name === "svg") return "";
  const { before = "", after = "" } = context.styleFor(element);
  // An icon font's characters mean nothing without the font.
  const generated = (text: string): string => shownText(text.replace(/\p{Co}/gu, ""), context);
  return generated(before) + nodesText(element.children, context) + generated(after);
}

function fieldText(field: Element, context: Context): string {
  const { name, attribs } = field;
  if (context.isInvisible && !isBox(field)) return "";
  if (isBox(field)) return tickBox("checked" in attribs);
  if (/^(hidden|password)$/i.test(attribs.type ?? "")) return "";
  const chosen = selectAll<AnyNode, Element>("option:checked", field);
  const value =
    name === "input"
      ? attribs.value
      : chosen.map((it) => DomUtils.textContent(it).trim()).join(", ");
  return value ? shownText(`[${value}]`, context) : "";
}

function pictureText(picture: Element, { leftOut, isInvisible }: Context): string {
  const { name, attribs } = picture;
  const titles = DomUtils.getElementsByTagName("title", picture);
  const label =
    attribs.alt ?? attribs["aria-label"] ?? attribs.title ?? DomUtils.textContent(titles);
  // In a table or a list, an icon may be the tick or the cross that gives the answer.
  const mayAnswer = is(picture, ":is(td, li) :is(img, svg, i[class]):not(a *, button *)");
  // An empty `alt` marks a decoration.
  const isContent = name === "img" ? attribs.alt !== "" : selectOne("text", picture) !== null;
  if (isInvisible) return "";
  if (isContent || (mayAnswer && !label)) leftOut.set("the pictures", "unsupported");
  if (label) return ` [picture: ${label}] `;
  // The name of its file, symbol or class is all that tells a tick from a cross.
  const source = attribs.src ?? selectOne<AnyNode, Element>("use", picture)?.attribs.href;
  const key = source?.startsWith("data:") ? "" : source?.replace(/\?.*/, "").split("/").at(-1);
  const hint = key ?? attribs.class;
  return mayAnswer ? ` [picture${hint ? ` named ${hint}` : ""}] ` : "";
}

function listText(list: Element, context: Context): string {
  const { start, type = "", reversed } = list.attribs;
  const style = context.styleFor(list)["list-style"] ?? LIST_STYLES[type] ?? "";
  const isItem = (node: ChildNode): node is Element => isTag(node) && node.name === "li";
  const step = reversed === undefined ? 1 : -1;
  let next = Number.parseInt(start ?? "");
  if (Number.isNaN(next)) next = step === 1 ? 1 : list.children.filter(isItem).length;
  const items = list.children.map((node) => {
    const text = nodesText([node], context);
    if (!isItem(node) || !text) return text;
    const count = Number(node.attribs.value) || next;
    next = count + step;
    return `\n${list.name === "ol" ? listNumber(count, style) : "-"} ${text.trim()}\n`;
  });
  return items.join("");
}

/** A table that holds another, or has no cells, only lays the page out. */
function isData({ children }: Element): boolean {
  const has = (tag: RegExp): boolean => DomUtils.existsOne(({ name }) => tag.test(name), children);
  return has(/^tr$/) && !has(/^table$/);
}

/** The outermost elements with such a name that are seen. */
function seenWithin(parent: Element, tag: RegExp, outer: Context): [Element, Context][] {
  return parent.children.filter(isTag).flatMap((child): [Element, Context][] => {
    const context = enter(child, outer);
    if (!context) return [];
    return tag.test(child.name) ? [[child, context]] : seenWithin(child, tag, context);
  });
}

function dataText(table: Element, context: Context): string {
  let spans: CellSpan[] = [];
  const grid = seenWithin(table, /^tr$/, context).map(([row, inRow], top) => {
    spans = spans.filter(({ bottom }) => bottom >= top);
    const cells: string[] = [];
    let left = 0;
    for (const [cell, inCell] of seenWithin(row, /^t[dh]$/, inRow)) {
      while (spans.some((it) => it.left <= left && left <= it.right)) left++;
      cells[left] = contentText(cell, inCell).replaceAll(KEPT_SPACE, " ").trim();
      const right = left + spanned(cell.attribs.colspan) - 1;
      const bottom = top + spanned(cell.attribs.rowspan) - 1;
      if (right > left || bottom > top) spans.push({ top, left, bottom, right });
      left = right + 1;
    }
    return fillSpans(cells, top, spans);
  });
  const caption = nodesText(DomUtils.getElementsByTagName("caption", table), context);
  return caption + tableText(grid).replaceAll(" ", KEPT_SPACE);
}

function spanned(attribute: string | undefined): number {
  return Math.min(MOST_SPANNED, Math.max(1, Number(attribute) || 1));
}
