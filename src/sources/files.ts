import { combined, type Gathered } from "../engine/record/source.ts";
import { sourceCharacters } from "./documents/contents.ts";
import { readDocument } from "./documents/document.ts";
import { claimedFormat, type Format, formatOf } from "./documents/format.ts";
import { FILE_BYTES } from "./documents/limits.ts";
import { readImage } from "./images.ts";
import { notRead } from "./not-read.ts";
import type { Phrase } from "../words/words.ts";

/** A file that has not been fetched yet. */
export interface FileInput {
  name: string;
  mimeType: string;
  sizeBytes: number;
  /** The message that carries it. */
  link: string | null;
  /** Rejects with `Unavailable` if it cannot be had. Any other error is worth another try. */
  download(): Promise<Uint8Array>;
}

export class Unavailable extends Error {
  override name = "Unavailable";
  readonly detail: Phrase;

  constructor(detail: Phrase, options?: ErrorOptions) {
    super("A file could not be downloaded.", options);
    this.detail = detail;
  }
}

export interface ReadingSettings {
  documents: boolean;
  images: boolean;
}

/** What is left of one council's limits. */
interface Room {
  characters: number;
  documents: number;
  images: number;
}

/** Each document may take its reader's whole time. */
const MOST_DOCUMENTS = 20;
/** Each image costs a call. */
const MOST_IMAGES = 5;

/** Text and CSV are read whatever the settings say. */
const SETTING_FOR: Partial<Record<Format, keyof ReadingSettings>> = {
  pdf: "documents",
  office: "documents",
  "old-office": "documents",
  rtf: "documents",
  email: "documents",
  html: "documents",
  image: "images",
};

/** Every file ends among the sources or the unread. Together the sources fit `characters`. */
export async function readFiles(
  files: FileInput[],
  settings: ReadingSettings,
  characters: number,
): Promise<Gathered> {
  const left = { characters, documents: MOST_DOCUMENTS, images: MOST_IMAGES };
  const results: Gathered[] = [];
  // In turn, so that the first has the first claim on the room and only one is held in memory.
  for (const file of files) {
    const result = await readFile(file, settings, left).catch((error: unknown) => {
      if (error instanceof Unavailable) return notRead(file.name, "unavailable", error.detail);
      throw error;
    });
    for (const source of result.sources) left.characters -= sourceCharacters(source);
    results.push(result);
  }
  return combined(results);
}

async function readFile(file: FileInput, settings: ReadingSettings, left: Room): Promise<Gathered> {
  const { name, mimeType, link } = file;
  const refuse = (format: Format = "text"): Gathered | undefined => {
    if (format === "other") return notRead(name, "unsupported");
    const setting = SETTING_FOR[format];
    if (setting && !settings[setting]) return notRead(name, `${setting}-off`);
    return setting && left[setting] === 0 ? notRead(name, "too-many") : undefined;
  };
  // A file that its name rules out is never fetched. A name can mislead, so the bytes are checked too.
  const byName = refuse(claimedFormat(file));
  if (byName) return byName;
  if (file.sizeBytes > FILE_BYTES) return notRead(name, "too-large");
  const bytes = await file.download();
  const format = await formatOf(file, bytes);
  const byBytes = refuse(format);
  if (byBytes) return byBytes;

  if (format === "image") {
    const read = readImage({ name, link }, bytes);
    left.images -= read.sources.length;
    return read;
  }
  if (SETTING_FOR[format]) left.documents--;
  return readDocument({ name, link, mimeType, bytes }, left.characters);
}
