import { readFileSync } from "node:fs";
import { messageOf, UsageError } from "../errors.ts";

/** A settings file as text, without a byte-order mark and with plain line ends. */
export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path)).replaceAll(/\r\n?/g, "\n");
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read (${messageOf(error)}). Check the path and its permissions.`,
      { cause: error },
    );
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
