import { join } from "node:path";
import { getDocumentProxy } from "unpdf";
import { packageRoot } from "../../../lib/package.ts";
import { oneLine } from "../../../text/text.ts";
import { NotRead } from "../../not-read.ts";
import { type Contents, type LeftOut, noteHidden } from "../contents.ts";
import { tickBox } from "../notation.ts";
import { type Box, drawPage, isInBox, type Pdf, placeBox } from "./drawing.ts";
import { layOut } from "./layout.ts";
import { joinGlyphs } from "./phrases.ts";
import { markStruck, visibleGlyphs } from "./visibility.ts";

interface Annotation {
  id: string;
  subtype: string;
  rect: number[];
  annotationFlags: number;
  hasAppearance: boolean;
  quadPoints?: Float32Array | null;
  contentsObj?: { str: string };
  file?: { filename: string };
  fieldType?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  /** The value as it is shown, such as `15%` for 0.15. */
  textContent?: string[];
  options?: { exportValue: string; displayValue: string }[];
  exportValue?: string;
  buttonValue?: string;
  checkBox?: boolean;
  radioButton?: boolean;
  comb?: boolean;
  password?: boolean;
}

/** A picture's header is never compressed, so it can be found without decoding any. */
const PICTURE = /\/Subtype\s*\/Image\b/;
/** The annotation flags Hidden and NoView. */
const HIDDEN_FLAGS = 2 | 32;
/** Annotations whose paint lies over the text without hiding it. */
const MARKUP = new Set(["Highlight", "Underline", "Squiggly", "StrikeOut", "Text", "Caret"]);

/** Chinese, Japanese and Korean fonts need these character maps, which the build copies. */
const CMAPS = import.meta.url.endsWith(".ts") ? "node_modules/pdfjs-cmaps/cmaps/" : "dist/cmaps/";

const OPTIONS = {
  cMapUrl: join(packageRoot, CMAPS),
  cMapPacked: true,
  // Decoding a scan's pictures would take most of the reader's time and memory.
  maxImageSize: 0,
  // Otherwise PDF.js works out the outline of every glyph.
  disableFontFace: false,
};

export async function readPdf(bytes: Uint8Array): Promise<Contents> {
  const hasPictures = PICTURE.test(Buffer.from(bytes).toString("latin1"));
  const pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS).catch((error: Error) => {
    throw error.name === "PasswordException" ? new NotRead("locked") : error;
  });
  const leftOut: LeftOut = new Map();
  for (const file of (await pdf.getAttachments())?.values() ?? []) nameAttachment(file, leftOut);
  const parts = Array.from({ length: pdf.numPages }, (_, index) => ({
    part: String(index + 1),
    read: () => pageText(pdf, index + 1, leftOut),
  }));
  return { kind: "page", parts, hasPictures, leftOut };
}

function nameAttachment({ filename }: { filename: string }, leftOut: LeftOut): void {
  leftOut.set(`attachment:${oneLine(filename).slice(0, 80)}`, "unsupported");
}

async function pageText(pdf: Pdf, number: number, leftOut: LeftOut): Promise<string> {
  const page = await pdf.getPage(number);
  const { transform } = page.getViewport({ scale: 1 });
  const annotations = (await page.getAnnotations()) as Annotation[];
  const omitted = annotations.filter((it) => MARKUP.has(it.subtype) || isField(it));
  const layers = await pdf.getOptionalContentConfig();
  const { glyphs, shapes } = await drawPage(page, layers, new Set(omitted.map((it) => it.id)));
  page.cleanup();

  const visible = visibleGlyphs(glyphs, shapes);
  const shown = annotations.filter((it) => !(it.annotationFlags & HIDDEN_FLAGS) && !it.password);
  const written = (all: { text: string }[]) => all.filter((it) => it.text.trim()).length;
  const isFieldHidden = annotations.some((it) => it.fieldValue?.length && !shown.includes(it));
  if (written(visible) < written(glyphs) || isFieldHidden) noteHidden(leftOut);

  markStruck(visible, shapes);
  const comments = [];
  for (const it of shown) {
    const boxes = markedBoxes(it, transform);
    const marked = visible.filter(({ centre }) => boxes.some((box) => isInBox(centre, box)));
    if (it.subtype === "StrikeOut") for (const glyph of marked) glyph.isStruck = true;
    if (it.file) nameAttachment(it.file, leftOut);
    if (!isComment(it)) continue;
    const quote = oneLine(layOut(joinGlyphs(marked, []), []));
    comments.push(`Comment${quote && ` on "${quote}"`}: ${it.contentsObj?.str}`);
  }
  const phrases = joinGlyphs(visible, shapes);
  const fields = shown.filter(isField).flatMap((it) => {
    const box = placeBox(it.rect, transform);
    const value = fieldText(it);
    const isLabelled = phrases.some(({ top, bottom }) => top < box.bottom && bottom > box.top);
    const text = isLabelled ? value : `${it.alternativeText || it.fieldName}: ${value}`;
    return value ? { ...box, text, angle: 0 } : [];
  });
  return [layOut(phrases, fields), ...comments].join("\n");
}

/** A signature has no value, and is read from its appearance. */
function isField({ fieldType }: Annotation): boolean {
  return Boolean(fieldType) && fieldType !== "Sig";
}

function isComment({ subtype, hasAppearance, contentsObj }: Annotation): boolean {
  if (subtype === "FreeText" && hasAppearance) return false;
  return !["Link", "Popup", "Widget"].includes(subtype) && Boolean(contentsObj?.str);
}

function fieldText(field: Annotation): string {
  const { fieldValue, options, textContent } = field;
  if (field.checkBox || field.radioButton) {
    return tickBox(fieldValue !== "Off" && fieldValue === (field.exportValue ?? field.buttonValue));
  }
  if (field.fieldType === "Btn") return "";
  const values = [fieldValue ?? []]
    .flat()
    .map((value) => options?.find((it) => it.exportValue === value)?.displayValue ?? value);
  return oneLine((!options && !field.comb && textContent?.join(" ")) || values.join(", "));
}

/** The text that an annotation marks, as a box for each line. */
function markedBoxes({ subtype, quadPoints, rect }: Annotation, transform: number[]): Box[] {
  if (!quadPoints) return subtype === "StrikeOut" ? [placeBox(rect, transform)] : [];
  return Array.from({ length: quadPoints.length / 8 }, (_, line) => {
    const corners = [0, 1, 6, 7].map((at) => quadPoints[8 * line + at] ?? 0);
    return placeBox(corners, transform);
  });
}
