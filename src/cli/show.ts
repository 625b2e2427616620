import { render, renderChapters } from "../../adapters/terminal/render.ts";
import { hasEnded } from "../council/steps.ts";
import { cardView } from "../views/card.ts";
import { chaptersOf } from "../views/full-record.ts";
import { councilJson } from "../views/json.ts";
import { statusView } from "../views/status.ts";
import { print, printJson, withStore } from "./setup.ts";

export interface ShowOptions {
  json?: true;
}

export function show(id: string, options: ShowOptions): Promise<void> {
  return withStore(async ({ councils }) => {
    const record = await councils.load(id);
    if (options.json) return printJson(councilJson(record));
    print(
      render(
        hasEnded(record) && !record.stop ? cardView(record) : statusView(record),
        process.stdout,
      ),
    );
    print(renderChapters(chaptersOf(record), process.stdout));
  });
}
