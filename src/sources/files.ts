import { combined, type Gathered, type UnreadCause } from "../council/record/source.ts";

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
}

export interface ReadingSettings {
  documents: boolean;
  images: boolean;
}

const TEXT_TYPE = /^text\/|[/+](json|xml|x?-?yaml|toml|sql|javascript|typescript|x-sh)\b/;
const TEXT_NAME =
  /\.(txt|md|markdown|csv|tsv|log|json|ya?ml|toml|ini|sql|diff|patch|[jt]sx?|py|go|rs|rb|java)$/i;

/** Every file ends among the sources or the unread. Together the sources fit `characters`. */
export async function readFiles(
  files: FileInput[],
  _settings: ReadingSettings,
  characters: number,
): Promise<Gathered> {
  return combined(
    await Promise.all(files.map((file) => readFile(file, characters / files.length))),
  );
}

async function readFile(file: FileInput, characters: number): Promise<Gathered> {
  const { name, mimeType, link } = file;
  const unread = (cause: UnreadCause): Gathered => ({ sources: [], unread: [{ name, cause }] });
  if (mimeType.startsWith("image/")) return unread("images-off");
  if (!TEXT_TYPE.test(mimeType) && !TEXT_NAME.test(name)) return unread("unsupported");
  if (file.sizeBytes > characters) return unread("too-large");
  try {
    const text = new TextDecoder().decode(await file.download());
    if (text.includes("\0")) return unread("not-utf-8");
    return { sources: [{ kind: "file", name, link, text }], unread: [] };
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    return { sources: [], unread: [{ name, cause: "unavailable", detail: error.message }] };
  }
}
