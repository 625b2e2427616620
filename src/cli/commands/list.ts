import { loadStoreSettings } from "../../config/store-settings.ts";
import { clip, oneLine } from "../../text/text.ts";
import { openDatabase } from "../../store/database.ts";
import { type Listing, CouncilQueries } from "../../store/council-queries.ts";
import { dateOf, timeOf } from "../../text/dates.ts";
import { JSON_VERSION } from "../../views/exports/json/version.ts";
import { print, printJson, remark } from "../output.ts";

export interface ListOptions {
  json?: true;
  limit: number;
}

export async function list({ json, limit }: ListOptions): Promise<void> {
  // The whole store would load the rules, which a listing does not need.
  const db = await openDatabase(loadStoreSettings(process.env, process.cwd()));
  const listings = await new CouncilQueries(db).latest(limit).finally(() => db.destroy());
  if (json) return printJson({ version: JSON_VERSION, councils: listings.map(listingJson) });
  if (listings.length === 0) remark('No council yet. Try "council demo" or "council ask".');
  for (const listing of listings) print(listingLine(listing));
}

function listingJson(listing: Listing): object {
  const { id, status, convenedAt, question, flow, channel, decided, revisitOn } = listing;
  return {
    id,
    status,
    convenedAt: timeOf(convenedAt),
    question,
    flow,
    channel,
    decided: decided === 1,
    revisitOn,
  };
}

function listingLine({ id, convenedAt, status, question, decided, revisitOn }: Listing): string {
  const due = revisitOn && revisitOn <= dateOf(Date.now()) ? "  (revisit due)" : "";
  return `${id}  ${dateOf(convenedAt)}  ${(decided ? "decided" : status).padEnd(9)}  ${clip(oneLine(question), 80)}${due}`;
}
