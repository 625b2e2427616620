import { createLogUpdate } from "log-update";
import type { View } from "../../src/views/view.ts";
import { render } from "./render.ts";

export interface Progress {
  show(view: View): void;
  done(): void;
}

/** Repaints the status on a terminal. In a pipe, it prints the lines that changed. */
export function createProgress(stream: NodeJS.WriteStream): Progress {
  if (stream.isTTY) {
    const paint = createLogUpdate(stream, { showCursor: true });
    return { show: (view) => paint(`${render(view, stream)}\n`), done: () => paint.done() };
  }
  let shown: string[] = [];
  return {
    show(view) {
      const lines = render(view, stream).split("\n");
      for (const line of lines) if (line && !shown.includes(line)) stream.write(`${line}\n`);
      shown = lines;
    },
    done() {
      shown = [];
    },
  };
}
