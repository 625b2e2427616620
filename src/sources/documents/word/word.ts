// A Word file: its body, then the notes, comments, headers and footers that go with it.
import type { Element } from "domhandler";
import { type Contents, type LeftOut, noteHidden, wholeFile } from "../contents.ts";
import { counterText } from "../counters.ts";
import { decode } from "../decode.ts";
import { readHtml } from "../html/html.ts";
import { RAISED } from "../notation.ts";
import { type Archive, parseEntry, readRelations, targetPath, unpack } from "../office/archive.ts";
import { attribute, childAt, findAll, isOn, isTrue, localName } from "../office/xml.ts";
import { WordNumbering } from "./numbering.ts";
import { inherited, WordStyles } from "./styles.ts";
import { type WordFile, wordText } from "./text.ts";

export async function readWord(archive: Archive, main: string): Promise<Contents> {
  const document = parseEntry(archive, main);
  const relations = readRelations(archive, main).filter(({ path }) => archive.entries[path]);
  const elements = (type: string, ...tags: string[]): Element[] =>
    relations
      .filter((it) => it.type === type)
      .flatMap((it) => findAll(parseEntry(archive, it.path), ...tags));
  const leftOut: LeftOut = new Map();
  let { hasPictures } = archive;

  const inserted = new Map<Element, string>();
  for (const chunk of findAll(document, "altChunk")) {
    const path = targetPath(chunk, relations);
    const contents = await readInserted(archive.entries[path], path);
    inserted.set(chunk, (await contents?.parts[0]?.read()) ?? "");
    if (!contents) leftOut.set("an inserted document", "unsupported");
    for (const [what, cause] of contents?.leftOut ?? []) leftOut.set(what, cause);
    hasPictures ||= contents?.hasPictures ?? false;
  }
  const settings = [...findAll(document, "sectPr"), ...elements("settings", "settings")];
  const notes = new Notes(settings, (kind) => elements(`${kind}s`, kind));
  const file: WordFile = {
    styles: new WordStyles(elements("styles", "style"), elements("styles", "rPrDefault")),
    numbering: new WordNumbering(
      elements("numbering", "num"),
      elements("numbering", "abstractNum"),
    ),
    leftOut,
    cite: (reference) => notes.cite(reference),
    inserted: (chunk) => inserted.get(chunk) ?? "",
  };
  const page = [attribute(childAt(document, "document", "background"), "color") ?? "FFFFFF"];
  const lines = [wordText(document, file, page)];
  for (const [note, name] of notes.cited) lines.push(`${name}: ${wordText(note, file, page)}`);

  // Word keeps the headers for first and even pages after they are switched off.
  const isSet = (name: string): boolean => settings.some((it) => isOn(childAt(it, name)));
  const isUsed: Record<string, boolean> = {
    first: isSet("titlePg"),
    even: isSet("evenAndOddHeaders"),
  };
  const references = findAll(document, "headerReference", "footerReference");
  const margins = new Set<string>();
  const unused: string[] = [];
  for (const { path } of relations.filter(({ type }) => /^(header|footer)$/.test(type))) {
    const text = wordText(parseEntry(archive, path), file, page).split("\n").filter(Boolean);
    const uses = references.filter((it) => targetPath(it, relations) === path);
    if (uses.some((it) => isUsed[attribute(it, "type") ?? ""] ?? true)) {
      for (const line of text) margins.add(line);
    } else unused.push(...text);
  }
  if (unused.some((line) => !margins.has(line))) noteHidden(leftOut);
  for (const line of margins) lines.push(`Header or footer: ${line}`);
  return { ...wholeFile(lines.join("\n"), hasPictures), leftOut };
}

/** A file that a program pasted in whole, for Word to convert when it opens the document. */
async function readInserted(
  bytes: Uint8Array | undefined,
  path: string,
): Promise<Contents | undefined> {
  if (!bytes) return undefined;
  const { text, isWhole } = decode(bytes, "");
  if (text.startsWith("PK\u0003")) return readWord(unpack(bytes), "word/document.xml");
  if (/^MIME-Version:/i.test(text)) {
    const { html } = await (await import("postal-mime")).default.parse(bytes);
    return html ? readHtml(html) : undefined;
  }
  if (!isWhole) return undefined;
  if (path.endsWith(".txt")) return wholeFile(text);
  return /\.x?html?$/.test(path) || /<html\b/i.test(text) ? readHtml(text) : undefined;
}

/** Footnotes, endnotes and comments are numbered in the order in which the text cites them. */
class Notes {
  readonly cited = new Map<Element, string>();
  readonly #kinds;

  constructor(settings: Element[], find: (kind: string) => Element[]) {
    this.#kinds = ["Footnote", "Endnote", "Comment"].map((name) => {
      const kind = name.toLowerCase();
      const setting = (tag: string): string | undefined =>
        attribute(inherited(settings, `${kind}Pr`, tag));
      return {
        name,
        tag: `${kind}Reference`,
        byId: new Map(find(kind).map((it) => [attribute(it, "id"), it])),
        format: setting("numFmt") ?? (kind === "endnote" ? "lowerRoman" : "decimal"),
        next: Number(setting("numStart") ?? 1),
      };
    });
  }

  cite(reference: Element): string {
    const kind = this.#kinds.find(({ tag }) => tag === localName(reference));
    const note = kind?.byId.get(attribute(reference, "id"));
    if (!kind || !note) return "";
    // A mark such as * is in the text of both the body and the note.
    if (isTrue(attribute(reference, "customMarkFollows"))) {
      this.cited.set(note, kind.name);
      return RAISED;
    }
    const number = counterText(kind.next++, kind.format);
    this.cited.set(note, `${kind.name} ${number}`);
    return kind.name === "Comment" ? ` [comment ${number}]` : RAISED + number;
  }
}
