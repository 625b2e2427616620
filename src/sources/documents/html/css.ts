// The cascade of a page's own styles, as on a desktop screen. Linked style sheets are not fetched.
import { compile } from "css-select";
import { type CssNode, generate, ident, type List, parse, type Selector } from "css-tree";
import type { AnyNode, Element, ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";

/** By property. Generated text is under `before` and `after`. */
export type Style = Record<string, string | undefined>;

interface Declaration {
  property: string;
  value: string;
  rank: number;
}

interface Rule {
  matches(element: Element): boolean;
  declarations: Declaration[];
  order: number;
}

const SCREEN_PIXELS = 1280;
const INLINE_RANK = 1e9;
const IMPORTANT_RANK = 1e10;

export function cascade(page: ParentNode): (element: Element) => Style {
  const selectors = DomUtils.getElementsByTagName("style", page)
    .filter(({ attribs }) => fitsScreen(attribs.media ?? ""))
    .flatMap((it) => selectorsIn(parse(DomUtils.textContent(it), { parseAtrulePrelude: false })));
  // Trying every rule on every element takes too long on a large page.
  const byClass = Map.groupBy(selectors.entries(), ([, [selector]]) => lastClass(selector));
  const rules = new Map(
    byClass.entries().map(([name, all]) => [name, all.flatMap(([at, it]) => toRule(...it, at))]),
  );
  return (element) => {
    const { class: classes = "", style } = element.attribs;
    const matched = [...new Set(["", ...classes.split(/\s+/)])]
      .flatMap((name) => rules.get(name)?.filter((rule) => rule.matches(element)) ?? [])
      .sort((a, b) => a.order - b.order)
      .flatMap((rule) => rule.declarations);
    const inline = style ? parse(style, { context: "declarationList" }) : undefined;
    if (inline?.type === "DeclarationList") {
      matched.push(...declarationsIn(inline.children, INLINE_RANK));
    }
    matched.sort((a, b) => a.rank - b.rank);
    return Object.fromEntries(matched.map(({ property, value }) => [property, value]));
  };
}

function selectorsIn(node: CssNode): [Selector, List<CssNode>][] {
  if (node.type === "StyleSheet") return node.children.toArray().flatMap(selectorsIn);
  if (node.type === "Atrule") {
    const condition = node.prelude ? generate(node.prelude) : "";
    const applies =
      node.name === "media" ? fitsScreen(condition) : /^(layer|supports)$/.test(node.name);
    return applies ? (node.block?.children.toArray().flatMap(selectorsIn) ?? []) : [];
  }
  if (node.type !== "Rule" || node.prelude.type !== "SelectorList") return [];
  return node.prelude.children
    .toArray()
    .filter((it) => it.type === "Selector")
    .map((it) => [it, node.block.children]);
}

function fitsScreen(queries: string): boolean {
  return queries.split(",").some((query) => {
    const widths = query.matchAll(/(min-width|max-width|width\s*[<>]=?)[\s:]*([\d.]+)(r?em)?/g);
    const fits = widths.every(([, bound = "", size, em]) => {
      const pixels = Number(size) * (em ? 16 : 1);
      return /min|>/.test(bound) ? pixels <= SCREEN_PIXELS : pixels >= SCREEN_PIXELS;
    });
    const isOther = /print|speech|dark|portrait|forced-colors|reduce/.test(query);
    return (fits && !isOther) !== /^\s*not\b/.test(query);
  });
}

function lastClass({ children }: Selector): string {
  const last = children.toArray().findLast(({ type }) => /^(ClassSelector|Combinator)$/.test(type));
  return last?.type === "ClassSelector" ? ident.decode(last.name) : "";
}

function toRule(selector: Selector, block: List<CssNode>, order: number): Rule[] {
  const [, target = "", pseudo] = /^(.*?)(?:::?(before|after))?$/s.exec(generate(selector)) ?? [];
  try {
    const all = declarationsIn(block, specificity(selector));
    const declarations = pseudo
      ? all.filter((it) => it.property === "content").map((it) => ({ ...it, property: pseudo }))
      : all;
    return [{ matches: compile<AnyNode, Element>(target), declarations, order }];
  } catch {
    // Such as `:focus`, which is true of nothing in a page that has just opened.
    return [];
  }
}

function specificity(node: CssNode): number {
  const inner = "children" in node ? (node.children?.toArray().map(specificity) ?? []) : [];
  if (node.type === "Selector") return inner.reduce((sum, it) => sum + it, 0);
  if (node.type === "IdSelector") return 1e6;
  if (node.type === "TypeSelector") return node.name === "*" ? 0 : 1;
  if (node.type === "PseudoClassSelector" && node.name === "where") return 0;
  return Math.max(/(Class|Attribute)Selector$/.test(node.type) && !inner[0] ? 1e3 : 0, ...inner);
}

function declarationsIn(block: List<CssNode>, rank: number): Declaration[] {
  return block
    .toArray()
    .filter((it) => it.type === "Declaration")
    .map(({ property, value, important }) => ({
      // A shorthand and its longhand override each other.
      property: property.toLowerCase().replace(/(?<=^background)-color|-line$|-type$/, ""),
      value: property === "content" ? quotedText(value) : generate(value).trim().toLowerCase(),
      rank: rank + (important ? IMPORTANT_RANK : 0),
    }));
}

function quotedText(value: CssNode): string {
  const parts = value.type === "Value" ? value.children.toArray() : [];
  return parts.map((it) => (it.type === "String" ? it.value : "")).join("");
}
