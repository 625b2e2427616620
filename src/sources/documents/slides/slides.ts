import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { type Contents, type LeftOut, noteHidden, withheld } from "../contents.ts";
import {
  type Archive,
  parseEntry,
  parseRelated,
  readRelations,
  targetPath,
} from "../office/archive.ts";
import {
  drawnColour,
  fillIn,
  isHiddenShape,
  paragraphLines,
  readTheme,
  shapeColour,
  type TextSetting,
  textStyles,
  type Theme,
} from "../office/shapes.ts";
import { childAt, findAll, isTrue, localName, parseXml } from "../office/xml.ts";
import { type Area, type CellSpan, fillSpans, tableText } from "../table.ts";
import { arrangedLines } from "./arrangement.ts";

interface Deck {
  archive: Archive;
  /** The slide's own area. */
  page: Area;
  leftOut: LeftOut;
}

interface Shape {
  element: Element;
  area: Area | undefined;
  colour: string | undefined;
  styles: TextSetting["styles"];
}

/** A shape counts as lying within another from this share of its area. */
const WITHIN = 0.9;
/** Enough for a slide's opening tag. */
const OPENING_BYTES = 4096;

export function readSlides(archive: Archive, main: string): Contents {
  const root = childAt(parseEntry(archive, main), "presentation");
  const relations = readRelations(archive, main);
  const { cx = Infinity, cy = Infinity } = childAt(root, "sldSz")?.attribs ?? {};
  const page = { top: 0, left: 0, bottom: Number(cy), right: Number(cx) };
  const leftOut: LeftOut = new Map();
  // The list's order, not the entries' names, is the order of the show. Sections repeat the list.
  const list = childAt(root, "sldIdLst");
  const parts = (list ? findAll(list, "sldId") : []).flatMap((slide, index) => {
    const path = targetPath(slide, relations);
    const opening = new TextDecoder().decode(archive.entries[path]?.subarray(0, OPENING_BYTES));
    const { show = "1" } = childAt(parseXml(opening), "sld")?.attribs ?? {};
    if (!isTrue(show)) noteHidden(leftOut);
    const read = (): string => slideText({ archive, page, leftOut }, path);
    return isTrue(show) ? { part: String(index + 1), read } : [];
  });
  return { kind: "slide", parts, hasPictures: archive.hasPictures, leftOut };
}

function slideText(deck: Deck, path: string): string {
  const { archive, leftOut } = deck;
  const plain = { theme: {}, leftOut, backgrounds: [undefined], styles: [] };
  const notes = parseRelated(archive, path, /^notesSlide$/)
    .flatMap((it) => findAll(it, "sp"))
    .filter((it) => !isSlideNumber(it))
    .flatMap((it) => paragraphLines(it, plain))
    .join("\n");
  const comments = parseRelated(archive, path, /^comments$/).flatMap((it) => [
    ...findAll(it, "text").map((text) => DomUtils.textContent(text)),
    ...paragraphLines(it, plain),
  ]);
  return [
    ...shownLines(deck, path),
    ...(notes ? [`Notes: ${notes}`] : []),
    ...comments.map((it) => `Comment: ${it}`),
  ].join("\n");
}

