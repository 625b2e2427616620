// Reads documents of the usual size and ten times that, and files built to exhaust memory. Linux only.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readDocument } from "../src/sources/documents/document.ts";
import { pdfBomb, zipBomb } from "../test/sources/bombs.ts";
import { pdfOf } from "../test/support/pdf.ts";

const ROOM = 370_000;
const RUNS = 3;
const LINE = "The contract renews in March, and the price rises by a tenth unless we object.";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A saved file, with more XML before a closing tag. */
function grown(name, entry, end, xml) {
  const entries = unzipSync(
    readFileSync(new URL(`../test/sources/files/${name}`, import.meta.url)),
  );
  entries[entry] = strToU8(strFromU8(entries[entry]).replace(end, xml.join("") + end));
  return zipSync(entries);
}

/** LibreOffice saved these, since nothing here can write them. */
const OLD_OFFICE = unzipSync(readFileSync(new URL("old-office.zip", import.meta.url)));

const repeated = (count, xml) => times(count, () => xml);
const row = (n) => `<row>${times(10, (column) => `<c><v>${n * column}</v></c>`).join("")}</row>`;
const paragraph = () => `<w:p><w:r><w:t>${LINE}</w:t></w:r></w:p>`;
const KINDS = [
  ["pages.pdf", 12, (count) => pdfOf(times(count, () => `${LINE}\n`.repeat(35)))],
  [
    "paragraphs.docx",
    400,
    (count) => grown("plan.docx", "word/document.xml", "</w:body>", times(count, paragraph)),
  ],
  [
    "rows.xlsx",
    1000,
    (count) => grown("script.xlsx", "xl/worksheets/sheet1.xml", "</sheetData>", times(count, row)),
  ],
  [
    "paragraphs.pptx",
    400,
    (count) =>
      grown(
        "pitch.pptx",
        "ppt/slides/slide1.xml",
        "</p:txBody>",
        repeated(count, `<a:p><a:r><a:t>${LINE}</a:t></a:r></a:p>`),
      ),
  ],
  ["paragraphs.doc", 400, (count) => OLD_OFFICE[`${count}.doc`]],
  ["rows.xls", 1000, (count) => OLD_OFFICE[`${count}.xls`]],
  [
    "paragraphs.odt",
    400,
    (count) =>
      grown(
        "lease.odt",
        "content.xml",
        "</office:text>",
        repeated(count, `<text:p>${LINE}</text:p>`),
      ),
  ],
  ["paragraphs.rtf", 400, (count) => Buffer.from(`{\\rtf1 ${`${LINE}\\par `.repeat(count)}}`)],
  ["lines.eml", 400, (count) => Buffer.from(`Subject: Renewal\n\n${`${LINE}\n`.repeat(count)}`)],
  ["rows.csv", 1000, (count) => Buffer.from(times(count, (n) => `${n},"${LINE}"\n`).join(""))],
  ["paragraphs.html", 400, (count) => Buffer.from(`<p>${LINE}</p>`.repeat(count))],
];

function readerMegabytes() {
  try {
    const pid = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim();
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  } catch {
    // No reader is running.
    return 0;
  }
}

async function run(name, bytes) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  let megabytes = 0;
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, readerMegabytes())), 10);
  delay.enable();
  await new Promise((resolve) => setTimeout(resolve, 5));
  const start = performance.now();
  const { unread } = await readDocument({ name, link: null, mimeType: "", bytes }, ROOM);
  const ms = performance.now() - start;
  delay.disable();
  clearInterval(sampler);
  return { ms, megabytes, pauseMs: delay.max / 1e6, unread };
}

async function measure(name, bytes, runCount = RUNS) {
  const runs = [];
  for (let count = 0; count < runCount; count++) runs.push(await run(name, bytes));
  const median = (key) =>
    Math.round(runs.map((it) => it[key]).toSorted((a, b) => a - b)[runCount >> 1]);
  const unread = runs[0].unread.map((it) => `${it.name} (${it.cause})`).join(", ");
  console.log(
    `${name}: ${median("ms")} ms, ${median("megabytes")} MB, longest pause ${median("pauseMs")} ms. ${unread}`,
  );
}

for (const [name, usual, make] of KINDS) {
  for (const count of [usual, 10 * usual]) await measure([count, name].join(" "), make(count));
}
for (const path of process.argv.slice(2)) await measure(basename(path), readFileSync(path));
await measure("bomb.docx", zipBomb(), 1);
await measure("understated bomb.docx", zipBomb(1000), 1);
await measure("bomb.pdf", pdfBomb(), 1);
