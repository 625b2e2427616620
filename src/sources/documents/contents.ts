// What a reader finds in a file, and how much of that becomes sources.
import {
  type Gathered,
  type Source,
  sourceName,
  type UnreadCause,
} from "../../council/record/source.ts";
import { plural, printable } from "../../text/text.ts";

export interface Origin {
  name: string;
  link: string | null;
}

export interface Contents {
  kind: "file" | "page" | "sheet" | "slide";
  parts: Part[];
  hasPictures: boolean;
}

/** It is read only if there is still room. */
interface Part {
  part?: string;
  read(): string | Promise<string>;
}

export class Unreadable extends Error {
  override name = "Unreadable";
  override readonly cause: UnreadCause;

  constructor(cause: UnreadCause) {
    super(cause);
    this.cause = cause;
  }
}

/** `[S123] `, `: ` and the line's end. */
const LABEL_CHARACTERS = 12;
const INDENT_CHARACTERS = 2;

export function notRead(name: string, cause: UnreadCause, detail?: string): Gathered {
  return { sources: [], unread: [{ name, cause, ...(detail && { detail }) }] };
}

export function wholeFile(text: string, hasPictures = false): Contents {
  return { kind: "file", parts: [{ read: () => text }], hasPictures };
}

/** The characters that a source takes in the context, with its label and indentation. */
export function sizeOf(source: Source): number {
  const indentation = INDENT_CHARACTERS * source.text.split("\n").length;
  return LABEL_CHARACTERS + sourceName(source).length + source.text.length + indentation;
}

/** Takes the parts in order while they fit `characters`, and names all the rest. */
export async function fit(
  { name, link }: Origin,
  { kind, parts, hasPictures }: Contents,
  characters: number,
): Promise<Gathered> {
  const { sources, unread }: Gathered = { sources: [], unread: [] };
  const blank: Part[] = [];
  const isNumbered = kind === "page" || kind === "slide";
  let room = characters;
  let rest: Part[] = [];
  for (const [index, it] of parts.entries()) {
    const text = printable(await it.read())
      .replace(/^\n+/, "")
      .trimEnd();
    const source: Source = { kind, name, ...(it.part && { part: it.part }), link, text };
    const size = sizeOf(source);
    if (!text) blank.push(it);
    else if (size <= room) {
      sources.push(source);
      room -= size;
    } else {
      const lines = isNumbered ? [] : firstLines(text, room - sizeOf({ ...source, text: "" }));
      rest = parts.slice(lines.length > 0 ? index + 1 : index);
      if (lines.length === 0) break;
      sources.push({ ...source, text: lines.join("\n") });
      const after = `${sourceName(source)} after ${plural(lines.length, "line")}`;
      unread.push({ name: after, cause: "too-large" });
      break;
    }
  }

  const noText = kind === "page" && hasPictures ? "scanned" : "empty";
  if (sources.length === 0) return notRead(name, rest.length > 0 ? "too-large" : noText);
  if (rest.length > 0) unread.push({ name: nameOf(name, kind, rest), cause: "too-large" });
  // Workbooks often have spare sheets, in which there is nothing to miss.
  if (isNumbered && blank.length > 0)
    unread.push({ name: nameOf(name, kind, blank), cause: noText });
  if (hasPictures) unread.push({ name: `the pictures in ${name}`, cause: "unsupported" });
  return { sources, unread };
}

function firstLines(text: string, characters: number): string[] {
  const lines = text.slice(0, Math.max(0, characters)).split("\n").slice(0, -1);
  let used = 0;
  return lines.filter((line) => (used += line.length + 1 + INDENT_CHARACTERS) <= characters);
}

/** `report.pdf pp. 3, 80-117` */
function nameOf(name: string, kind: Contents["kind"], parts: Part[]): string {
  const labels = parts.map(({ part = "" }) => part);
  if (labels.length === 1) return sourceName({ kind, name, part: labels[0], link: null, text: "" });
  if (kind === "sheet") return `${name}, sheets ${labels.join(", ")}`;
  const numbers = new Set(labels.map(Number));
  const ends = [...numbers].filter((it) => !numbers.has(it + 1));
  const ranges = [...numbers]
    .filter((it) => !numbers.has(it - 1))
    .map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`));
  return `${name}${kind === "page" ? " pp." : ", slides"} ${ranges.join(", ")}`;
}