function shownLines({ archive, page, leftOut }: Deck, path: string): string[] {
  const follow = (from: string, type: string): string =>
    readRelations(archive, from).find((it) => it.type === type)?.path ?? from;
  const layoutPath = follow(path, "slideLayout");
  const masterPath = follow(layoutPath, "slideMaster");
  const slide = parseEntry(archive, path);
  const templates = [layoutPath, masterPath].flatMap((it) =>
    it === path ? [] : parseEntry(archive, it),
  );
  const nearest = (...tags: string[]): Element | undefined =>
    [slide, ...templates].flatMap((it) => findAll(it, ...tags))[0];
  const aliases = nearest("overrideClrMapping", "clrMap")?.attribs;
  const theme = readTheme(parseRelated(archive, masterPath, /^theme$/), aliases);
  const ground = childAt(nearest("bg"), /^bg/);
  const paper = ground ? drawnColour(fillIn(ground) ?? ground, theme) : theme.bg1;
  const toShape = (it: Element): Shape => resolveShape(it, templates, theme);
  const stack = stackedShapes([slide, ...templates]).map(toShape);
  const painted = (shapes: Shape[]): Shape[] =>
    shapes.filter((it) => it.colour !== "transparent" && !isHiddenShape(it.element));
  const animated = new Set(findAll(slide, "spTgt").map(({ attribs }) => attribs.spid));
  if (findAll(slide, "chart").length > 0) leftOut.set("the charts", "unsupported");

  const boxes = stack.flatMap((shape, depth) => {
    const { element, area, styles } = shape;
    if (isSlideNumber(element) || findAll(element, "t").length === 0) return [];
    const backgrounds = coloursBehind(shape, painted(stack.slice(0, depth + 1)), paper);
    const setting = { theme, leftOut, backgrounds, styles };
    const [table] = findAll(element, "tbl");
    const lines = table ? [slideTable(table, setting)] : paragraphLines(element, setting);
    const isCovered = painted(stack.slice(depth + 1)).some(
      (it) => isOpaque(it, animated) && overlap(area, it.area) >= WITHIN,
    );
    if (isHiddenShape(element) || isCovered || (area && !touches(area, page))) {
      withheld(lines.join(""), leftOut);
      return [];
    }
    return lines.length > 0 ? { area, lines } : [];
  });
  return [
    ...boxes.flatMap(({ area, lines }) => (area ? [] : lines)),
    ...arrangedLines(boxes.flatMap(({ area, lines }) => (area ? { area, lines } : []))),
  ];
}

/** A slide's shapes lie over those of its layout, and those over the master's. */
function stackedShapes([top, ...templates]: ParentNode[]): Element[] {
  if (!top) return [];
  const { showMasterSp = "1" } = childAt(top, /^sld/)?.attribs ?? {};
  const behind = isTrue(showMasterSp) ? stackedShapes(templates) : [];
  return [...behind.filter((it) => !placeholder(it)), ...shapesIn(top)];
}

function isSlideNumber(shape: Element): boolean {
  const [first, second] = findAll(shape, "r", "fld");
  return placeholder(shape)?.type === "sldNum" || (first?.attribs.type === "slidenum" && !second);
}

/** From back to front. Of two forms of one thing, such as an equation, it takes the older. */
function shapesIn(parent: ParentNode): Element[] {
  return parent.children.filter(isTag).flatMap((it) => {
    if (/^(sp|pic|graphicFrame)$/.test(localName(it))) return it;
    return localName(it) === "Choice" ? [] : shapesIn(it);
  });
}

function placeholder(shape: Element): Record<string, string> | undefined {
  return childAt(shape, /^nv/, "nvPr", "ph")?.attribs;
}

/** A placeholder takes what it does not state from the layout's, and then from the master's. */
function resolveShape(element: Element, templates: ParentNode[], theme: Theme): Shape {
  const role = (it: Element): string | undefined =>
    placeholder(it) &&
    (placeholder(it)?.type ?? "body").replace("ctrT", "t").replace("subTitle", "body");
  const index = placeholder(element)?.idx;
  const inherited = (role(element) ? templates : []).flatMap((template, at) => {
    const shapes = shapesIn(template);
    const byIndex = at === 0 && index && shapes.find((it) => placeholder(it)?.idx === index);
    return byIndex || (shapes.find((it) => role(it) === role(element)) ?? []);
  });
  const kin = [element, ...inherited];
  const frame = kin.map((it) => childAt(it, "spPr", "xfrm") ?? childAt(it, "xfrm")).find(Boolean);
  const usual = childAt(templates[1], "sldMaster", "txStyles", `${role(element) ?? "other"}Style`);
  return {
    element,
    area: frame && onSlide(frameArea(frame, "off", "ext"), element),
    colour: localName(element) === "pic" ? undefined : shapeColour(kin, theme),
    styles: [...kin.flatMap(textStyles), usual],
  };
}

