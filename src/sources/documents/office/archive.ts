// An Office file is a zip archive of XML entries that point to one another.
import { posix } from "node:path";
import type { Element, ParentNode } from "domhandler";
import { strFromU8, unzipSync } from "fflate";
import { NotRead } from "../../not-read.ts";
import { UNPACKED_BYTES } from "../limits.ts";
import { findAll, parseXml } from "./xml.ts";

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

export function entryBytes({ entries }: Archive, path: string): Uint8Array {
  const entry = entries[path];
  if (!entry) throw new NotRead("broken");
  return entry;
}

export function parseEntry(archive: Archive, path: string): ParentNode {
  return parseXml(strFromU8(entryBytes(archive, path)));
}

/** What the entry at `path` points to. The archive's own are at the empty path. */
export function readRelations(archive: Archive, path: string): Relation[] {
  const { dir, base } = posix.parse(path);
  const list = posix.join(dir, "_rels", `${base}.rels`);
  if (!archive.entries[list]) return [];
  return findAll(parseEntry(archive, list), "Relationship").map(({ attribs }) => ({
    id: attribs.Id ?? "",
    type: posix.basename(attribs.Type ?? ""),
    path: posix.resolve("/", dir, attribs.Target ?? "").slice(1),
  }));
}

export function parseRelated(archive: Archive, path: string, type: RegExp): ParentNode[] {
  return readRelations(archive, path)
    .filter((it) => type.test(it.type))
    .map((it) => parseEntry(archive, it.path));
}

/** The path that an element's `r:id` stands for. */
export function targetPath({ attribs }: Element, relations: Relation[]): string {
  const id = Object.entries(attribs).find(([name]) => name.endsWith(":id"))?.[1];
  return relations.find((it) => it.id === id)?.path ?? "";
}
