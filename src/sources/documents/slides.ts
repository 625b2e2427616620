import { isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import {
  type Archive,
  findAll,
  related,
  relationsOf,
  runsOf,
  tagOf,
  targetOf,
  xmlOf,
} from "./archive.ts";
import type { Contents } from "./contents.ts";
import { tableText } from "./table.ts";

export function readSlides(archive: Archive, main: string): Contents {
  const relations = relationsOf(archive, main);
  // The list's order, not the entries' names, is the order of the show. Sections repeat the list.
  const [list] = findAll(xmlOf(archive, main), "sldIdLst");
  const parts = (list ? findAll(list, "sldId") : []).map((slide, index) => ({
    part: String(index + 1),
    read: () => slideText(archive, targetOf(slide, relations)),
  }));
  return { kind: "slide", parts, hasPictures: archive.hasPictures };
}

function slideText(archive: Archive, path: string): string {
  const slide = xmlOf(archive, path);
  const isHidden = /^(0|false)$/.test(findAll(slide, "sld")[0]?.attribs.show ?? "");
  const notes = related(archive, path, /^notesSlide$/)
    .flatMap(linesOf)
    .join("\n");
  const comments = related(archive, path, /^comments$/).flatMap((it) => [
    ...findAll(it, "text").map((text) => DomUtils.textContent(text)),
    ...linesOf(it),
  ]);
  return [
    ...(isHidden ? ["(A hidden slide)"] : []),
    ...linesOf(slide),
    ...(notes ? [`Notes: ${notes}`] : []),
    ...comments.map((it) => `Comment: ${it}`),
  ].join("\n");
}

function linesOf(parent: ParentNode): string[] {
  return parent.children
    .filter(isTag)
    .flatMap((element) => {
      const tag = tagOf(element);
      if (tag === "p") return runsOf(element);
      if (tag === "tbl") return tableText(findAll(element, "tr").map(cellsOf));
      const isNumber = tag === "sp" && findAll(element, "ph")[0]?.attribs.type === "sldNum";
      return isNumber ? [] : linesOf(element);
    })
    .filter((line) => line.trim());
}

function cellsOf(row: ParentNode): string[] {
  return findAll(row, "tc").map((cell) => linesOf(cell).join(" "));
}
