// Word stores no clause numbers. It counts them each time that it shows the file.
import type { Element } from "domhandler";
import { counterText } from "../counters.ts";
import { attribute, childAt, childrenNamed, isOn, valueAt } from "../office/xml.ts";
import { inherited } from "./styles.ts";
import { inFont } from "./symbols.ts";

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export class WordNumbering {
  readonly #lists: Map<string | undefined, Element>;
  readonly #definitions: Element[];
  /** Lists that share a definition go on from one another. */
  readonly #counts = new Map<Element | undefined, (number | undefined)[]>();
  readonly #restarted = new Set<Element>();

  constructor(lists: Element[], definitions: Element[]) {
    this.#lists = new Map(lists.map((it) => [attribute(it, "numId"), it]));
    this.#definitions = definitions;
  }

  /** Counts a paragraph, and gives its number or bullet. `layers` has it and then its styles. */
  next(layers: Element[]): string {
    const list = this.#lists.get(attribute(inherited(layers, "pPr", "numPr", "numId")) ?? "");
    if (!list) return "";
    const definition = this.#definition(list);
    const overrides = byLevel(list, "lvlOverride");
    const levels = byLevel(definition, "lvl").map((it, at) => childAt(overrides[at], "lvl") ?? it);
    const depth = depthIn(levels, layers);
    const level = levels[depth];
    const start = (at: number): number =>
      Number(valueAt(overrides[at], "startOverride") ?? valueAt(levels[at], "start") ?? 0);

    const counts = this.#counts.get(definition) ?? [];
    this.#counts.set(definition, counts);
    for (const at of LEVELS) {
      const restart = childAt(overrides[at], "startOverride");
      if (restart && at <= depth && !this.#restarted.has(restart)) {
        this.#restarted.add(restart);
        counts[at] = undefined;
      }
      if (at < depth) counts[at] ??= start(at);
      else if (at === depth) counts[at] = (counts[at] ?? start(at) - 1) + 1;
      else if (depth < Number(valueAt(levels[at], "lvlRestart") ?? at)) counts[at] = undefined;
    }

    const font = attribute(childAt(level, "rPr", "rFonts"), "ascii");
    const pattern = valueAt(level, "lvlText") ?? "";
    if (valueAt(level, "numFmt") === "bullet")
      return /[☐☒✓✔✗✘🗴🗶🗸]/u.exec(inFont(pattern, font))?.[0] ?? "-";
    return pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      const format = valueAt(levels[at], "numFmt");
      const isLegal = isOn(childAt(level, "isLgl")) && format !== "decimalZero";
      return counterText(counts[at] ?? start(at), isLegal ? "decimal" : format);
    });
  }

  #definition(list: Element): Element | undefined {
    const id = valueAt(list, "abstractNumId");
    const own = this.#definitions.find((it) => attribute(it, "abstractNumId") === id);
    const link = valueAt(own, "numStyleLink");
    return (link && this.#definitions.find((it) => valueAt(it, "styleLink") === link)) || own;
  }
}

function byLevel(parent: Element | undefined, tag: string): (Element | undefined)[] {
  const all = childrenNamed(parent, tag);
  return LEVELS.map((at) => all.find((it) => Number(attribute(it, "ilvl")) === at));
}

/** A level may name its style, or a paragraph or a style its level. */
function depthIn(levels: (Element | undefined)[], layers: Element[]): number {
  for (const layer of layers) {
    const style = attribute(layer, "styleId");
    const named = levels.findIndex((it) => style && valueAt(it, "pStyle") === style);
    const depth = named >= 0 ? named : valueAt(layer, "pPr", "numPr", "ilvl");
    if (depth !== undefined) return Number(depth);
  }
  return 0;
}
