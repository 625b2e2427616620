import { renderForTerminal } from "../../adapters/terminal/render.ts";
import type { View } from "../view/view.ts";

export function print(result: string): void {
  process.stdout.write(`${result}\n`);
}

export function printView(view: Pick<View, "sections">): void {
  print(renderForTerminal(view, process.stdout));
}

export function printJson(result: object): void {
  print(JSON.stringify(result));
}

/** For whatever is not the result. */
export function remark(text: string): void {
  process.stderr.write(`${text}\n`);
}
