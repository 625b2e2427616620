import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { contextText, numbered } from "../../src/engine/record/source.ts";
import { checkedQuote } from "../../src/debate/evidence.ts";
import { fit } from "../../src/sources/documents/contents.ts";
import { readDocument } from "../../src/sources/documents/document.ts";
import { readHtml } from "../../src/sources/documents/html/html.ts";
import { readInProcess } from "../../src/sources/documents/isolation.ts";
import { readFiles, Unavailable } from "../../src/sources/files.ts";
import { pdfOf } from "../support/pdf.ts";
import { thirdPartyDir } from "../support/third-party.ts";
import { pdfBomb, zipBomb } from "./bombs.ts";
import { SEED } from "../support/seed.ts";
import { verbatim } from "../../src/words/words.ts";

const ROOM = 370_000;
const ON = { documents: true, images: true };
const OFF = { documents: false, images: false };
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
  "base64",
);

function file(name, content, mimeType = "") {
  const bytes = Buffer.from(content);
  return { name, mimeType, sizeBytes: bytes.length, link: null, download: async () => bytes };
}
const bytesOf = (name) => readFileSync(join(import.meta.dirname, "files", name));
const read = (...files) => readFiles(files, ON, ROOM);
const readSaved = (name) => read(file(name, bytesOf(name)));
const texts = ({ sources }) => sources.map(({ text }) => text);
const causes = ({ unread }) => unread.map(({ name, cause }) => `${name}: ${cause}`);

describe("documents", () => {
  test("a PDF is read by page whatever it is called, and blank pages are named", async () => {
    const result = await read(file("stdin", pdfOf(["One", "", "", "Café (4)", ""]), "text/plain"));
    expect(result.sources).toEqual([
      { kind: "page", name: "stdin", part: "1", link: null, text: "One" },
      { kind: "page", name: "stdin", part: "4", link: null, text: "Café (4)" },
    ]);
    expect(causes(result)).toEqual(["stdin pp. 2-3, 5: empty"]);
  });

  test("Word keeps tables, numbering, struck words and headers", async () => {
    expect(texts(await readSaved("plan.docx"))[0].split("\n")).toEqual([
      "Plan",
      "Budget is ~~40~~ 60",
      "1. Export",
      "2. Import",
      "Region | Q1 | Q2",
      "North |  | 7",
      "North | 3 | 4",
      "Header or footer: Draft only",
    ]);
  });

  test.each(["costs.xlsx", "costs-libreoffice.xlsx"])("%s reads as it is shown", async (name) => {
    const { sources, unread } = await readSaved(name);
    expect(sources.map(({ part }) => part)).toEqual(["Costs"]);
    expect(sources[0].text.split("\n")).toEqual([
      "Vendor costs",
      "Vendor | Renews | Price | Rise | Outage | Zip",
      "Müller \\| Söhne | 2027-03-04 | $1,234.50 | 15% | 36:00 | 02134",
      "Two lines | 2027-01-02 09:30 |  | 0.3 | #DIV/0! | TRUE",
      "Comment on C4: Before tax",
    ]);
    expect(unread).toMatchObject([{ name: `hidden content in ${name}`, cause: "hidden" }]);
  });

  test("a formula that was never worked out is shown as a formula", async () => {
    expect(texts(await readSaved("script.xlsx"))).toEqual(["2027-03-04 | 09:30 | 2 | =C1*2"]);
  });

  test("slides come with their notes and tables", async () => {
    const result = await readSaved("pitch.pptx");
    expect(texts(result)).toEqual(["Move in March\nNotes: Legal has not agreed", "Seats | 200"]);
    expect(causes(result)).toEqual(["pitch.pptx, slide 2: empty"]);
  });

  test.each([
    ["<p>a <b>b</b>c<script>x</script><p hidden>y<p>10<sup>2</sup> &lt; d", "a bc\n10^2 < d"],
    ["<pre>a:\n  b: 1</pre>", "a:\n  b: 1"],
    ["<table><tr><td colspan=2>a<td>b<tr><td><td>c<td><p>d<p>e</table>", "a | a | b\n | c | d e"],
    ["<table><tr><td>Menu<td><table><tr><td>a<td>b</table></table>", "Menu\na | b"],
  ])("HTML: %s", (html, text) => expect(readHtml(html).parts[0].read()).toBe(text));
});

