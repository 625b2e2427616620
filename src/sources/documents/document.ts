import { type Gathered, unreadNamed } from "../../engine/record/source.ts";
import { notRead } from "../not-read.ts";
import { type FileOrigin, fit, wholeFile } from "./contents.ts";
import { decode } from "./decode.ts";
import { claimedFormat, formatOf, isBinaryFormat, type Labelled } from "./format.ts";
import { readInProcess } from "./isolation.ts";
import { FILE_BYTES } from "./limits.ts";
import { leftOutName } from "./left-out.ts";

/** `mimeType` may be a whole Content-Type header, with its charset. */
export type Document = FileOrigin & Labelled & { bytes: Uint8Array };

/** All of it ends among the sources, which together fit `characters`, or among the unread. */
export async function readDocument(document: Document, characters: number): Promise<Gathered> {
  const { name, link, mimeType, bytes } = document;
  if (bytes.length === 0) return notRead(name, "empty");
  if (bytes.length > FILE_BYTES) return notRead(name, "too-large");
  const origin = { name, link };
  const format = await formatOf(document, bytes);
  if (format === "image" || format === "other") return notRead(name, "unsupported");
  if (isBinaryFormat(format)) return readInProcess({ origin, characters, format, bytes });

  const { text, isWhole } = decode(bytes, mimeType);
  const isClaimed = claimedFormat(document) !== undefined;
  // Binary data, or UTF-16 without its mark. Some exports only pad their text with NULs.
  if (text.includes("\0") && (!isClaimed || !isWhole || /(\0[^\0]){3}/.test(text))) {
    return notRead(name, isClaimed ? "not-utf-8" : "unsupported");
  }
  // A short plain text needs no parser, and is not worth a process.
  const read = await (format === "text" && text.length <= characters
    ? fit(origin, wholeFile(text), characters)
    : readInProcess({ origin, characters, format, text }));
  if (isWhole) return read;
  const garbled = unreadNamed(leftOutName("some characters", name), "not-utf-8");
  return { ...read, unread: [...read.unread, garbled] };
}
