// An .xls file. Record types and offsets are those of Microsoft's [MS-XLS].
import { NotRead } from "../../not-read.ts";
import { type Contents, type LeftOut, noteHidden } from "../contents.ts";
import { convert, ConvertedWriter } from "./converter.ts";
import type { Streams } from "./streams.ts";
import { phrase } from "../../../words/words.ts";

const RECORD = {
  password: 0x2f,
  font: 0x31,
  cellFormat: 0xe0,
  sheet: 0x85,
  column: 0x7d,
  row: 0x208,
  comment: 0x1c,
  drawing: 0x5d,
};
/** The palette has it twice. */
const WHITE = [1, 9];
/** The kinds of drawing that are a filter's button and a comment's box. */
const IDLE_DRAWINGS = [0x14, 0x19];

export function readOldWorkbook(streams: Streams, stream: Buffer): Contents {
  const records = Map.groupBy(splitRecords(stream), (it) => it.readUInt16LE());
  const all = (name: keyof typeof RECORD): Buffer[] =>
    records.get(RECORD[name])?.map((it) => it.subarray(4)) ?? [];
  if (all("password").length > 0) throw new NotRead("locked");
  if (wouldMislead(all("font"), all("cellFormat"))) {
    throw new NotRead(
      "unsupported",
      phrase("it has struck, raised or white text: save it as .xlsx"),
    );
  }

  // A column with no width is hidden too, but the converter goes by the flag.
  for (const it of all("column")) if (it.readUInt16LE(4) === 0) it.writeUInt8(1, 8);

  // The converter leaves all of these out.
  const leftOut: LeftOut = new Map();
  const sheets = all("sheet");
  const hasHidden =
    sheets.some((it) => it.readUInt8(4) & 3) ||
    all("column").some((it) => it.readUInt8(8) & 1) ||
    all("row").some((it) => it.readUInt8(12) & 0x20);
  if (hasHidden) noteHidden(leftOut);
  if (all("comment").length > 0) leftOut.set("comments", "unsupported");
  if (all("drawing").some((it) => !IDLE_DRAWINGS.includes(it.readUInt16LE(4)))) {
    leftOut.set("drawings and text boxes", "unsupported");
  }

  const { blocks } = convert(streams.toBytes(), "xlsx");
  const writer = new ConvertedWriter();
  const parts = blocks.flatMap((block, index) => {
    const name = blocks[index - 1]?.content?.[0]?.text;
    return block.table ? { part: name, read: () => writer.blocks([block]) } : [];
  });
  // The converter names the sheets only where there are several.
  const kind = parts[0]?.part ? "sheet" : "file";
  const advice = phrase("save the file as .xlsx to have that read");
  return { kind, parts, hasPictures: false, leftOut, advice };
}

function* splitRecords(stream: Buffer): Generator<Buffer> {
  for (let at = 0; at + 4 <= stream.length; at += 4 + stream.readUInt16LE(at + 2)) {
    yield stream.subarray(at, at + 4 + stream.readUInt16LE(at + 2));
  }
}

/** The converter gives struck, raised and invisible text as plain text, and does not say where. */
function wouldMislead(fonts: Buffer[], formats: Buffer[]): boolean {
  const isInvisible = (format: Buffer): boolean => {
    const number = format.readUInt16LE();
    // No font has the number 4.
    const colour = fonts[number > 4 ? number - 1 : number]?.readUInt16LE(4) ?? 0;
    const isFilled = format.readUInt8(17) >> 2 && !WHITE.includes(format.readUInt8(18) & 0x7f);
    const isOnlyAStyle = format.readUInt8(4) & 4;
    return WHITE.includes(colour) && !isFilled && !isOnlyAStyle;
  };
  const isStruckOrRaised = (font: Buffer): boolean =>
    (font.readUInt8(2) & 8) > 0 || font.readUInt8(8) === 1;
  return fonts.some(isStruckOrRaised) || formats.some(isInvisible);
}
