import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readFiles } from "../../src/sources/files.ts";
import { unreadText } from "../../src/report/presentation/sources.ts";

const ROOM = 370_000;
const saved = (name) => readFileSync(join(import.meta.dirname, "files", name));

async function read(name, content = saved(name), documents = true) {
  const bytes = Buffer.from(content);
  const file = { name, mimeType: "", sizeBytes: bytes.length, link: null };
  const files = [{ ...file, download: async () => bytes }];
  const { sources, unread } = await readFiles(files, { documents, images: false }, ROOM);
  return {
    lines: sources.flatMap(({ text }) => text.split("\n")),
    causes: unread.map((it) => `${it.name.replace(` in ${name}`, "")}: ${it.cause}`).toSorted(),
    said: unread.map(unreadText).join(),
  };
}

function editedOdt(name, from, to) {
  const entries = unzipSync(saved(name));
  const xml = strFromU8(entries["content.xml"]).replace(from, to);
  return zipSync({ ...entries, "content.xml": strToU8(xml) });
}

const MAIL = `From: =?utf-8?Q?J=C3=BCrgen?= <sales@example.com>
To: buyer@example.com, Team: a@example.com;
Cc: legal@example.com
Date: Tue, 2 Mar 2027 23:30:00 -0800
Subject: =?iso-8859-1?Q?Angebot_f=FCr_Mai?=
Content-Type: multipart/mixed; boundary=a

--a
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain

HIDDEN plain text
--b
Content-Type: text/html; charset=windows-1252
Content-Transfer-Encoding: quoted-printable

<p hidden>HIDDEN preview</p><p>Now <s>900</s> 450 =80</p>
--b--
--a
Content-Type: application/pdf
Content-Disposition: attachment; filename=terms.pdf
Content-Transfer-Encoding: base64

JVBERi0=
--a--
`;

describe("word processors' files", () => {
  test.each([
    ["lease.odt", " [Comment: Too high]", "CO_2", []],
    ["lease.rtf", "", "CO_2", ["comments: unsupported"]],
    ["lease.doc", "", "CO2", ["comments: unsupported", "the lowering of subscripts: unsupported"]],
  ])("%s reads as it is shown", async (name, comment, gas, missing) => {
    const { lines, causes, said } = await read(name);
    expect(lines).toEqual([
      "Lease",
      `The rent is 9,000 € at Café Nord.${comment}`,
      "The tenant may sublet.",
      "The deposit is ~~900~~450, not ~~800~~400.",
      `Parking is $250^1 for low ${gas}.[1]`,
      // White on blue.
      "Room | Q1 | Q2",
      "North |  | 7",
      "North | 3 | 4",
      "[1] Before tax",
    ]);
    expect(causes).toEqual(
      [...missing, "headers and footers: unsupported", "hidden content: hidden"].toSorted(),
    );
    expect(said).toContain("save the file as .docx");
  });

  test("OpenDocument's hidden fields and sections are left out, and its text boxes read", async () => {
    const bytes = editedOdt("fields.odt", "HIDFIELD", "<text:hidden-text>$&</text:hidden-text>");
    const { lines, causes } = await read("a.odt", bytes);
    expect(lines.map((it) => it.trim())).toEqual(["Start", "Box", "In a box 77", "End"]);
    expect(causes).toEqual(["hidden content: hidden"]);
  });

  test("RTF that switches formats without braces, under another name", async () => {
    const rtf = String.raw`{\rtf1\ansi\ansicpg1252 Caf\'e9 \v HIDDEN\v0 pays 5\super 2\nosupersub  m\par}`;
    expect((await read("memo.doc", rtf)).lines).toEqual(["Café pays 5^2 m"]);
  });
});

