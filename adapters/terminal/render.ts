import { stripVTControlCharacters, styleText } from "node:util";
import type { Line, Section, View } from "../../src/views/view.ts";
import { plainLine } from "../views.ts";

const PREFIXES = { bullet: "• ", quote: "│ " };

/** Styled only where the stream is a terminal. */
export function render(view: Pick<View, "sections">, stream: NodeJS.WriteStream): string {
  const paragraph = ({ heading, lines, quiet }: Section): string =>
    [
      ...(heading ? [styleText("bold", inert(heading), { stream })] : []),
      ...lines.map(lineText).map((text) => (quiet ? styleText("dim", text, { stream }) : text)),
    ].join("\n");
  return view.sections.map(paragraph).join("\n\n");
}

export function renderChapters(
  chapters: Pick<View, "title" | "sections">[],
  stream: NodeJS.WriteStream,
): string {
  return chapters
    .filter(({ sections }) => sections.length > 0)
    .map((chapter) => `\n── ${inert(chapter.title)} ──\n\n${render(chapter, stream)}`)
    .join("\n");
}

/** An escape sequence in a model's words could repaint the screen or write to the clipboard. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, "");
}

function lineText(line: Line): string {
  const { style, url } = line;
  return `${style ? PREFIXES[style] : ""}${inert(plainLine(line))}${url ? ` (${url})` : ""}`;
}
