import { formatOf } from "../../sources/documents/format.ts";
import type { FileInput } from "../../sources/files.ts";
import { CONTEXT_CHARACTERS, requireWithin } from "../limits.ts";

/** A file that came with no type, as from a command line. */
export function givenFile(name: string, bytes: Buffer): FileInput {
  // Text is text under any name, such as Makefile or /dev/fd/63.
  const isText = !bytes.includes(0);
  const labels = { name, mimeType: isText ? "text/plain" : "application/octet-stream" };
  const download = async (): Promise<Buffer> => {
    if (isText && (await formatOf(labels, bytes)) === "text") {
      requireWithin(bytes.toString(), CONTEXT_CHARACTERS, name, "Give a part of it.");
    }
    return bytes;
  };
  return { ...labels, sizeBytes: bytes.length, link: null, download };
}
