import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fit } from "../../src/sources/documents/contents.ts";
import { readDocument } from "../../src/sources/documents/document.ts";
import { readOffice } from "../../src/sources/documents/office/office.ts";

const ROOM = 100_000;
const ORIGIN = { name: "a.docx", link: null };
const HIDDEN = ["hidden content in a.docx: hidden"];

const saved = (path) => readFileSync(join(import.meta.dirname, path));
const shown = ({ sources, unread }) => ({
  lines: sources.flatMap(({ text }) => text.split("\n")),
  unread: unread.map(({ name, cause }) => `${name}: ${cause}`),
});
const read = async (bytes) => shown(await fit(ORIGIN, await readOffice(bytes, ROOM), ROOM));

/** A part's name is also its relation's id and, without the ending, its type. */
function docx(body, parts = {}) {
  const relation = (id, type, target) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const files = {
    "_rels/.rels": relation("main", "officeDocument", "word/document.xml"),
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": Object.keys(parts)
      .map((name) => relation(name, name.split(".")[0], name))
      .join(""),
    ...Object.fromEntries(Object.entries(parts).map(([name, it]) => [`word/${name}`, it])),
  };
  return zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, it]) => [name, typeof it === "string" ? strToU8(it) : it]),
    ),
  );
}
const set = (name, value) => `<w:${name} w:val="${value}"/>`;
const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
const p = (runs, look = "") => `<w:p><w:pPr>${look}</w:pPr>${runs}</w:p>`;
const field = (step, data = "") =>
  `<w:r><w:fldChar w:fldCharType="${step}">${data}</w:fldChar></w:r>`;
const code = (text) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
const row = (cells, look = "") =>
  `<w:tr><w:trPr>${look}</w:trPr>${cells.map((it) => `<w:tc>${it}</w:tc>`).join("")}</w:tr>`;
const WHITE = set("color", "FFFFFF");

test.each([
  ["altchunk", ["Inspection report", "The roof beam is cracked."]],
  ["checkbox", ["Is data encrypted at rest? ☐ Yes ☒ No"]],
  ["equation", ["The penalty is 0.035×fees+1250 per week."]],
  [
    "gridbefore",
    ["Item | Debit | Credit", expect.stringMatching(/^Rent \| 800[ |]*$/), " |  | 315"],
  ],
  [
    "heading-numbers",
    ["1 Scope", "Section 2.1 overrides this.", "2 Fees", "2.1 Late payment", "Interest is 4%."],
  ],
  ["hidden", ["Support is included."], HIDDEN],
  ["nested-table", ["Plan | Setup | Monthly", "Basic |  | 40", "Plus | 90 | [year one \\| 55]"]],
  [
    "numbering",
    [
      "1. Rent is due monthly.",
      "It is paid by transfer.",
      "2. Either side may end the lease.",
      "Notice is in writing.",
      "3. Clause 2 does not apply in year one.",
    ],
  ],
  ["strike", ["The deposit is ~~900~~450 euros."]],
])("the %s sample reads as it is shown", async (name, lines, unread = []) => {
  expect(await read(saved(`misread/docx-${name}-a.docx`))).toEqual({ lines, unread });
});

test("hidden, white and deleted words stay out, and comments are read", async () => {
  const document = { ...ORIGIN, mimeType: "", bytes: saved("misread/hidden/lease.docx") };
  expect(shown(await readDocument(document, ROOM))).toEqual({
    lines: [
      "The rent is TRACKINS 9,000 a month. [comment 1]",
      "The tenant may sublet.",
      "~~STRUCK clauseDSTRUCK clause~~",
      "MOVEDTO break clause at 12 months",
      "Comment 1: WCOMMENT we would settle at 30k",
    ],
    unread: HIDDEN,
  });
});

