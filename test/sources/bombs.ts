// Small files that unpack to gigabytes.
import { constants, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { pdfOf } from "../support/pdf.ts";

const MB = 2 ** 20;
const MEGABYTES = 3000;

function deflated() {
  const block = deflateRawSync(Buffer.alloc(MB, " "), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([...Array(MEGABYTES).fill(block), deflateRawSync("")]);
}

export function zipBomb(statedBytes = MEGABYTES * MB) {
  const zip = Buffer.from(zipSync({ "word/document.xml": deflated() }, { level: 0 }));
  // The entry was stored as it is. Its two headers now call it deflated, and give its size.
  for (const method of [8, zip.lastIndexOf("PK\x01\x02") + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(statedBytes, method + 14);
  }
  return zip;
}

export function pdfBomb() {
  const data = `\x78\x9c${deflated().toString("latin1")}`;
  const stream = `<< /Length ${data.length} /Filter /FlateDecode >>\nstream\n${data}\nendstream`;
  const pdf = pdfOf(["a"]).toString("latin1");
  return Buffer.from(
    pdf.replace(/<< \/Length.*endstream/s, () => stream),
    "latin1",
  );
}
