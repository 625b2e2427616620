import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fit } from "../../src/sources/documents/contents.ts";
import { readHtml } from "../../src/sources/documents/html/html.ts";
import { readOffice } from "../../src/sources/documents/office/office.ts";

const ROOM = 370_000;
const HIDDEN = "hidden content in f";
const saved = (path) => readFileSync(join(import.meta.dirname, path));

async function seen(contents) {
  const { sources, unread } = await fit({ name: "f", link: null }, await contents, ROOM);
  return [sources.map(({ text }) => text).join("\n\n"), ...unread.map(({ name }) => name)];
}
const read = (path) =>
  seen(path.endsWith(".html") ? readHtml(String(saved(path))) : readOffice(saved(path), ROOM));

function edited(path, ...edits) {
  const entries = unzipSync(saved(path));
  for (const [entry, from, to] of edits) {
    expect(strFromU8(entries[entry])).toMatch(from);
    entries[entry] = strToU8(strFromU8(entries[entry]).replace(from, to));
  }
  return seen(readOffice(zipSync(entries), ROOM));
}

test.each(
  [
    [
      "xlsx-formula-zero-a.xlsx",
      "Rent | 800\nPower | 150\nTotal | =SUM(B1:B2)",
      "the results of formulas in f",
    ],
    ["xlsx-hidden-column-a.xlsx", "Item | Price\nDesk | 410", HIDDEN],
    [
      "xlsx-merged-a.xlsx",
      "Vendor | Item | Price\nAlder | Desks | 410\nAlder | Chairs | 95\nAlder | Lamps | 30",
    ],
    ["xlsx-strike-a.xlsx", "Item | Cost\n~~Second server~~ | ~~5200~~\nLicence | 800"],
    ["xlsx-textbox-a.xlsx", "Total | 18400\nText box: Prices exclude installation of 6300."],
    ["pptx-order-a.pptx", "Build | Buy\nCosts 240k | Costs 90k"],
    ["pptx-strike-a.pptx", "Launch in ~~March~~ June"],
    ["pptx-superscript-a.pptx", "Customers: 120^1\n1. Trials included"],
    ["html-inputs-a.html", "- ☒ Load test\n- ☐ Rollback plan"],
    ["html-strike-a.html", "Price: ~~49~~29 a month"],
    [
      "html-svg-ticks-a.html",
      "Feature | Free | Team\nSingle sign-on | [picture: Not included] | [picture: Included]",
    ],
    [
      "hidden/plan.xlsx",
      "Role | Team\nEngineer | Core\nComment on A2: XLCOMMENT our floor is 40k",
      HIDDEN,
    ],
    ["hidden/deck.pptx", "Visible title\n~~PPTSTRUCK 50k~~", HIDDEN],
    ["hidden/page.html", "Visible\ncode", HIDDEN],
  ].map(([name, ...expected]) => [name, expected]),
)("%s reads as it is seen", async (name, expected) => {
  expect(await read(`misread/${name}`)).toEqual(expected);
});

describe("workbooks", () => {
  const SHEET = "xl/worksheets/sheet1.xml";

  test.each([
    ["quote.xlsx", "=E3*2"],
    ["quote-libreoffice.xlsx", "820"],
  ])("%s", async (name, total) => {
    const [text, ...unread] = await read(`files/${name}`);
    expect(text.split("\n")).toEqual([
      "Quotes for 2027",
      "Vendor | Item | Price",
      "Alder | Desks | 410",
      "Alder | Chairs | 410 (same cell)",
      "Birch | ~~900~~ $250^1 | ~~5200~~",
      `Total |  | ${total}`,
      "Comment on D3: Oak",
    ]);
    expect(unread).toContain(HIDDEN);
  });

  test("a result that Excel would work out again is not given as the figure", async () => {
    const [text] = await edited("misread/xlsx-formula-zero-a.xlsx", [
      SHEET,
      "<v>0</v></c></row></sheetData>",
      "<v>7</v></c></row></sheetData>",
    ]);
    expect(text).toContain("Total | 7 (an old result of =SUM(B1:B2))");
  });

  test("a real result of zero is read", async () => {
    const result = await edited("misread/xlsx-formula-zero-a.xlsx", [
      "xl/workbook.xml",
      'fullCalcOnLoad="1"',
      "",
    ]);
    expect(result).toEqual(["Rent | 800\nPower | 150\nTotal | 0"]);
  });

  test("a text box over hidden columns is hidden", async () => {
    const columns = '<cols><col min="3" max="9" hidden="1"/></cols><sheetData>';
    const result = await edited("misread/xlsx-textbox-a.xlsx", [SHEET, "<sheetData>", columns]);
    expect(result).toEqual(["Total | 18400", HIDDEN]);
  });
});

