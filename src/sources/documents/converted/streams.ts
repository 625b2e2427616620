// A .doc or .xls file is a container of named streams.
import CFB from "cfb";
import { NotRead } from "../../not-read.ts";

const SECTOR_BYTES = 512;
const SECTORS_PER_INDEX = 128;
const INDEX_COUNT_AT = 0x2c;

export class Streams {
  readonly #container: CFB.CFB$Container;

  constructor(bytes: Uint8Array) {
    this.#container = CFB.parse(Buffer.from(bytes));
  }

  get paths(): string[] {
    return this.#container.FullPaths;
  }

  /** From the root, since an embedded file has streams of the same names. Changes are kept. */
  open(name: string): Buffer | undefined {
    const entry = CFB.find(this.#container, `/${name}`);
    if (!entry) return undefined;
    if (entry.content.length < entry.size) throw new NotRead("broken");
    return (entry.content = Buffer.from(entry.content));
  }

  /** Padded, since the library's index claims more sectors than it writes. */
  toBytes(): Buffer {
    const bytes = CFB.write(this.#container, { type: "buffer" }) as Buffer;
    const sectors = 1 + SECTORS_PER_INDEX * bytes.readUInt32LE(INDEX_COUNT_AT);
    return Buffer.concat([bytes], sectors * SECTOR_BYTES);
  }
}