describe(".xls", () => {
  test("cells read as they are shown, and comments are named", async () => {
    const { lines, causes } = await read("costs.xls");
    expect(lines[2]).toBe("Müller \\| Söhne | 2027-03-04 | $1,234.50 | 15% | 36:00:00 | 02134");
    expect(causes).toEqual(["comments: unsupported", "hidden content: hidden"]);
  });

  test("hidden sheets, rows, columns and cells are left out", async () => {
    expect(await read("pay.xls")).toMatchObject({
      lines: ["Role | Rise | From", "Engineer | 7.5% | 2027-03-04", "Sum"],
      causes: ["hidden content: hidden"],
    });
  });

  test("a web page that was exported under that name is read as one", async () => {
    expect((await read("a.xls", "<html><table><tr><td>a<td>1")).lines).toEqual(["a | 1"]);
  });

  test.each(["struck.xls", "raised.xls", "white.xls", "prices.ods"])(
    "%s would mislead, so it is refused with the remedy",
    async (name) => {
      expect(await read(name)).toMatchObject({
        lines: [],
        said: expect.stringContaining("save it as .xlsx"),
      });
    },
  );
});

test("mail has its headers and the body that people see, and names its attachments", async () => {
  const { lines, said } = await read("offer.eml", MAIL);
  expect(lines).toEqual([
    "From: Jürgen <sales@example.com>",
    "To: buyer@example.com, a@example.com",
    "Cc: legal@example.com",
    "Date: Tue, 2 Mar 2027 23:30:00 -0800",
    "Subject: Angebot für Mai",
    "",
    "Now ~~900~~ 450 €",
  ]);
  expect(said).toContain("the attachment terms.pdf in offer.eml (attach it by itself");
});

describe("refusals", () => {
  const NAMES = ["lease.doc", "lease.odt", "lease.rtf", "costs.xls"];

  test.each(NAMES)("half of %s is damaged", async (name) => {
    const half = saved(name).subarray(0, saved(name).length / 2);
    expect(await read(name, half)).toMatchObject({ lines: [], causes: [`${name}: broken`] });
  });

  test("mail without its headers is damaged", async () => {
    expect((await read("a.eml", MAIL.slice(300))).causes).toEqual(["a.eml: broken"]);
  });

  test.each([...NAMES, "offer.eml"])("%s keeps to the size limit and the setting", async (name) => {
    const bytes = name === "offer.eml" ? Buffer.from(MAIL) : saved(name);
    const padded = Buffer.concat([bytes], 31 * 2 ** 20);
    expect((await read(name, padded)).causes).toEqual([`${name}: too-large`]);
    expect((await read(name, bytes, false)).causes).toEqual([`${name}: documents-off`]);
  });

  test("a small file that asks for a billion rows is too large", async () => {
    const row = '$& table:number-rows-repeated="1000000000"';
    const bytes = editedOdt("lease.odt", "<table:table-row", row);
    expect((await read("a.odt", bytes)).causes).toEqual(["a.odt: too-large"]);
  });
});

test.each([
  ["old-office", saved("lease.doc"), /^Lease/],
  ["email", Buffer.from(MAIL), /^From: Jürgen/],
])("a built reader finds its libraries for %s", async (format, bytes, start) => {
  const reader = join(dirname(process.env.COUNCIL_TEST_BUNDLE), "reader.js");
  const options = { execArgv: ["--liftoff-only"], serialization: "advanced" };
  const child = fork(reader, [String(2 ** 30)], options);
  child.send({ origin: { name: "a", link: null }, characters: ROOM, format, bytes });
  const [{ sources }] = await once(child, "message");
  expect(sources[0].text).toMatch(start);
});

test("an amount that is merged over rows is not there to be added twice", async () => {
  const row = (merge, amount, item) =>
    String.raw`\trowd${merge}\cellx2000\cellx4000\pard\intbl ${amount}\cell ${item}\cell\row`;
  const rtf = String.raw`{\rtf1\ansi ${row("\\clvmgf", 410, "Rent")}${row("\\clvmrg", "", "Rates")}\pard\par}`;
  expect((await read("costs.rtf", rtf)).lines).toEqual(["410 | Rent", "410 (same cell) | Rates"]);
});
