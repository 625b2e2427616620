import { createRequire } from "node:module";
import type * as PriceTable from "@pydantic/genai-prices";
import type { WebSettings } from "../config/research.ts";
import { LookUpFailed, SearchKeyFailed } from "./failure.ts";
import { readResults, type WebPage } from "./web/pages.ts";
import { describeTrouble } from "./web/trouble.ts";
import { MOST_OUTPUT_TOKENS, SEARCH_APIS, type SearchUsage } from "./web/services.ts";

/** No vendor lets a request cap the results that its model reads. One search is well under this. */
const MOST_INPUT_TOKENS = 50_000;
/** Dollars a million tokens, for a model with no listed price. High, so that the ceiling holds. */
const UNLISTED_PRICE = { input: 15, output: 75 };

/** One search, and the text of its first results. Rejects with `LookUpFailed`, also on an abort. */
export async function searchWeb(
  settings: WebSettings,
  query: string,
  signal: AbortSignal,
): Promise<{ pages: WebPage[]; costUsd: number }> {
  // undici is slow to load, and most commands search for nothing.
  const { sendSearch } = await import("./web/send.ts");
  const service = SEARCH_APIS[settings.type];
  const request = service.request(query, settings.apiKey, settings.model ?? service.model);
  const reply = await sendSearch(settings, request, signal);
  if ("trouble" in reply) {
    const costUsd = reply.mayBeBilled ? worstSearchUsd(settings) : 0;
    const isKey = ["no-key", "bad-key", "no-credit"].includes(reply.trouble);
    const cause = describeTrouble(reply.trouble, service.name);
    throw isKey ? new SearchKeyFailed(cause, costUsd) : new LookUpFailed(cause, costUsd);
  }
  const costUsd = searchUsd(settings, reply.usage);
  if (typeof reply.results === "string") {
    throw new LookUpFailed(describeTrouble(reply.results, service.name), costUsd);
  }
  const pages = await readResults(reply.results, settings, signal);
  if (typeof pages === "string") {
    throw new LookUpFailed(describeTrouble(pages, service.name), costUsd);
  }
  return { pages, costUsd };
}

export function worstSearchUsd(settings: WebSettings): number {
  return searchUsd(settings, { searches: 1, input: MOST_INPUT_TOKENS, output: MOST_OUTPUT_TOKENS });
}

function searchUsd(settings: WebSettings, { searches, input, output }: SearchUsage): number {
  const { feeUsd, model } = SEARCH_APIS[settings.type];
  if (!model) return searches * feeUsd;
  // The table is slow to load, and only a model's search needs it.
  const table = createRequire(import.meta.url)("@pydantic/genai-prices") as typeof PriceTable;
  const listed = table.calcPrice(
    { input_tokens: input, output_tokens: output },
    settings.model ?? model,
    { providerId: settings.type },
  );
  const unlistedUsd = (input * UNLISTED_PRICE.input + output * UNLISTED_PRICE.output) / 1_000_000;
  return searches * feeUsd + (listed?.total_price ?? unlistedUsd);
}
