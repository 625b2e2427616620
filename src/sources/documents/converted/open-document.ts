// An .odt file. Before it is converted, hidden text is taken out and raised text gets its mark.
import { type Element, isTag, isText, type ParentNode, Text } from "domhandler";
import { strToU8, zipSync } from "fflate";
import { DomUtils } from "htmlparser2";
import { NotRead } from "../../not-read.ts";
import { type Contents, type LeftOut, noteHidden, withheld } from "../contents.ts";
import { LOWERED, RAISED } from "../notation.ts";
import { type Archive, parseEntry } from "../office/archive.ts";
import { findAll, localName } from "../office/xml.ts";
import { convert, convertedText } from "./converter.ts";
import { phrase } from "../../../words/words.ts";

type Properties = Record<string, string | undefined>;

const WHITE = /^#ffffff$/i;

export function readOpenDocument(archive: Archive): Contents {
  if (findAll(parseEntry(archive, "META-INF/manifest.xml"), "encryption-data").length > 0) {
    throw new NotRead("locked");
  }
  const content = parseEntry(archive, "content.xml");
  const [body] = findAll(content, "body").flatMap((it) => it.children.filter(isTag));
  if (!body) throw new NotRead("broken");
  if (localName(body) !== "text") {
    throw new NotRead(
      "unsupported",
      phrase("an OpenDocument format: save it as .xlsx, .pptx or PDF"),
    );
  }
  const shared = archive.entries["styles.xml"] ? parseEntry(archive, "styles.xml") : content;
  const leftOut: LeftOut = new Map();
  const margins = findAll(shared, "master-styles");
  if (DomUtils.textContent(margins).trim()) leftOut.set("headers and footers", "unsupported");
  if (findAll(body, "object", "object-ole", "control").length > 0)
    leftOut.set("embedded objects", "unsupported");
  if (findAll(body, "image").length > 0) leftOut.set("the pictures", "unsupported");
  keepShown(body, {}, readStyles([shared, content]), leftOut);

  const xml = DomUtils.getOuterHTML(content.children.filter(isTag), { xmlMode: true });
  const bytes = zipSync({ ...archive.entries, "content.xml": strToU8(xml) }, { level: 0 });
  return convertedText(convert(bytes, "odt"), leftOut);
}

/** Gives the properties of the style that an element names, with those that the style inherits. */
function readStyles(files: ParentNode[]): (element: Element) => Properties {
  const styles = files.flatMap((it) => findAll(it, "style"));
  const byName = new Map(styles.map((it) => [it.attribs["style:name"], it]));
  const resolve = (name: string | undefined): Properties => {
    const style = name && byName.get(name);
    if (!style) return {};
    const own = style.children.filter(isTag).map(({ attribs }) => attribs);
    return Object.assign(resolve(style.attribs["style:parent-style-name"]), ...own) as Properties;
  };
  return ({ attribs: it }) =>
    resolve(it["text:style-name"] ?? it["table:style-name"] ?? it["draw:style-name"]);
}

function keepShown(
  element: Element,
  inherited: Properties,
  styleFor: (element: Element) => Properties,
  leftOut: LeftOut,
): void {
  const own = styleFor(element);
  const fill = own["draw:fill"] === "none" ? undefined : own["draw:fill-color"];
  const background = [own["fo:background-color"], fill].find((it) => it?.startsWith("#"));
  const style = { ...inherited, ...own, background: background ?? inherited.background };
  // Whether such a field hides anything depends on a formula, which is not worked out here.
  const isRemoved =
    element.attribs["text:display"] === "none" ||
    localName(element) === "hidden-text" ||
    (localName(element) === "p" && findAll(element, "hidden-paragraph").length > 0);
  if (isRemoved) noteHidden(leftOut);
  if (isRemoved || localName(element) === "tracked-changes") return DomUtils.removeElement(element);
  if (localName(element) === "annotation") {
    const words = findAll(element, "p").map((it) => DomUtils.textContent(it));
    return DomUtils.replaceElement(element, new Text(` [Comment: ${words.join(" ")}]`));
  }
  for (const child of element.children.slice()) {
    if (isTag(child)) keepShown(child, style, styleFor, leftOut);
    else if (isText(child) && child.data.trim()) child.data = shownText(child.data, style, leftOut);
  }
}

function shownText(text: string, style: Properties, leftOut: LeftOut): string {
  const isInvisible =
    WHITE.test(style["fo:color"] ?? "") && WHITE.test(style.background ?? "#ffffff");
  if (isInvisible || style["text:display"] === "none") return withheld(text, leftOut);
  const position = style["style:text-position"] ?? "";
  if (/^(super|[1-9])/.test(position)) return RAISED + text;
  return /^(sub|-)/.test(position) ? LOWERED + text : text;
}