describe("text", () => {
  test.each(["BMI,Age\n22,40", "GIFT;Cost\nPen;1,5", 'MZ\tb\n\t5" disk', 'a,b\n"never closed,1'])(
    "CSV is passed on as it was written: %j",
    async (csv) => expect(texts(await read(file("a.csv", csv)))).toEqual([csv]),
  );

  test.each([
    ["Region,Q1,Q2\nNorth,12,900", "900", "found"],
    ["Region,Q1,Q2\nNorth,12,900", "North,12", "found"],
    ["Region,Q1,Q2\nNorth,12,900", "90", "not-found"],
    ['Region,Q1\nNorth,"12,900"', "12,900", "found"],
    ['Region,Q1\nNorth,"12,900"', "900", "not-found"],
    ["Costs, 2027\nRegion;Q1\nNorth;12,900", "12,900", "found"],
    ["Costs, 2027\nRegion;Q1\nNorth;12,900", "900", "not-found"],
    ["Region\tQ1\nNorth East\t7", "North East", "found"],
    ["Region\tQ1\nNorth East\t7", "North", "too-short"],
  ])("in the CSV %j, the quotation %j is %s", async (csv, quote, match) => {
    const { sources } = await read(file("a.csv", csv));
    expect(checkedQuote({ source: "S1", quote }, numbered(sources)).match).toBe(match);
  });

  test("a byte that is not UTF-8 costs only itself, and the file is named", async () => {
    const diff = "+// Caf\xe9; charset=koi8-r\n+const limit = 9000;";
    const result = await read(file("a.diff", Buffer.from(diff, "latin1")), file("b.txt", "\ufffd"));
    expect(texts(result)).toEqual([diff.replace("\xe9", "\ufffd"), "\ufffd"]);
    expect(causes(result)).toEqual(["some characters in a.diff: not-utf-8"]);
  });

  test("a text that an export padded with NULs is read", async () => {
    expect(texts(await read(file("a.csv", "Pen\0\0\0,4\0\n")))).toEqual(["Pen,4"]);
  });

  test("colour codes are removed, and no words with them", async () => {
    const log = "\x1b[1;31m12 failed\x1b[m\x1b[K \x1b]0;rm -rf\x07";
    expect(texts(await read(file("a.log", log)))).toEqual(["12 failed ]0;rm -rf"]);
  });

  test("a marked encoding is read, and an unmarked one is never guessed", async () => {
    const utf16 = () => Buffer.from("\ufeffMüller", "utf16le");
    const result = await read(
      file("Makefile", "\ufeffMüller\r\n"),
      file("a.ts", "Müller", "video/mp2t"),
      file("le.txt", utf16()),
      file("be.txt", utf16().swap16()),
      file("unmarked.txt", Buffer.from("Miller", "utf16le")),
    );
    expect(texts(result)).toEqual(Array(4).fill("Müller"));
    expect(causes(result)).toEqual(["unmarked.txt: not-utf-8"]);
  });

  test("a page's declared encoding is read", async () => {
    const bytes = Buffer.from("<meta charset=windows-1252><p>Müller \x805", "latin1");
    const page = { name: "example.com", link: null, mimeType: "text/html", bytes };
    expect(texts(await readDocument(page, ROOM))).toEqual(["Müller €5"]);
  });
});