test("a file from the docx library", async () => {
  expect(await read(saved("files/terms.docx"))).toEqual({
    lines: [
      "1. Rent",
      "1.1 Due monthly",
      "(a) by transfer",
      "(i) in euros",
      "(b) in advance",
      "Between clauses.",
      "2. Term",
      "2.1 One year",
      "1. Again",
      "Schedule IV Fees",
      "Deposit ~~900~~ $250^1 for 10^2 kg of CO_2",
      "Rent 600 [comment 1]",
      "Pets ☐ Yes ☒ No",
      "Fee ((a+1)/12)",
      "You may sublet.",
      "Plan | Setup | Monthly",
      "Basic |  | 40",
      "Basic | 90 | [year one \\| 55]",
      "Total |  | 95",
      "In a box",
      "Footnote 1: Before tax.",
      "Comment 1: Too high?",
      "Header or footer: Draft",
      "Header or footer: Not an offer",
    ],
    unread: HIDDEN,
  });
});

test("a file from LibreOffice", async () => {
  expect(await read(saved("files/form.docx"))).toEqual({
    lines: [
      "Article 1 Scope",
      "Article 2 Fees",
      "2.1 Late payment",
      "Interest is 4%^i",
      "In a frame",
      "White on blue",
      "☒Insured ☐Audited",
      "Endnote i: A year.",
    ],
    unread: HIDDEN,
  });
});

describe("numbers", () => {
  const level = (at, format, text, more = "") =>
    `<w:lvl w:ilvl="${at}">${set("start", 1)}${set("numFmt", format)}${set("lvlText", text)}${more}</w:lvl>`;
  const list = (id, definition, more = "") =>
    `<w:num w:numId="${id}">${set("abstractNumId", definition)}${more}</w:num>`;
  const numbering = [
    `<w:abstractNum w:abstractNumId="0">${set("styleLink", "Clauses")}`,
    level(0, "upperRoman", "%1."),
    level(1, "decimalZero", "%1.%2", "<w:isLgl/>"),
    level(2, "lowerLetter", "(%3)", set("lvlRestart", 0)),
    `</w:abstractNum><w:abstractNum w:abstractNumId="1">${set("numStyleLink", "Clauses")}</w:abstractNum>`,
    list(1, 0),
    list(2, 1),
    list(3, 0, `<w:lvlOverride w:ilvl="0">${set("startOverride", 49)}</w:lvlOverride>`),
    list(4, 0, `<w:lvlOverride w:ilvl="0">${level(0, "upperLetter", "Part %1")}</w:lvlOverride>`),
    list(
      5,
      9,
      `<w:lvlOverride w:ilvl="0">${level(0, "bullet", "\uf0fe", '<w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>')}</w:lvlOverride>`,
    ),
  ].join("");
  const inList = (id, at = 0) => `<w:numPr>${set("ilvl", at)}${set("numId", id)}</w:numPr>`;
  const item = (id, at) => p(run("x"), inList(id, at));

  test.each([
    ["go on in a list with the same definition", [item(1), item(2)], ["I.", "II."]],
    ["restart once", [item(1), item(3), item(3)], ["I.", "XLIX.", "L."]],
    ["take an overridden format", [item(1), item(4)], ["I.", "Part B"]],
    [
      "restart below a clause, unless told not to",
      [item(1, 1), item(1, 2), item(1), item(1, 1), item(1, 2)],
      ["1.01", "(a)", "II.", "2.01", "(b)"],
    ],
    [
      "skip a deleted clause",
      [item(1), p(`<w:del>${run("y")}</w:del>`, `${inList(1)}<w:rPr><w:del/></w:rPr>`), item(1)],
      ["I.", "II."],
    ],
    ["may be boxes", [item(5)], ["☒"]],
  ])("%s", async (_, items, labels) => {
    const { lines } = await read(docx(items.join(""), { "numbering.xml": numbering }));
    expect(lines).toEqual(labels.map((it) => `${it} x`));
  });
});

