import { styleText } from "node:util";
import type { View } from "../../src/view/view.ts";
import { inert, plainSections, type Screen } from "../plain-text.ts";

export { inert };

/** Styled and wrapped only where the stream is a terminal. */
export function renderForTerminal(
  view: Pick<View, "sections">,
  stream: NodeJS.WriteStream,
): string {
  const paint: Screen["paint"] = (style, text) => styleText(style, text, { stream });
  const hasStyles = paint("bold", "") !== "";
  return plainSections(view.sections, {
    paint: hasStyles ? paint : undefined,
    columns: stream.isTTY ? stream.columns : undefined,
  });
}

export function renderChapters(
  chapters: Pick<View, "title" | "sections">[],
  stream: NodeJS.WriteStream,
): string {
  return chapters
    .filter(({ sections }) => sections.length > 0)
    .map((chapter) => `\n── ${inert(chapter.title)} ──\n\n${renderForTerminal(chapter, stream)}`)
    .join("\n");
}
