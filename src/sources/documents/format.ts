import { fileTypeFromBuffer } from "file-type";

export type Format =
  | "pdf"
  /** A zip archive. Only its entries show whether it is Office's, OpenDocument or neither. */
  | "office"
  /** The container of `.doc` and `.xls`, and of any Office file with a password. */
  | "old-office"
  | "rtf"
  | "email"
  | "html"
  | "text"
  | "image"
  | "other";

/** The formats whose readers take bytes, and not text. */
const BINARY_FORMATS = ["pdf", "office", "old-office", "rtf", "email"] as const;
export type BinaryFormat = (typeof BINARY_FORMATS)[number];

export function isBinaryFormat(format: Format): format is BinaryFormat {
  return BINARY_FORMATS.some((it) => it === format);
}

export interface Labelled {
  name: string;
  mimeType: string;
}

const NAMES: [Format, RegExp][] = [
  ["pdf", /\.pdf$/i],
  ["office", /\.((doc|xls|ppt)[xm]|odt)$/i],
  ["email", /\.eml$/i],
  ["html", /\.x?html?$/i],
  [
    "text",
    /\.(txt|[ct]sv|md|log|json|ya?ml|toml|xml|ini|sql|diff|patch|[jt]sx?|py|go|rs|rb|java)$/i,
  ],
  ["image", /\.(png|jpe?g|gif|webp|heic|avif|bmp|tiff?)$/i],
  ["other", /\.(mp[34]|m4a|mov|webm|wav|ogg|zip|gz|tar|7z|dmg|exe)$/i],
];

const TYPES: [Format, RegExp][] = [
  ["pdf", /^application\/pdf/i],
  ["office", /officedocument/i],
  ["email", /^message\/rfc822/i],
  ["html", /^(text\/html|application\/xhtml)/i],
  ["text", /^text\//i],
  ["image", /^image\//i],
];

/** The types that are taken from a signature. Others are too short to trust: "BMI,Age" passes for a bitmap. */
const SIGNED_TYPES: [Format, RegExp][] = [
  ["pdf", /^application\/pdf/],
  ["office", /^application\/zip|(office|open)document|macroenabled/i],
  ["old-office", /^application\/x-cfb/],
  ["image", /^image\/(a?png|jpeg|webp)/],
  ["rtf", /^application\/rtf/],
];

const HTML_START = /^\W*<(!doctype html|html)\b/i;

/** What a file says it is. Platforms guess the type, so the name counts for more. */
export function claimedFormat({ name, mimeType }: Labelled): Format | undefined {
  return match(NAMES, name) ?? match(TYPES, mimeType);
}

/** What the bytes are. What the file claims to be counts only where they have no signature. */
export async function formatOf(file: Labelled, bytes: Uint8Array): Promise<Format> {
  const start = Buffer.from(bytes.subarray(0, 64));
  // Some servers send blank lines before a PDF.
  const type = await fileTypeFromBuffer(bytes.subarray(start.toString("latin1").search(/\S|$/)));
  const signed = match(SIGNED_TYPES, type?.mime ?? "");
  if (signed) return signed;
  // file-type looks at only three of a GIF's six letters, so "GIFT;Cost" would pass for one.
  if (/^GIF8[79]a/.test(start.toString("latin1"))) return "image";
  // A web page's address may end in anything, such as `README.md`.
  const claimed = claimedFormat(file);
  const isPage =
    HTML_START.test(start.toString()) && (!claimed || match(TYPES, file.mimeType) === "html");
  return isPage ? "html" : (claimed ?? "text");
}

function match(patterns: [Format, RegExp][], text: string): Format | undefined {
  return patterns.find(([, pattern]) => pattern.test(text))?.[0];
}