describe("slides", () => {
  const SLIDE = "ppt/slides/slide1.xml";

  test.each(["options.pptx", "options-libreoffice.pptx"])("%s", async (name) => {
    const [text, ...unread] = await read(`files/${name}`);
    expect(text.split("\n\n")).toEqual([
      "Launch in ~~March~~ June, for 120^1\nBuild | Buy\nCosts 240k | Costs 90k\nNotes: Ask legal",
      "Vendors\nAlder | Desks | 410\nAlder | Chairs | 95",
    ]);
    expect(unread).toEqual(expect.arrayContaining([HIDDEN, "the charts in f"]));
  });

  test("a group moves its shapes", async () => {
    const frame =
      '<a:off x="0" y="5000000"/><a:ext cx="9" cy="9"/><a:chOff x="0" y="0"/><a:chExt cx="9" cy="9"/>';
    const group = `<p:grpSp><p:grpSpPr><a:xfrm>${frame}</a:xfrm></p:grpSpPr>$&</p:grpSp>`;
    const [text] = await edited("misread/pptx-order-a.pptx", [SLIDE, /<p:sp>.*?<\/p:sp>/, group]);
    expect(text).toBe("Buy\nCosts 240k | Costs 90k\nBuild");
  });

  test("text under a see-through shape is read", async () => {
    const tint = '<a:srgbClr val="FF0000"><a:alpha val="30000"/></a:srgbClr>';
    const [text] = await edited("files/options.pptx", [SLIDE, '<a:srgbClr val="FF0000"/>', tint]);
    expect(text).toContain("covered");
  });
});

describe("pages", () => {
  test.each([
    "<style>main > .a:not(.b){display:none}</style><main><p class=a>x</main>",
    "<style>#a{display:none}.b{display:block}</style><p id=a class=b>x",
    "<style>p{display:none!important}</style><p style='display:block'>x",
    "<style>@media screen and (min-width:600px){.md\\:no{display:none}}</style><p class=md:no>x",
    "<style>]{;} p:focus{color:red} p{ DISPLAY : NONE }</style><p>x",
    "<p style='opacity:0'>x",
    "<p style='font-size:0'>x",
    "<p style='color:#FFF'>x",
    "<div style='background:black'><p>x</div>",
    "<font color=white>x</font>",
    "<p style='position:absolute;left:-9999px'>x",
    "<p style='position:absolute;clip:rect(0, 0, 0, 0)'>x",
    "<p style='max-height:0;overflow:hidden'>x",
    "<dialog>x</dialog>",
    "<table><tbody hidden><tr><td>x</table>",
  ])("hides %s", async (html) => {
    expect(await seen(readHtml(`<div>Seen</div>${html}`))).toEqual(["Seen", HIDDEN]);
  });

  test.each([
    [
      "<style>@media print{p{display:none}}@media (max-width:600px){p{display:none}}</style><p>x",
      "x",
    ],
    ["<style>.a{display:none}.a.b{display:block}</style><p class='a b'>x", "x"],
    ["<div style='visibility:hidden'><p style='visibility:visible'>x</div>", "x"],
    ["<div style='font-size:0'><p style='font-size:12px'>x</div>", "x"],
    ["<div style='background:#123'><p style='color:white'>x</div>", "x"],
    ["<div style='background:url(a.jpg)'><p style='color:white'>x</div>", "x"],
    ["<link rel=stylesheet href=a.css><p style='color:white'>x", "x"],
    ["<style>.was{text-decoration:line-through}</style><p class=was>4<b>9</b>", "~~49~~"],
    ["$250<span style='vertical-align:super'>1</span> CO<sub>2</sub>", "$250^1 CO_2"],
    ["<p style='display:flex'><span>49</span><span>29</span>", "49 29"],
    [
      "Seats <input value=20><input type=hidden value=x><input type=password value=x>",
      "Seats [20]",
    ],
    ["<select><option>Free<option selected>Team</select>", "[Team]"],
    ["<select><option>Free<option>Team</select>", "[Free]"],
    ["<span role=checkbox aria-checked=true></span>Tested", "☒ Tested"],
    [
      "<style>.y::before{content:'\\2713'}</style><table><tr><td>SSO<td class=y></table>",
      "SSO | ✓",
    ],
    [
      "<ol start=3><li>a<li value=7>b<li>c</ol><ol type=I reversed><li>d<li>e</ol>",
      "3. a\n7. b\n8. c\nII. d\nI. e",
    ],
    [
      "<table><tr><td rowspan=2>a<td colspan=2>5<tr><td>b<td>c</table>",
      "a | 5 | 5 (same cell)\na | b | c",
    ],
  ])("reads %s", async (html, text) => {
    expect(await seen(readHtml(html))).toEqual([text]);
  });

  test("a tick with no label keeps its cell, and is named as not read", async () => {
    const html = "<table><tr><td>SSO<td><svg><path/></svg><td><img src=/i/yes.png?v=2></table>";
    expect(await seen(readHtml(html))).toEqual([
      "SSO | [picture] | [picture named yes.png]",
      "the pictures in f",
    ]);
  });
});
