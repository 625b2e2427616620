// An Office file is a zip archive of XML entries that point to one another.
import { posix } from "node:path";
import { type Element, isTag, type ParentNode } from "domhandler";
import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { NotRead } from "../not-read.ts";
import { UNPACKED_BYTES } from "./limits.ts";

/** The XML, and the kinds of file that a Word file may hold as part of its text. */
const UNPACKED = /\.(xml|rels|x?html?|mht|txt|dat|docx)$/;

export interface Archive {
  /** Pictures and the like are not unpacked. */
  entries: Record<string, Uint8Array>;
  hasPictures: boolean;
}

interface Relation {
  id: string;
  /** Such as `worksheet`. */
  type: string;
  path: string;
}

/** Goes by the sizes that the archive states. An entry never gets more room than it states. */
export function unpack(bytes: Uint8Array): Archive {
  let size = 0;
  let hasPictures = false;
  unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      size += originalSize;
      hasPictures ||= /\/(media|charts|diagrams|embeddings)\/./.test(name);
      return false;
    },
  });
  if (size > UNPACKED_BYTES) throw new NotRead("too-large");
  const entries = unzipSync(bytes, { filter: ({ name }) => UNPACKED.test(name) });
  return { entries, hasPictures };
}

export function entryOf({ entries }: Archive, path: string): Uint8Array {
  const entry = entries[path];
  if (!entry) throw new NotRead("broken");
  return entry;
}

export function xmlOf(archive: Archive, path: string): ParentNode {
  return parseDocument(strFromU8(entryOf(archive, path)), { xmlMode: true });
}

/** What the entry at `path` points to. The archive's own are at the empty path. */
export function relationsOf(archive: Archive, path: string): Relation[] {
  const { dir, base } = posix.parse(path);
  const list = posix.join(dir, "_rels", `${base}.rels`);
  if (!archive.entries[list]) return [];
  return findAll(xmlOf(archive, list), "Relationship").map(({ attribs }) => ({
    id: attribs.Id ?? "",
    type: posix.basename(attribs.Type ?? ""),
    path: posix.resolve("/", dir, attribs.Target ?? "").slice(1),
  }));
}

export function related(archive: Archive, path: string, type: RegExp): ParentNode[] {
  return relationsOf(archive, path)
    .filter((it) => type.test(it.type))
    .map((it) => xmlOf(archive, it.path));
}

/** The path that an element's `r:id` stands for. */
export function targetOf({ attribs }: Element, relations: Relation[]): string {
  const id = Object.entries(attribs).find(([name]) => name.endsWith(":id"))?.[1];
  return relations.find((it) => it.id === id)?.path ?? "";
}

/** Without its prefix, which each program chooses for itself. */
export function tagOf({ name }: Element): string {
  return name.slice(name.indexOf(":") + 1);
}

export function findAll(parent: ParentNode, ...tags: string[]): Element[] {
  return DomUtils.findAll((it) => tags.includes(tagOf(it)), parent.children);
}

/** Follows a path of tags, taking the first child that fits each. */
export function childAt(
  parent: ParentNode | undefined,
  ...[tag, ...rest]: (string | RegExp)[]
): Element | undefined {
  const child = parent?.children
    .filter(isTag)
    .find((it) => (tag instanceof RegExp ? tag.test(tagOf(it)) : tagOf(it) === tag));
  return rest.length > 0 ? childAt(child, ...rest) : child;
}
