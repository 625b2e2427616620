// What a gate's seats read: a text file as it is, and the name of whatever a diff leaves out.
import { isUtf8 } from "node:buffer";
import type { Gathered, Unread } from "../engine/record/source.ts";
import { Refusal } from "../lib/errors.ts";
import { masksOnlyKeys } from "../service/secrets.ts";
import { formatOf } from "../sources/documents/format.ts";
import { printable } from "../text/text.ts";
import { phrase } from "../words/words.ts";

// oxlint-disable-next-line no-control-regex
const COLOUR = /\u001b\[[\d;]*m/g;
/** Characters that would be dropped on the way, or would start a line that the file does not have. */
const INVISIBLE = /[[\p{Cc}\u2028-\u202e\u2066-\u2069]--[\n\t]]/gv;
const IMAGE_OR_FONT = /\.(png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot)"?$/i;

/** The lines that stand in a diff in place of a file's contents, which for an image will do. */
const PLACEHOLDERS = [
  { line: /^(Binary files |GIT binary patch)/m, why: phrase("a binary file"), suitsImages: true },
  {
    line: /^\++oid sha256:/m,
    why: phrase("only its Git LFS pointer is in the diff"),
    suitsImages: true,
  },
  { line: /^\++Subproject commit |^Submodule \S.* [\da-f]+\.\./m, why: phrase("a submodule") },
  { line: /^(Only in .*: |Files .* differ$)/m, why: phrase("the diff only names it") },
];
/** Git puts a header before a binary file's line, and other programs do not. */
const NEXT_FILE = /^(?=diff |Submodule |Only in )|^(?=Binary files )(?<!^index .*\n)/m;

/** A gate converts only real documents and images. HTML and CSV are code to it. */
export async function isGateText(name: string, bytes: Buffer): Promise<boolean> {
  if (isUtf8(bytes) && !bytes.includes(0) && !/\.pdf$/i.test(name)) return true;
  return (await formatOf({ name: "", mimeType: "text/plain" }, bytes)) === "text";
}

export async function readGateText(name: string, bytes: Buffer): Promise<Gathered> {
  const decoded = new TextDecoder(detectEncoding(bytes)).decode(bytes).replaceAll("\r\n", "\n");
  const plain = decoded.replace(COLOUR, "");
  if (!printable(plain).trim()) {
    throw new Refusal(
      `The gate has nothing to review, because ${name} is empty. Check the command that wrote it.`,
    );
  }
  const text = plain.replace(INVISIBLE, (it) => {
    return `<U+${it.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  });
  const unread = await unseenIn(name, text);
  if (text.includes("\uFFFD") && !isUtf8(bytes)) {
    const detail = phrase("not UTF-8 text: save the changed files as UTF-8");
    unread.push({ name: `some bytes of ${name}`, cause: "not-utf-8", detail });
  }
  return { sources: [{ kind: "file", name, link: null, text }], unread };
}

/** Windows PowerShell saves output as UTF-16. No declared charset is believed, since a false one would hide the text. */
function detectEncoding(bytes: Buffer): string {
  const start = bytes.toString("hex", 0, 4);
  if (/^fffe..00/.test(start)) return "utf-16le";
  return start.startsWith("feff00") ? "utf-16be" : "utf-8";
}

/** What a text stands for, but will not show the seats. */
export async function unseenIn(name: string, text: string): Promise<Unread[]> {
  const unread = text.split(NEXT_FILE).flatMap(leftOutOfDiff);
  if (await masksOnlyKeys(text)) return unread;
  const detail = phrase("a mask hides more than a key, such as a whole connection string");
  return [...unread, { name: `masked text in ${name}`, cause: "unsupported", detail }];
}

/** `section` is one file's part of a diff. */
function leftOutOfDiff(section: string): Unread[] {
  const [header = ""] = section.split("\n", 1);
  const path = header.replace(/ differ$/, "");
  const isFromGit = header.startsWith("diff --git ");
  if (isFromGit && /^deleted file mode /m.test(section)) return [];
  const isExecutable = /^(new (file )?mode|index \S+) 100755$/m.test(section);
  const isAsset = IMAGE_OR_FONT.test(path) && !isExecutable;
  // An image passes unread, so it may not become a script by a change of name or mode.
  const source = /^(?:rename|copy) from (.*)/m.exec(section)?.[1] ?? path;
  const wasAsset = isFromGit && !isAsset && IMAGE_OR_FONT.test(source);
  const found = PLACEHOLDERS.find((it) => it.line.test(section) && !(isAsset && it.suitsImages));
  const detail = wasAsset ? phrase("an image or font that may now be run") : found?.why;
  if (!detail) return [];
  return [{ name: path.replace(/^.* "?b\/|"$/g, ""), cause: "unsupported", detail }];
}
