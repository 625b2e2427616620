// A .doc file. Offsets and property codes are those of Microsoft's [MS-DOC].
//
// The converter reports only bold, italic and struck text. So the file's own bold and italic are
// erased, and the two are put to other uses: italic is hidden, bold is raised, and both are white.
import { NotRead } from "../../not-read.ts";
import { type Contents, type LeftOut, withheld } from "../contents.ts";
import { RAISED } from "../notation.ts";
import { convert, convertedText } from "./converter.ts";
import type { Streams } from "./streams.ts";
import { phrase } from "../../../words/words.ts";

const WORD_97 = 0xa5ec;
const HEADER = { flags: 0x0a, styles: 0xa2, margins: 0xf2, runs: 0xfa };
const FLAGS = { encrypted: 0x100, secondTable: 0x200 };
/** Where the header gives the length of a part that the converter drops. */
const DROPPED = [
  ["comments", 0x5c],
  ["text boxes", 0x64],
] as const;
const PAGE_BYTES = 512;

// Each property is a code of two bytes and a value, here in hexadecimal.
const [BOLD, ITALIC, STRUCK, OUTLINED] = ["3508", "3608", "3708", "3808"];
/** Hidden, or deleted with changes tracked. */
const HIDDEN = ["3c0801", "3c0881", "000801", "000881"];
const SUBSCRIPT = "482a02";
const CELL_SHADING = ["09d6", "12d6", "70d6"];
const ERASED = ["00", "01", "80", "81"].flatMap((value) => [
  [BOLD + value, OUTLINED + value],
  [ITALIC + value, OUTLINED + value],
  // Struck twice.
  [`532a${value}`, (value.endsWith("1") ? STRUCK : OUTLINED) + value],
]);
const WHERE_HIDDEN = HIDDEN.map((it) => [it, `${ITALIC}01`]);
const WHERE_SHOWN = [
  ["3c0800", `${ITALIC}00`],
  // Level with the line, and raised.
  ["482a00", `${BOLD}00`],
  ["482a01", `${BOLD}01`],
  // White, by its number and by its colour.
  ["422a08", `${ITALIC}01`],
  ["7068ffffff00", `${BOLD}01${ITALIC}01`],
];

export function readOldWord(streams: Streams, main: Buffer): Contents {
  if (main.readUInt16LE() !== WORD_97) {
    throw new NotRead("unsupported", phrase("an old Word format: save it as .docx"));
  }
  const flags = main.readUInt16LE(HEADER.flags);
  if (flags & FLAGS.encrypted) throw new NotRead("locked");
  const table = streams.open(flags & FLAGS.secondTable ? "1Table" : "0Table");
  if (!table) throw new NotRead("broken");
  const section = (at: number): Buffer =>
    table.subarray(main.readUInt32LE(at)).subarray(0, main.readUInt32LE(at + 4));

  const leftOut: LeftOut = new Map();
  for (const [what, at] of DROPPED) if (main.readUInt32LE(at)) leftOut.set(what, "unsupported");
  if (hasMarginText(section(HEADER.margins))) leftOut.set("headers and footers", "unsupported");
  if (streams.paths.some((it) => /ObjectPool\/./.test(it)))
    leftOut.set("embedded objects", "unsupported");
  const runs = runProperties(main, section(HEADER.runs));
  if (runs.some((it) => it.includes(SUBSCRIPT, "hex")))
    leftOut.set("the lowering of subscripts", "unsupported");
  for (const properties of [...styleProperties(section(HEADER.styles)), ...runs]) {
    const isHidden = HIDDEN.some((it) => properties.includes(it, "hex"));
    replaceBytes(properties, [...ERASED, ...(isHidden ? WHERE_HIDDEN : WHERE_SHOWN)]);
  }

  const hasShadedCells = CELL_SHADING.some((it) => main.includes(it, "hex"));
  const document = convert(streams.toBytes(), "doc");
  return convertedText(document, leftOut, (text, { bold, italic }, isInTable) => {
    if (!text.trim()) return text;
    if (!italic) return bold ? RAISED + text : text;
    if (bold && isInTable && hasShadedCells) return text;
    return withheld(text, leftOut);
  });
}

function readNumbers(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32LE(4 * index));
}

/** The first six entries are the rules above footnotes. An empty header is two line ends. */
function hasMarginText(positions: Buffer): boolean {
  const starts = readNumbers(positions).slice(6, -1);
  return starts.some((start, index) => (starts[index + 1] ?? 0) - start > 2);
}

/** The styles follow a heading, and each begins with its length. */
function* styleProperties(sheet: Buffer): Generator<Buffer> {
  for (
    let at = 2 + sheet.readUInt16LE();
    at + 2 <= sheet.length;
    at += 2 + sheet.readUInt16LE(at)
  ) {
    yield sheet.subarray(at + 2, at + 2 + sheet.readUInt16LE(at));
  }
}

/** The index ends in page numbers. A page has its runs' positions, then where their properties are. */
function runProperties(main: Buffer, index: Buffer): Buffer[] {
  const numbers = readNumbers(index);
  return numbers.slice((numbers.length + 1) / 2).flatMap((number) => {
    const page = main.subarray(number * PAGE_BYTES);
    const count = page.readUInt8(PAGE_BYTES - 1);
    // Runs can share their properties, which must be changed only once.
    const places = new Set(
      page
        .subarray(4 * (count + 1))
        .subarray(0, count)
        .filter(Boolean),
    );
    return [...places].map((it) => page.subarray(2 * it + 1).subarray(0, page.readUInt8(2 * it)));
  });
}

function replaceBytes(bytes: Buffer, replacements: string[][]): void {
  for (const [from = "", to = ""] of replacements) {
    for (let at = bytes.indexOf(from, "hex"); at >= 0; at = bytes.indexOf(from, at + 1, "hex")) {
      bytes.write(to, at, "hex");
    }
  }
}
