import { NotRead } from "../../not-read.ts";
import type { Contents } from "../contents.ts";
import { readRelations, unpack } from "./archive.ts";

export async function readOffice(bytes: Uint8Array, characters: number): Promise<Contents> {
  const archive = unpack(bytes);
  const main = readRelations(archive, "").find(({ type }) => type === "officeDocument")?.path ?? "";
  if (/^word\/.*\.xml$/.test(main))
    return (await import("../word/word.ts")).readWord(archive, main);
  if (/^ppt\/.*\.xml$/.test(main))
    return (await import("../slides/slides.ts")).readSlides(archive, main);
  if (/^xl\/.*\.xml$/.test(main)) {
    return (await import("../workbook/workbook.ts")).readWorkbook(archive, main, characters);
  }
  if (archive.entries["META-INF/manifest.xml"]) {
    return (await import("../converted/open-document.ts")).readOpenDocument(archive);
  }
  throw new NotRead("unsupported");
}
