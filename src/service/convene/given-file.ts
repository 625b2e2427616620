import { isUtf8 } from "node:buffer";
import { formatOf } from "../../sources/documents/format.ts";
import type { FileInput } from "../../sources/files.ts";
import { CONTEXT_CHARACTERS, requireWithin } from "../limits.ts";

/** A file that came with no type, as from a command line. */
export function givenFile(name: string, saved: Buffer): FileInput {
  // Text is text under any name, such as Makefile or /dev/fd/63.
  const isText = isUtf8(saved) && !saved.includes(0);
  const labels = { name, mimeType: isText ? "text/plain" : "application/octet-stream" };
  // RTF is known by its first bytes, and refused in chat. Here its markup is passed on as text.
  const isRtf = isText && saved.toString("latin1", 0, 5) === String.raw`{\rtf`;
  const bytes = isRtf ? Buffer.concat([Buffer.from("\n"), saved]) : saved;
  if (isText && formatOf(labels, bytes) === "text") {
    requireWithin(bytes.toString(), CONTEXT_CHARACTERS, name, "Give a part of it.");
  }
  return { ...labels, sizeBytes: bytes.length, link: null, download: async () => bytes };
}
