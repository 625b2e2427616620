// What a reader finds in a file, and how much of that becomes sources.
import {
  type Gathered,
  type Source,
  sourceName,
  type Unread,
  type UnreadCause,
  unreadNamed,
} from "../../engine/record/source.ts";
import { printable } from "../../text/text.ts";
import { leftOutName, type LeftOutPart } from "./left-out.ts";
import { phrase, type Phrase, verbatim } from "../../words/words.ts";

export interface FileOrigin {
  name: string;
  link: string | null;
}

export interface Contents {
  kind: "file" | "page" | "sheet" | "slide";
  parts: Part[];
  hasPictures: boolean;
  /** Reading a part may add to what was left out. */
  leftOut?: LeftOut;
  /** What a person can do to have the `unsupported` things read. */
  advice?: Phrase;
}

/** By what a reader left out, such as `hidden content` or `the charts`. */
export type LeftOut = Map<LeftOutPart, UnreadCause>;

/** A page, a sheet, a slide or a whole file. A part is read only if there is still room. */
interface Part {
  part?: string;
  read(): string | Promise<string>;
}

interface Taken {
  sources: Source[];
  missed: (Part & { cause: UnreadCause })[];
  /** The name for the end of a source, if only its first lines fit. */
  cut?: Phrase;
}

/** `[S123] `, `: ` and the line's end. */
const LABEL_CHARACTERS = 12;
const INDENT_CHARACTERS = 2;

export function wholeFile(text: string, hasPictures = false): Contents {
  return { kind: "file", parts: [{ read: () => text }], hasPictures };
}

export function noteHidden(leftOut: LeftOut): void {
  leftOut.set("hidden content", "hidden");
}

/** Stands in for text that a person does not see, and reports that there was some. */
export function withheld(text: string, leftOut: LeftOut): string {
  if (!text.trim()) return text;
  noteHidden(leftOut);
  return "";
}

/** The characters that a source takes in the context, with its label and indentation. */
export function sourceCharacters(source: Source): number {
  const indentation = INDENT_CHARACTERS * source.text.split("\n").length;
  return LABEL_CHARACTERS + sourceName(source).length + source.text.length + indentation;
}

/** Takes the parts in order while they fit `characters`, and names all the rest. */
export async function fit(
  origin: FileOrigin,
  contents: Contents,
  characters: number,
): Promise<Gathered> {
  const { name } = origin;
  const { kind, hasPictures } = contents;
  const { sources, missed, cut } = await take(origin, contents, characters);
  const leftOut = [...(contents.leftOut ?? [])].map(([what, cause]) => ({
    ...unreadNamed(leftOutName(what, name), cause),
    ...(cause === "unsupported" && contents.advice && { detail: contents.advice }),
  }));
  if (sources.length === 0) {
    const [first] = missed.filter(({ cause }) => cause !== "empty");
    return { sources, unread: [{ name, cause: first?.cause ?? "empty" }, ...leftOut] };
  }
  // Workbooks often have spare sheets, in which there is nothing to miss.
  const named = missed.filter(({ cause }) => kind !== "sheet" || cause !== "empty");
  const unread: Unread[] = cut ? [unreadNamed(cut, "too-large")] : [];
  for (const [cause, parts] of Map.groupBy(named, (it) => it.cause)) {
    unread.push(unreadNamed(nameParts(name, kind, parts), cause));
  }
  if (hasPictures) unread.push(unreadNamed(leftOutName("the pictures", name), "unsupported"));
  return { sources, unread: [...unread, ...leftOut] };
}

async function take(
  origin: FileOrigin,
  { kind, parts, hasPictures }: Contents,
  characters: number,
): Promise<Taken> {
  const taken: Taken = { sources: [], missed: [] };
  const noText = kind === "page" && hasPictures ? "scanned" : "empty";
  let room = characters;
  for (const it of parts) {
    const text = room > 0 ? await readPart(it) : undefined;
    if (!text) {
      const cause = text === "" ? noText : "broken";
      taken.missed.push({ ...it, cause: room > 0 ? cause : "too-large" });
      continue;
    }
    const source: Source = { kind, ...origin, ...(it.part && { part: it.part }), text };
    const isWhole = sourceCharacters(source) <= room;
    // Pages and slides are short, and are cited whole.
    const canCut = !isWhole && (kind === "file" || kind === "sheet");
    const lines = canCut ? firstLines(text, room - sourceCharacters({ ...source, text: "" })) : [];
    if (isWhole) taken.sources.push(source);
    else if (lines.length === 0) taken.missed.push({ ...it, cause: "too-large" });
    else {
      taken.sources.push({ ...source, text: lines.join("\n") });
      taken.cut = phrase("{source} after {lines, plural, one {# line} other {# lines}}", {
        source: sourceName(source),
        lines: lines.length,
      });
    }
    room -= sourceCharacters(source);
  }
  return taken;
}

/** Undefined if the part is damaged. */
async function readPart(part: Part): Promise<string | undefined> {
  try {
    return printable(await part.read())
      .replace(/^\n+/, "")
      .trimEnd();
  } catch {
    return undefined;
  }
}

function firstLines(text: string, characters: number): string[] {
  const lines = text.slice(0, Math.max(0, characters)).split("\n").slice(0, -1);
  let used = 0;
  return lines.filter((line) => (used += line.length + 1 + INDENT_CHARACTERS) <= characters);
}

/** `report.pdf pp. 3, 80-117` */
function nameParts(file: string, kind: Contents["kind"], parts: Part[]): Phrase {
  const labels = parts.map(({ part = "" }) => part);
  const count = labels.length;
  if (kind === "sheet")
    return phrase("{file}, {count, plural, one {sheet} other {sheets}} {sheets}", {
      file,
      count,
      sheets: labels.join(", "),
    });
  if (kind !== "page" && kind !== "slide") return verbatim(file);
  const numbers = new Set(labels.map(Number));
  const ends = [...numbers].filter((it) => !numbers.has(it + 1));
  const ranges = [...numbers]
    .filter((it) => !numbers.has(it - 1))
    .map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`))
    .join(", ");
  return kind === "page"
    ? phrase("{file} {count, plural, one {p.} other {pp.}} {pages}", { file, count, pages: ranges })
    : phrase("{file}, {count, plural, one {slide} other {slides}} {slides}", {
        file,
        count,
        slides: ranges,
      });
}