function frameArea(frame: Element, corner: string, size: string): Area {
  const { x = 0, y = 0 } = childAt(frame, corner)?.attribs ?? {};
  const { cx = 0, cy = 0 } = childAt(frame, size)?.attribs ?? {};
  const [left, top] = [Number(x), Number(y)];
  return { top, left, bottom: top + Number(cy), right: left + Number(cx) };
}

/** A group places and scales the shapes in it. */
function onSlide(area: Area, { parent }: Element): Area {
  if (!parent || !isTag(parent)) return area;
  const frame = localName(parent) === "grpSp" && childAt(parent, "grpSpPr", "xfrm");
  if (!frame) return onSlide(area, parent);
  const [to, from] = [frameArea(frame, "off", "ext"), frameArea(frame, "chOff", "chExt")];
  const move = (edge: keyof Area, start: keyof Area, end: keyof Area): number =>
    to[start] +
    ((area[edge] - from[start]) * (to[end] - to[start])) / (from[end] - from[start] || 1);
  const [top, bottom] = [move("top", "top", "bottom"), move("bottom", "top", "bottom")];
  const [left, right] = [move("left", "left", "right"), move("right", "left", "right")];
  return onSlide({ top, left, bottom, right }, parent);
}

function touches(a: Area, b: Area): boolean {
  return a.left < b.right && a.right >= b.left && a.top < b.bottom && a.bottom >= b.top;
}

/** The share of `a` that lies within `b`. */
function overlap(a: Area | undefined, b: Area | undefined): number {
  if (!a || !b || !touches(a, b)) return 0;
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return (width * height) / ((a.right - a.left) * (a.bottom - a.top));
}

function coloursBehind(shape: Shape, below: Shape[], paper?: string): (string | undefined)[] {
  const { area } = shape;
  const near = below.filter((it) => it === shape || (area && it.area && touches(area, it.area)));
  const floor = near.findLastIndex((it) => it === shape || overlap(area, it.area) >= WITHIN);
  const colours = near.slice(Math.max(0, floor)).map(({ colour }) => colour);
  return floor < 0 ? [paper, ...colours] : colours;
}

/** An animated shape covers what is behind it for only a part of the time. */
function isOpaque({ element }: Shape, animated: Set<string | undefined>): boolean {
  const { prst = "rect" } = childAt(element, "spPr", "prstGeom")?.attribs ?? {};
  const seeThrough = findAll(
    childAt(element, /^(blipFill|spPr)$/) ?? element,
    "alpha",
    "alphaModFix",
  );
  return (
    /^(rect|roundRect)$/.test(prst) &&
    !childAt(element, "spPr", "custGeom") &&
    !seeThrough.some(({ attribs }) => Number(attribs.val ?? attribs.amt) < 100_000) &&
    !animated.has(childAt(element, /^nv/, "cNvPr")?.attribs.id)
  );
}

function slideTable(table: Element, setting: TextSetting): string {
  const spans: CellSpan[] = [];
  // A table's style gives its cells colours that are not in the slide.
  const usual = findAll(table, "tableStyleId").length > 0 ? [undefined] : setting.backgrounds;
  const rows = findAll(table, "tr").map((row, top) => {
    const all = findAll(row, "tc");
    const cells = all.map((cell, left) => {
      const { gridSpan = 1, rowSpan = 1, hMerge, vMerge } = cell.attribs;
      if (isTrue(hMerge) || isTrue(vMerge)) return "";
      const right = Math.min(all.length, left + Number(gridSpan)) - 1;
      const bottom = top + Number(rowSpan) - 1;
      if (right > left || bottom > top) spans.push({ top, left, bottom, right });
      const fill = fillIn(childAt(cell, "tcPr"));
      const own = fill && localName(fill) !== "noFill" && [drawnColour(fill, setting.theme)];
      const backgrounds = own || (fill ? setting.backgrounds : usual);
      return paragraphLines(cell, { ...setting, backgrounds, styles: [] }).join(" ");
    });
    return fillSpans(cells, top, spans);
  });
  return tableText(rows);
}
