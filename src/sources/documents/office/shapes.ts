// The colours and text of shapes, which slides and a workbook's text boxes write alike.
import { colord } from "colord";
import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { type LeftOut, withheld } from "../contents.ts";
import { blendsIn } from "../contrast.ts";
import { listNumber } from "../counters.ts";
import { joinRuns, markedText } from "../notation.ts";
import { childAt, findAll, isTrue, localName } from "./xml.ts";

/** By a name such as `accent1`. */
export type Theme = Record<string, string | undefined>;

export interface TextSetting {
  theme: Theme;
  leftOut: LeftOut;
  /** All that may lie behind the text. */
  backgrounds: (string | undefined)[];
  /** The list styles and font references that the text inherits from, nearest first. */
  styles: (Element | undefined)[];
}

const FILL = /^(no|solid|grad|blip|patt|grp)Fill$/;
/** A drawing's percentages are in thousandths. */
const WHOLE = 100_000;

/** `aliases` is a slide master's map from names such as `bg1`. */
export function readTheme([root]: ParentNode[], aliases?: Record<string, string>): Theme {
  const theme: Theme = { lt1: "#ffffff", dk1: "#000000" };
  const scheme = childAt(root, "theme", "themeElements", "clrScheme");
  for (const it of scheme?.children.filter(isTag) ?? []) theme[localName(it)] = drawnColour(it, {});
  const names = Object.entries({ bg1: "lt1", tx1: "dk1", bg2: "lt2", tx2: "dk2", ...aliases });
  return { ...theme, ...Object.fromEntries(names.map(([alias, name]) => [alias, theme[name]])) };
}

export function fillIn(properties: Element | undefined): Element | undefined {
  return childAt(properties, FILL);
}

/** Undefined for a picture, a gradient, or a colour that is changed in some rare way. */
export function drawnColour(fill: Element | undefined, theme: Theme): string | undefined {
  if (fill && localName(fill) === "noFill") return "transparent";
  const colour = childAt(fill, /Clr$/);
  if (!colour) return undefined;
  const { val = "", lastClr = val } = colour.attribs;
  const plain = localName(colour) === "prstClr" ? val : `#${lastClr}`;
  const base = colord(theme[val] ?? plain);
  if (!base.isValid() || childAt(colour, /^(tint|shade|satMod)$/)) return undefined;
  const share = (tag: string, usual: number): number =>
    Number(childAt(colour, tag)?.attribs.val ?? usual) / WHOLE;
  const { h, s, l } = base.toHsl();
  const lightness = l * share("lumMod", WHOLE) + 100 * share("lumOff", 0);
  const changed = lightness === l ? base : colord({ h, s, l: lightness });
  return changed.alpha(share("alpha", WHOLE)).toHex();
}

/** `kin` is a shape, and then the placeholders that it inherits from. */
export function shapeColour(kin: Element[], theme: Theme): string | undefined {
  for (const shape of kin) {
    const styled = childAt(shape, "style", "fillRef");
    const fill = fillIn(childAt(shape, "spPr")) ?? (Number(styled?.attribs.idx) > 0 && styled);
    if (fill) return drawnColour(fill, theme);
  }
  return "transparent";
}

export function textStyles(shape: Element): (Element | undefined)[] {
  return [childAt(shape, "txBody", "lstStyle"), childAt(shape, "style", "fontRef")];
}

export function isHiddenShape(shape: Element): boolean {
  const group = shape.parent;
  if (isTrue(childAt(shape, /^nv/, "cNvPr")?.attribs.hidden)) return true;
  return group !== null && isTag(group) && isHiddenShape(group);
}

export function paragraphLines(shape: ParentNode, setting: TextSetting): string[] {
  const counts: number[] = [];
  return findAll(shape, "p").flatMap((paragraph) => {
    const level = Math.min(8, Number(childAt(paragraph, "pPr")?.attribs.lvl) || 0);
    const runs = findAll(paragraph, "r", "fld", "br");
    const text = joinRuns(runs.map((run) => runText(run, level, setting)));
    if (!text.trim()) return [];
    const numbering = childAt(paragraph, "pPr", "buAutoNum")?.attribs;
    counts.length = numbering ? level + 1 : level;
    if (!numbering) return text;
    const count = (counts[level] = (counts[level] ?? Number(numbering.startAt ?? 1) - 1) + 1);
    return `${listNumber(count, numbering.type ?? "")} ${text}`;
  });
}

function runText(run: Element, level: number, setting: TextSetting): string {
  if (localName(run) === "br") return "\n";
  const { theme, styles, backgrounds, leftOut } = setting;
  const text = DomUtils.textContent(findAll(run, "t"));
  const own = childAt(run, "rPr");
  const inherited = styles.map((it) =>
    childAt(it, /Clr$/) ? it : fillIn(childAt(it, `lvl${level + 1}pPr`, "defRPr")),
  );
  const colour = drawnColour(fillIn(own) ?? inherited.find(Boolean), theme);
  const highlight = childAt(own, "highlight");
  const behind = highlight ? [drawnColour(highlight, theme)] : backgrounds;
  // An outline or a link gives the letters another colour.
  const isRecoloured = childAt(own, "ln", "solidFill") ?? childAt(own, "hlinkClick");
  const isClear = colour === "transparent" || behind.every((it) => blendsIn(colour, it));
  const { strike = "noStrike", baseline = "0", sz } = own?.attribs ?? {};
  if ((isClear && !isRecoloured) || Number(sz) <= 100) return withheld(text, leftOut);
  const shift = Number.parseFloat(baseline);
  const position = shift > 0 ? "super" : shift < 0 ? "sub" : undefined;
  return markedText(text, { isStruck: strike !== "noStrike", position });
}
