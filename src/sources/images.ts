import type { Gathered } from "../council/record/source.ts";

/** As base64 it is then 5 MB, which is the lowest of the vendors' limits. */
const IMAGE_BYTES = 3_750_000;

/** The kinds that every vendor takes, by their first bytes. */
const SIGNATURES = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/webp", /^RIFF.{4}WEBP/s],
] as const;

interface ImageFile {
  name: string;
  sizeBytes: number;
  link: string | null;
  download(): Promise<Uint8Array>;
}

/** A source with no text yet: a model writes that, in the council's first phase. */
export async function readImage(file: ImageFile): Promise<Gathered> {
  const { name, link } = file;
  if (file.sizeBytes > IMAGE_BYTES) return { sources: [], unread: [{ name, cause: "too-large" }] };
  const bytes = Buffer.from(await file.download());
  const [mediaType] =
    SIGNATURES.find(([, start]) => start.test(bytes.toString("latin1", 0, 12))) ?? [];
  if (!mediaType) return { sources: [], unread: [{ name, cause: "unsupported" }] };
  const image = { mediaType, base64: bytes.toString("base64") };
  return { sources: [{ kind: "image", name, link, text: "", image }], unread: [] };
}
