import type { Gathered } from "../../council/record/source.ts";
import { notRead } from "../not-read.ts";
import { fit, type Origin, wholeFile } from "./contents.ts";
import { decode } from "./decode.ts";
import { claimedFormat, formatOf, type Labelled } from "./format.ts";
import { readInProcess } from "./isolation.ts";
import { FILE_BYTES } from "./limits.ts";

/** `mimeType` may be a whole Content-Type header, with its charset. */
export type Document = Origin & Labelled & { bytes: Uint8Array };

const ENCRYPTED = Buffer.from("EncryptedPackage", "utf16le");

/** All of it ends among the sources, which together fit `characters`, or among the unread. */
export async function readDocument(document: Document, characters: number): Promise<Gathered> {
  const { name, link, mimeType, bytes } = document;
  if (bytes.length === 0) return notRead(name, "empty");
  if (bytes.length > FILE_BYTES) return notRead(name, "too-large");
  const origin = { name, link };
  const format = formatOf(document, bytes);
  if (format === "image" || format === "other") return notRead(name, "unsupported");
  if (format === "old-office") {
    return Buffer.from(bytes).includes(ENCRYPTED)
      ? notRead(name, "locked")
      : notRead(name, "unsupported", "an old Office format: save it as .docx, .xlsx or .pptx");
  }
  if (format === "pdf" || format === "office") {
    return readInProcess({ origin, characters, format, bytes });
  }

  const text = decode(bytes, mimeType);
  if (text === null) {
    const isText = claimedFormat(document) !== undefined || !bytes.includes(0);
    return notRead(name, isText ? "not-utf-8" : "unsupported");
  }
  // A short plain text needs no parser, and is not worth a process.
  if (format === "text" && text.length <= characters)
    return fit(origin, wholeFile(text), characters);
  return readInProcess({ origin, characters, format, text });
}
