export type Format =
  | "pdf"
  /** A zip archive. Only its entries show whether it is Word's, Excel's, PowerPoint's or none. */
  | "office"
  /** The container of `.doc` and `.xls`, and of any Office file with a password. */
  | "old-office"
  | "html"
  | "csv"
  | "text"
  | "image"
  | "other";

export interface Labelled {
  name: string;
  mimeType: string;
}

const NAMES: [Format, RegExp][] = [
  ["pdf", /\.pdf$/i],
  ["office", /\.(doc|xls|ppt)[xm]$/i],
  ["html", /\.x?html?$/i],
  ["csv", /\.[ct]sv$/i],
  ["text", /\.(txt|md|log|json|ya?ml|toml|xml|ini|sql|diff|patch|[jt]sx?|py|go|rs|rb|java)$/i],
  ["image", /\.(png|jpe?g|gif|webp|heic|avif|bmp|tiff?)$/i],
  ["other", /\.(mp[34]|m4a|mov|webm|wav|ogg|zip|gz|tar|7z|dmg|exe)$/i],
];

const TYPES: [Format, RegExp][] = [
  ["pdf", /^application\/pdf/i],
  ["office", /officedocument/i],
  ["html", /^(text\/html|application\/xhtml)/i],
  ["csv", /^text\/(csv|tab-separated-values)/i],
  ["text", /^text\//i],
  ["image", /^image\//i],
];

/** Over the first bytes, in hexadecimal. */
const SIGNATURES: [Format, RegExp][] = [
  ["pdf", /^(efbbbf|0a|0d|20)*255044462d/],
  ["office", /^504b0304/],
  ["old-office", /^d0cf11e0/],
  ["image", /^(89504e47|ffd8ff|474946383[79]61|52494646.{8}57454250)/],
  // RTF would pass for text.
  ["other", /^7b5c727466/],
];

const HTML_START = /^\W*<(!doctype html|html)\b/i;

/** What a file says it is. Platforms guess the type, so the name counts for more. */
export function claimedFormat({ name, mimeType }: Labelled): Format | undefined {
  return match(NAMES, name) ?? match(TYPES, mimeType);
}

/** What the bytes are. What the file claims to be counts only where they have no signature. */
export function formatOf(file: Labelled, bytes: Uint8Array): Format {
  const start = Buffer.from(bytes.subarray(0, 64));
  const signed = match(SIGNATURES, start.toString("hex"));
  if (signed) return signed;
  // A web page's address may end in anything, such as `README.md`.
  const claimed = claimedFormat(file);
  const isPage =
    HTML_START.test(start.toString()) && (!claimed || match(TYPES, file.mimeType) === "html");
  return isPage ? "html" : (claimed ?? "text");
}

function match(patterns: [Format, RegExp][], text: string): Format | undefined {
  return patterns.find(([, pattern]) => pattern.test(text))?.[0];
}
