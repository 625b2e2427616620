import { createLogUpdate } from "log-update";
import type { Section, View } from "../../src/view/view.ts";
import { renderForTerminal } from "./render.ts";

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
