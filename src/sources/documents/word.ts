import { zipSync } from "fflate";
import mammoth from "mammoth";
import { type Archive, findAll, related, runsOf } from "./archive.ts";
import { type Contents, wholeFile } from "./contents.ts";
import { htmlText } from "./html.ts";

/** By way of HTML, since Mammoth's plain text loses the rows of tables. */
export async function readWord(archive: Archive, main: string): Promise<Contents> {
  const { value } = await mammoth.convertToHtml(
    // Packed again, so that Mammoth sees only entries whose size was checked.
    { buffer: Buffer.from(zipSync(archive.entries, { level: 0 })) },
    {
      styleMap: ["comment-reference => sup"],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const margins = related(archive, main, /^(header|footer)$/)
    .flatMap((it) => findAll(it, "p").map(runsOf))
    .filter((line) => line.trim())
    .map((line) => `Header or footer: ${line}`);
  return wholeFile([htmlText(value), ...new Set(margins)].join("\n"), archive.hasPictures);
}
