// How Word's text looks. A property is set on the text itself, or by a chain of styles.
import type { Element } from "domhandler";
import { hexBlendsIn } from "../contrast.ts";
import {
  attribute,
  childAt,
  childrenNamed,
  findAll,
  isOn,
  isTrue,
  valueAt,
} from "../office/xml.ts";

/** The colours that may lie behind some text, as `RRGGBB`. Any other string is an unknown one. */
export type Backgrounds = string[];

/** In half points. */
const SMALLEST_LEGIBLE = 4;
const HIGHLIGHTS: Record<string, string> = { white: "FFFFFF", black: "000000" };

/** The first of `layers` that sets the property decides. */
export function inherited(layers: Element[], ...path: string[]): Element | undefined {
  return layers.map((it) => childAt(it, ...path)).find(Boolean);
}

export function shaded(shading: Element | undefined, behind: Backgrounds): Backgrounds {
  const pattern = attribute(shading) ?? "clear";
  if (pattern === "nil") return behind;
  if (pattern !== "clear") return [(pattern === "solid" && attribute(shading, "color")) || pattern];
  const fill = attribute(shading, "fill") ?? "auto";
  return fill === "auto" ? behind : [fill];
}

/** A text box may lie on any shape of its drawing. */
export function behindTextBoxes(drawing: Element, behind: Backgrounds): Backgrounds {
  const fills = findAll(drawing, "spPr")
    .filter((it) => !childAt(it, "noFill"))
    .map((it) => valueAt(it, "solidFill", "srgbClr") ?? valueAt(it, "solidFill", "schemeClr"));
  const oldFills = findAll(drawing, "shape", "rect", "roundrect", "oval")
    .filter(({ attribs }) => !attribs.filled?.startsWith("f"))
    .map(({ attribs }) => attribs.fillcolor?.replace("#", "") ?? "white");
  const all = [...fills, ...oldFills].map((it = "") => it.replace(/^(white|bg1|lt1).*/, "FFFFFF"));
  return all.length > 0 ? all : behind;
}

export class WordStyles {
  readonly #byId: Map<string | undefined, Element>;
  readonly #normal: string | undefined;
  readonly #defaults: Element[];

  constructor(styles: Element[], defaults: Element[]) {
    this.#byId = new Map(styles.map((it) => [attribute(it, "styleId"), it]));
    const normal = styles.find(
      (it) => attribute(it, "type") === "paragraph" && isTrue(attribute(it, "default")),
    );
    this.#normal = attribute(normal, "styleId");
    this.#defaults = defaults;
  }

  /** A style, then those that it is based on. */
  chain(id: string | undefined): Element[] {
    const chain: Element[] = [];
    let style = id === undefined ? undefined : this.#byId.get(id);
    while (style && !chain.includes(style)) {
      chain.push(style);
      style = this.#byId.get(valueAt(style, "basedOn") ?? "");
    }
    return chain;
  }

  forParagraph(paragraph: Element): Element[] {
    return this.chain(valueAt(paragraph, "pPr", "pStyle") ?? this.#normal);
  }

  /** `outer` has the styles of the run's paragraph and table. */
  forRun(run: Element | undefined, outer: Element[]): (name: string) => Element | undefined {
    // A run in an equation has two sets of properties.
    const own = childrenNamed(run, "rPr");
    const styles = [
      ...this.chain(attribute(inherited(own, "rStyle"))),
      ...outer,
      ...this.#defaults,
    ];
    const layers = [...own, ...styles.flatMap((it) => childrenNamed(it, "rPr"))];
    return (name) => inherited(layers, name);
  }
}

export function isInvisible(look: ReturnType<WordStyles["forRun"]>, behind: Backgrounds): boolean {
  const highlight = attribute(look("highlight")) ?? "none";
  const backgrounds =
    highlight === "none" ? shaded(look("shd"), behind) : [HIGHLIGHTS[highlight] ?? highlight];
  return (
    isOn(look("vanish")) ||
    Number(attribute(look("sz"))) < SMALLEST_LEGIBLE ||
    Boolean(childAt(look("textFill"), "noFill") && !childAt(look("textOutline"), "solidFill")) ||
    backgrounds.every((it) => hexBlendsIn(attribute(look("color")) ?? "", it))
  );
}
