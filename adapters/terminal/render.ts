import { styleText } from "node:util";
import type { Section, View } from "../../src/view/view.ts";
import { inert, plainSections, type Screen } from "../plain-text.ts";
import { createLogUpdate } from "log-update";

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

export interface Progress {
  show(view: View): void;
  done(): void;
}

/** Repaints the status on a terminal. In a pipe, it prints the lines that changed. */
export function createProgress(stream: NodeJS.WriteStream): Progress {
  if (stream.isTTY) {
    const paint = createLogUpdate(stream, { showCursor: true });
    return {
      show: (view) => paint(`${renderForTerminal(view, stream)}\n`),
      done: () => paint.done(),
    };
  }
  const sectionLines = (sections: Section[]): string[] =>
    renderForTerminal({ sections }, stream).split("\n");
  let shown: string[] = [];
  const isNew = (line: string): boolean => line !== "" && !shown.includes(line);
  return {
    show({ sections }) {
      // A new heading is no news without a new line under it.
      const changed = sections.filter((it) =>
        sectionLines([{ ...it, heading: undefined }]).some(isNew),
      );
      for (const line of sectionLines(changed).filter(isNew)) stream.write(`${line}\n`);
      shown = sectionLines(sections);
    },
    done() {
      shown = [];
    },
  };
}
