import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { errorMessage, UsageError } from "../lib/errors.ts";

/** A file as text, without a byte-order mark and with plain line ends. */
export function readText(path: string): string {
  const bytes = readBytes(path);
  const text = new TextDecoder().decode(bytes).replaceAll(/\r\n?/g, "\n");
  // UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside each letter.
  if (isUtf8(bytes) && !text.includes("\0")) return text;
  const line = lineAt(text, text.replaceAll("\0", "\uFFFD").indexOf("\uFFFD"));
  throw new UsageError(
    `${path}:${line}: this is not plain text in UTF-8. It may be UTF-16, an older encoding or a binary file. Save it as UTF-8 text.`,
  );
}

/** Text for a prompt, where spaces left at the ends of lines mean nothing. */
export function readProse(path: string): string {
  return readText(path)
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n");
}

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read (${errorMessage(error)}). Check the path and its permissions.`,
      { cause: error },
    );
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
