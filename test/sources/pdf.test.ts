import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fit } from "../../src/sources/documents/contents.ts";
import { readPdf } from "../../src/sources/documents/pdf/pdf.ts";

const HIDDEN = "hidden content in a.pdf: hidden";

async function read(bytes) {
  const { sources, unread } = await fit({ name: "a.pdf", link: null }, await readPdf(bytes), 1e5);
  return {
    text: sources.map(({ text }) => text).join("\n"),
    unread: unread.map(({ name, cause }) => `${name}: ${cause}`),
  };
}
const readSaved = (path) => read(readFileSync(join(import.meta.dirname, path)));
const write = (text, x = 50, y = 700) => `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET`;
const stream = (keys, data) => `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;

/** One page, with a picture, a layer that is off and some kinds of paint to hand. */
function readPage(content, annotations = "", keys = "") {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [5 0 R] /D << /OFF [5 0 R] >> >> >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R ${keys}
      /Annots [${annotations}] /Resources << /Properties << /Off 5 0 R >> /XObject << /Im 6 0 R >>
      /ExtGState << /Half << /ca 0.5 >> /Clear << /ca 0 >> /Marker << /BM /Multiply >> >>
      /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`,
    stream("", content),
    "<< /Type /OCG /Name (Draft) >>",
    stream("/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", "a"),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return read(Buffer.from(`%PDF-1.7\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`));
}

test.each([
  ["cjk", "Quote 2027-14\n解約金は三十万円です。"],
  ["superscript", "The fee is $250^1 a month."],
  ["table-gap", "Entry | Paid out | Paid in\nAlder Ltd | 4200\nBirch Ltd |  | 3100"],
  ["form-labels", "Annual revenue | 410000\nAnnual debt | 95000"],
  ["form-choice", "Plan Three years"],
  ["strike", "~~The tenant may sublet the flat.~~\nPets are allowed."],
])("the %s sample reads as it shows", async (kind, text) => {
  expect(await readSaved(`misread/pdf-${kind}-a.pdf`)).toEqual({ text, unread: [] });
});

test("an attachment is named as not read", async () => {
  const { unread } = await readSaved("misread/pdf-attachment-a.pdf");
  expect(unread).toEqual(["the attachment schedule.txt in a.pdf: unsupported"]);
});

test.each(["chromium", "libreoffice"])("a page from %s reads as it shows", async (producer) => {
  const { text, unread } = await readSaved(`files/terms-${producer}.pdf`);
  expect(text).toContain("White on navy\nEntry | Paid out | Paid in | Note\n");
  expect(text).toContain("Alder Ltd | 4200 |  | Late\nBirch Ltd of Leeds |  | 3100 | Paid\n");
  expect(text).toContain("columns.\nPlan | Seats | Price\nBasic |  | 10\n | 5 | 20\n");
  expect(text).toContain("1. One\n2. Two\nהמחיר הוא 250 שקלים\n解約金は三十万円です\n");
  expect(text).toMatch(/\nAlpha[^|]+second\scolumn[^|]+omega/);
  expect(text).not.toContain("HID");
  expect(unread).toContain(HIDDEN);
});

test.each(["terms-chromium", "form-libreoffice"])("%s keeps its marks", async (name) => {
  const { text } = await readSaved(`files/${name}.pdf`);
  expect(text).toMatch(/\$250\^1 a month.*Rent is ~~900 euros~~ 950, underlined/);
});

describe("hidden text", () => {
  const secret = write("Secret");
  const box = "45 695 100 16 re";

  test("is left out of the sample, and named", async () => {
    const result = await readSaved("misread/hidden/offer.pdf");
    expect(result).toEqual({ text: "Visible offer text.", unread: [HIDDEN] });
  });

  test.each([
    ["nearly white", `0.99 g ${secret}`],
    ["on its own colour", `${box} f ${secret}`],
    ["under a white box", `${secret} 1 g ${box} f`],
    ["under a thick line", `${secret} 14 w 45 703 m 145 703 l S`],
    ["off the page", write("Secret", 700)],
    ["clipped", `0 0 9 9 re W n ${secret}`],
    ["in a layer that is off", `/OC /Off BDC ${secret} EMC`],
    ["transparent", `/Clear gs ${secret}`],
    ["tiny", `0.05 0 0 0.05 0 0 cm ${secret}`],
  ])("is left out when %s", async (_, content) => {
    const result = await readPage(`${write("Shown", 50, 750)} q ${content} Q`);
    expect(result).toEqual({
      text: "Shown",
      unread: ["the pictures in a.pdf: unsupported", HIDDEN],
    });
  });

  test.each([
    ["white on a dark fill", `${box} f 1 g ${secret}`],
    ["white on a picture", `q 600 0 0 800 0 0 cm /Im Do Q 1 g ${secret}`],
    ["a scan's text layer", `q 600 0 0 800 0 0 cm /Im Do Q 3 Tr ${secret}`],
    ["under a scan", `${secret} q 600 0 0 800 0 0 cm /Im Do Q`],
    ["under translucent paint", `${secret} /Half gs ${box} f`],
    ["under a marker pen", `${secret} /Marker gs 1 1 0 rg ${box} f`],
    ["in a frame", `${secret} 40 690 110 26 re ${box} f*`],
    ["crossed by a long rule", `${secret} 0 703 m 600 703 l S`],
  ])("is not suspected when %s", async (_, content) => {
    const { text, unread } = await readPage(content);
    expect(text).toBe("Secret");
    expect(unread).not.toContain(HIDDEN);
  });
});

test("boxes, choices and values stand beside their labels", async () => {
  const tick = (y, state) => `<< /Subtype /Widget /FT /Btn /T (${y}) /Rect [36 ${y} 46 ${y + 10}]
    /V /${state} /AS /${state} /AP << /N << /Yes 4 0 R >> >> >>`;
  const { text } = await readPage(
    `${write("Insured")} ${write("Bonded", 50, 680)}`,
    tick(680, "Off") + tick(700, "Yes"),
  );
  expect(text).toBe("☒ | Insured\n☐ | Bonded");
  expect((await readSaved("files/form-libreoffice.pdf")).text).toContain(
    "☐ | Monthly | ☒ | Yearly\nTerm | Three years",
  );
});

test("a comment quotes the words it marks, and hidden notes and fields stay out", async () => {
  const { text, unread } = await readPage(
    write("Rent is 900"),
    `<< /Subtype /Highlight /Rect [84 697 105 710] /Contents (Too high)
      /QuadPoints [84 710 105 710 84 697 105 697] >>
    << /Subtype /Text /F 2 /Rect [0 0 9 9] /Contents (Secret) >>
    << /Subtype /Widget /FT /Tx /F 2 /T (a) /V (Secret) /Rect [200 697 300 710] >>`,
  );
  expect(text).toBe('Rent is 900\nComment on "900": Too high');
  expect(unread).toContain(HIDDEN);
});

test.each([3, 30])("two columns of %i lines keep their order, with no bars", async (count) => {
  const lines = Array.from({ length: 2 * count }, (_, n) => `Line ${n} of some ordinary prose`);
  const content = lines.map((it, n) => write(it, n < count ? 50 : 300, 700 - 12 * (n % count)));
  expect((await readPage(content.join(" "))).text).toBe(lines.join("\n"));
});

test("a table on a turned page keeps its columns", async () => {
  const cells = [write("Out", 50), write("In", 150), write("Sum", 250), write("7", 150, 688)];
  const { text } = await readPage([...cells, write("9", 250, 688)].join(" "), "", "/Rotate 90");
  expect(text).toBe("Out | In | Sum\n | 7 | 9");
});
