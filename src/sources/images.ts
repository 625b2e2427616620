import { imageMeta } from "image-meta";
import type { Gathered } from "../engine/record/source.ts";
import type { FileOrigin } from "./documents/contents.ts";
import { notRead } from "./not-read.ts";
import { phrase } from "../words/words.ts";

/** As base64 it is then 5 MB, which is the lowest of the vendors' limits. */
const IMAGE_BYTES = 3_750_000;
/** Claude refuses a longer side, and other vendors shrink it until its text cannot be read. */
const SIDE_PIXELS = 8_000;

/** The kinds that every vendor takes, by their first bytes. */
const SIGNATURES = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/webp", /^RIFF.{4}WEBP/s],
] as const;

/** A source with no text yet: a model writes that, in the council's first phase. */
export function readImage({ name, link }: FileOrigin, content: Uint8Array): Gathered {
  if (content.length > IMAGE_BYTES) return notRead(name, "too-large");
  const bytes = Buffer.from(content);
  const [mediaType] =
    SIGNATURES.find(([, start]) => start.test(bytes.toString("latin1", 0, 12))) ?? [];
  if (!mediaType) return notRead(name, "unsupported");
  const pixels = longestSide(bytes);
  if (!pixels) return notRead(name, "broken");
  if (pixels > SIDE_PIXELS)
    return notRead(
      name,
      "too-large",
      phrase("over {pixels, number} pixels a side: attach it in parts", { pixels: SIDE_PIXELS }),
    );
  const image = { mediaType, base64: bytes.toString("base64") };
  return { sources: [{ kind: "image", name, link, text: "", image }], unread: [] };
}

function longestSide(bytes: Uint8Array): number | null {
  try {
    const { width, height } = imageMeta(bytes);
    return Math.max(width, height);
  } catch {
    return null;
  }
}
