import { searchCouncils } from "../../service/actions/search.ts";
import { searchResultJson } from "../../exports/json.ts";
import { JSON_VERSION } from "../../exports/json-version.ts";
import { searchView, STILL_INDEXING } from "../../messages/search.ts";
import type { ListOptions } from "./list.ts";
import { withStore } from "../with-store.ts";
import { printJson, printView, remark } from "../output.ts";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import { inWords } from "../../words/words.ts";

export function searchCommand(text: string, { json, limit }: ListOptions): Promise<void> {
  return withStore(async (service) => {
    const { records, isPartial } = await searchCouncils(service, commandActor(), text, { limit });
    if (isPartial) remark(inWords(STILL_INDEXING));
    if (json) printJson({ version: JSON_VERSION, results: records.map(searchResultJson) });
    else printView(searchView(records, () => true));
  });
}
