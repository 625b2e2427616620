import { plural } from "../../text/text.ts";
import { JSON_VERSION } from "../../exports/json-version.ts";
import { statsView } from "../../messages/stats.ts";
import { withStore } from "../with-store.ts";
import { printJson, printView } from "../output.ts";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import { statsForActor } from "../../service/actions/read.ts";

export interface StatsOptions {
  json?: true;
  days?: number;
}

const DAY_MS = 86_400_000;

export function statsCommand({ json, days }: StatsOptions): Promise<void> {
  return withStore(async (service) => {
    const found = await statsForActor(
      service,
      commandActor(),
      days ? Date.now() - days * DAY_MS : 0,
    );
    if (json) return printJson({ version: JSON_VERSION, ...found });
    printView(statsView(found, days ? `The last ${plural(days, "day")}` : "All councils"));
  });
}