const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
test.each([
  [
    "boxes in symbol fonts",
    p(
      `<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>${run("o", '<w:rFonts w:ascii="Wingdings"/>')}`,
    ),
    "☒☐",
  ],
  [
    "a chosen entry",
    p(
      field(
        "begin",
        `<w:ffData><w:ddList>${set("result", 1)}${set("listEntry", "Yes")}${set("listEntry", "No")}</w:ddList></w:ffData>`,
      ) + field("end"),
    ),
    "No",
  ],
  [
    "a field's result, without the fields in its code",
    p(
      [
        field("begin"),
        code("IF"),
        field("begin"),
        field("separate"),
        run("7"),
        field("end"),
        field("separate"),
        run("Due"),
        field("end"),
      ].join(""),
    ),
    "Due",
  ],
  [
    "an exponent in two runs",
    p(
      run("10") +
        run("-", set("vertAlign", "superscript")) +
        run("3", set("vertAlign", "superscript")),
    ),
    "10^-3",
  ],
  ["an ordinal", p(run("1") + run("st", set("vertAlign", "superscript"))), "1st"],
  [
    "a power and a root",
    p(
      `<m:oMath><m:sSup><m:e>${math("2")}</m:e><m:sup>${math("n+1")}</m:sup></m:sSup><m:rad><m:e>${math("5")}</m:e></m:rad></m:oMath>`,
    ),
    "2^(n+1) √(5)",
  ],
  ["white on a highlight", p(run("Seen", WHITE + set("highlight", "darkBlue"))), "Seen"],
  [
    "two figures in a cell, and no deleted row",
    `<w:tbl>${row([p(run("Old")), p(run("1"))], "<w:del/>")}${row([p(run("Fee")), p(run("100")) + p(run("200"))])}</w:tbl>`,
    "Fee | 100; 200",
  ],
])("reads %s", async (_, body, line) => {
  expect(await read(docx(body))).toEqual({ lines: [line], unread: [] });
});

test.each([
  ["nearly white", run("x", set("color", "FEFEFE"))],
  ["tiny", run("x", set("sz", 2))],
  ["blacked out", run("x", set("color", "000000") + set("highlight", "black"))],
])("%s text is hidden", async (_, hidden) => {
  expect(await read(docx(p(run("Seen") + hidden)))).toEqual({ lines: ["Seen"], unread: HIDDEN });
});

test("white text is seen only where a table's style fills the cell", async () => {
  const styles = `<w:style w:styleId="T"><w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:fill="003366"/></w:tcPr></w:tblStylePr></w:style>`;
  const rows = row([p(run("Head", WHITE))]) + row([p(run("Body", WHITE))]);
  const body = `<w:tbl><w:tblPr>${set("tblStyle", "T")}</w:tblPr>${rows}</w:tbl>`;
  expect(await read(docx(body, { "styles.xml": styles }))).toEqual({
    lines: ["Head"],
    unread: HIDDEN,
  });
});

test("a header that is switched off is hidden", async () => {
  const body = `${p(run("Seen"))}<w:sectPr><w:headerReference w:type="first" r:id="header.xml"/></w:sectPr>`;
  expect(await read(docx(body, { "header.xml": p(run("Old")) }))).toEqual({
    lines: ["Seen"],
    unread: HIDDEN,
  });
});

test.each([
  ["a.docx", docx(p(run("Inside"))), ["Inside"], []],
  ["a.txt", "Inside", ["Inside"], []],
  ["a.mht", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Inside</p>", ["Inside"], []],
  ["a.dat", "{\\rtf1 Inside}", [], ["an inserted document in a.docx: unsupported"]],
])("an inserted %s is read or named", async (name, chunk, lines, unread) => {
  const body = `${p(run("Before"))}<w:altChunk r:id="${name}"/>`;
  expect(await read(docx(body, { [name]: chunk }))).toEqual({
    lines: ["Before", ...lines],
    unread,
  });
});

test("an amount that is merged over rows is not there to be added twice", async () => {
  const cell = (text, look = "") => `<w:tc><w:tcPr>${look}</w:tcPr>${p(run(text))}</w:tc>`;
  const rows = [
    cell("410", set("vMerge", "restart")) + cell("Rent"),
    cell("", "<w:vMerge/>") + cell("Rates"),
  ];
  const table = `<w:tbl>${rows.map((it) => `<w:tr>${it}</w:tr>`).join("")}</w:tbl>`;
  expect((await read(docx(table))).lines).toEqual(["410 | Rent", "410 (same cell) | Rates"]);
});
