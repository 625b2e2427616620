// Finds elements and attributes by their names without a prefix, which each program chooses for itself.
import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";

export function parseXml(xml: string): ParentNode {
  return parseDocument(xml, { xmlMode: true });
}

export function localName({ name }: Element): string {
  return name.slice(name.indexOf(":") + 1);
}

export function findAll(parent: ParentNode, ...tags: string[]): Element[] {
  return DomUtils.findAll((it) => tags.includes(localName(it)), parent.children);
}

/** Follows a path of tags, taking the first child that fits each. */
export function childAt(
  parent: ParentNode | undefined,
  ...[tag, ...rest]: (string | RegExp)[]
): Element | undefined {
  const child = parent?.children
    .filter(isTag)
    .find((it) => (tag instanceof RegExp ? tag.test(localName(it)) : localName(it) === tag));
  return rest.length > 0 ? childAt(child, ...rest) : child;
}

export function childrenNamed(parent: ParentNode | undefined, tag: string): Element[] {
  return parent?.children.filter(isTag).filter((it) => localName(it) === tag) ?? [];
}

export function attribute(element: Element | undefined, name = "val"): string | undefined {
  const attributes = Object.entries(element?.attribs ?? {});
  return attributes.find(([key]) => key === name || key.endsWith(`:${name}`))?.[1];
}

export function valueAt(parent: ParentNode | undefined, ...path: string[]): string | undefined {
  return attribute(childAt(parent, ...path));
}

/** A flag such as `<strike/>` is on unless its value switches it off. */
export function isOn(flag: Element | undefined): boolean {
  return flag !== undefined && !/^(0|false|off)$/.test(attribute(flag) ?? "");
}

export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true";
}
