import { getDocumentProxy } from "unpdf";
import { NotRead } from "../not-read.ts";
import type { Contents } from "./contents.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Annotation {
  fieldName?: string;
  fieldValue?: string | string[] | null;
  subtype: string;
  contentsObj?: { str: string };
}

/** A picture's header is never compressed, so it can be found without decoding any. */
const PICTURE = /\/Subtype\s*\/Image\b/;

export async function readPdf(bytes: Uint8Array): Promise<Contents> {
  const hasPictures = PICTURE.test(Buffer.from(bytes).toString("latin1"));
  const pdf = await getDocumentProxy(new Uint8Array(bytes)).catch((error: Error) => {
    throw error.name === "PasswordException" ? new NotRead("locked") : error;
  });
  const parts = Array.from({ length: pdf.numPages }, (_, index) => ({
    part: String(index + 1),
    read: () => pageText(pdf, index + 1),
  }));
  return { kind: "page", parts, hasPictures };
}

async function pageText(pdf: Pdf, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const annotations = (await page.getAnnotations()) as Annotation[];
  page.cleanup();
  const text = items.map((it) => ("str" in it ? it.str + (it.hasEOL ? "\n" : "") : "")).join("");
  return [text, ...annotations.flatMap(annotationLines)].join("\n");
}

/** What people filled in or noted is not part of the page's own text. */
function annotationLines({ subtype, fieldName, fieldValue, contentsObj }: Annotation): string[] {
  if (fieldValue?.length) return [`${fieldName}: ${String(fieldValue)}`];
  const isComment = subtype !== "Link" && subtype !== "Popup";
  return isComment && contentsObj?.str ? [`Comment: ${contentsObj.str}`] : [];
}