describe("what is not read", () => {
  test("each file has its own cause, and the rest goes on", async () => {
    const result = await read(
      file("locked.xlsx", bytesOf("locked.xlsx")),
      file("cut.docx", bytesOf("plan.docx").subarray(0, 5000)),
      file("cut.pdf", "%PDF-1.4\n1 0 obj"),
      file("archive", zipSync({ "a.txt": Buffer.from("a") })),
      file("core", [1, 0, 255]),
      file("nothing.pdf", ""),
      { ...file("huge.pdf", ""), sizeBytes: 2 ** 30 },
      {
        ...file("gone.txt", ""),
        download: () => Promise.reject(new Unavailable(verbatim("HTTP 404"))),
      },
      file("fine.txt", "Fine"),
    );
    expect(causes(result)).toEqual([
      "locked.xlsx: locked",
      "cut.docx: broken",
      "cut.pdf: broken",
      "archive: unsupported",
      "core: unsupported",
      "nothing.pdf: empty",
      "huge.pdf: too-large",
      "gone.txt: unavailable",
    ]);
    expect(texts(result)).toEqual(["Fine"]);
  });

  test("a download that is worth another try fails the reading", async () => {
    const download = () => Promise.reject(new Error("reset"));
    await expect(read({ ...file("a.txt", ""), download })).rejects.toThrow("reset");
  });

  test("settings hold whatever a file is called, and spare the download where they can", async () => {
    const unfetched = (name) => ({ ...file(name, ""), download: () => expect.unreachable() });
    const files = [
      ...["a.pdf", "a.png"].map(unfetched),
      file("pdf.txt", pdfOf(["a"])),
      file("png.txt", PNG),
      file("a.txt", "Text"),
    ];
    const result = await readFiles(files, OFF, ROOM);
    expect(causes(result)).toEqual([
      "a.pdf: documents-off",
      "a.png: images-off",
      "pdf.txt: documents-off",
      "png.txt: images-off",
    ]);
    expect(texts(result)).toEqual(["Text"]);
  });

  test("five images are taken, and one that is refused does not count", async () => {
    const images = [1, 2, 3, 4, 5, 6].map((number) => file(`${number}.png`, PNG));
    const result = await read(file("a.gif", "GIF89a"), ...images);
    expect(result.sources).toHaveLength(5);
    expect(causes(result)).toEqual(["a.gif: unsupported", "6.png: too-many"]);
  });

  test("what finds no room is named", async () => {
    const pdf = file("report.pdf", pdfOf(Array(9).fill("word ".repeat(40))));
    const result = await readFiles([pdf, file("a.log", "a line\n".repeat(99))], ON, 600);
    const kept = result.sources.at(-1).text.split("\n");
    expect(new Set(kept)).toEqual(new Set(["a line"]));
    expect(causes(result)).toEqual([
      "report.pdf pp. 3-9: too-large",
      `a.log after ${kept.length} lines: too-large`,
    ]);
  });

  test("a damaged page costs only that page", async () => {
    const parts = [
      { part: "1", read: () => Promise.reject(new Error("bad stream")) },
      { part: "2", read: () => "Two" },
    ];
    const result = await fit({ name: "a.pdf", link: null }, { kind: "page", parts }, ROOM);
    expect([texts(result), causes(result)]).toEqual([["Two"], ["a.pdf p. 1: broken"]]);
  });

  test("the sources always fit, and a text is either whole or named", async () => {
    const text = fc
      .array(fc.stringMatching(/^[a-z]{1,30}$/), { minLength: 1 })
      .map((it) => it.join("\n"));
    const holds = async (contents, room) => {
      const parts = contents.map((it, index) => ({ part: `T${index}`, read: () => it }));
      const result = await fit({ name: "a", link: null }, { kind: "sheet", parts }, room);
      expect(contextText(numbered(result.sources)).length).toBeLessThanOrEqual(room);
      expect(result.unread.length === 0).toBe(texts(result).join() === contents.join());
    };
    await fc.assert(fc.asyncProperty(fc.array(text, { minLength: 1 }), fc.nat(600), holds), {
      seed: SEED,
    });
  });
});

describe("limits", () => {
  const job = (bytes) => ({
    origin: { name: "a", link: null },
    characters: ROOM,
    format: "pdf",
    bytes,
  });

  test("an archive that unpacks to gigabytes is refused", async () => {
    expect(causes(await read(file("a.docx", zipBomb())))).toEqual(["a.docx: too-large"]);
  });

  test("a reader is stopped at its limit of memory", async () => {
    const result = await readInProcess(job(pdfBomb()), { memoryBytes: 200 * 2 ** 20 });
    expect(causes(result)).toEqual(["a: too-large"]);
  });

  test("a reader is stopped at its limit of time", async () => {
    expect(causes(await readInProcess(job(pdfOf(["a"])), { timeMs: 1 }))).toEqual(["a: too-slow"]);
  });
});

describe.skipIf(!thirdPartyDir)("documents that others published", () => {
  const load = (path) => readFileSync(join(thirdPartyDir, "documents", path));
  const expected = thirdPartyDir ? JSON.parse(load("expected.json")) : {};
  const CAUSES = { "a scan with no text": "scanned", "needs a password": "locked" };

  test.each(Object.entries(expected))(
    "%s",
    async (path, { includes = [], pages, notRead, image }) => {
      const name = basename(path);
      const result = await read(file(name, load(path)));
      // The expected words say nothing of the bars between cells.
      const plain = (text) => text.replace(/[\s|]+/g, " ");
      const text = plain(texts(result).join(" "));
      for (const words of includes) expect(text).toContain(plain(words));
      if (notRead)
        expect(result).toEqual({ sources: [], unread: [{ name, cause: CAUSES[notRead] }] });
      else if (pages) expect(result.sources).toHaveLength(pages);
      if (image) expect(result.sources).toMatchObject([{ kind: "image" }]);
    },
  );
});

test("a built reader finds its libraries", async () => {
  const reader = join(dirname(process.env.COUNCIL_TEST_BUNDLE), "reader.js");
  const jobs = [
    ["pdf", pdfOf(["Plan"])],
    ["office", bytesOf("plan.docx")],
  ];
  for (const [format, bytes] of jobs) {
    const child = fork(reader, [String(2 ** 30)], { execArgv: [], serialization: "advanced" });
    child.send({ origin: { name: "a", link: null }, characters: ROOM, format, bytes });
    const [result] = await once(child, "message");
    expect(texts(result)[0]).toMatch(/^Plan/);
  }
});
