import { loadStoreSettings } from "../../config/store-settings.ts";
import { askingPart } from "../../debate/verdict/working-title.ts";
import { COMMAND } from "../../lib/package.ts";
import { clip } from "../../text/text.ts";
import { openDatabase } from "../../store/database.ts";
import { type Listing, CouncilQueries } from "../../store/council-queries.ts";
import { isoDate, isoTime } from "../../text/dates.ts";
import { JSON_VERSION } from "../../exports/json-version.ts";
import { print, printJson, remark } from "../output.ts";

export interface ListOptions {
  json?: true;
  limit: number;
}

type TitledListing = Listing & { title: string };

export async function listCommand({ json, limit }: ListOptions): Promise<void> {
  // The whole store would load the rules, which a listing does not need.
  const db = await openDatabase(loadStoreSettings(process.env, process.cwd()));
  const listings = await withTitles(
    await new CouncilQueries(db).latest(limit).finally(() => db.destroy()),
  );
  if (json) return printJson({ version: JSON_VERSION, councils: listings.map(listingJson) });
  if (listings.length === 0) remark(`No council yet. Try "${COMMAND} demo" or "${COMMAND} ask".`);
  for (const listing of listings) print(listingLine(listing));
}

/** Only a council whose question gives no title has its record read. */
async function withTitles(listings: Listing[]): Promise<TitledListing[]> {
  const titles = new Map(
    listings.map(({ id, question }) => [id, question && askingPart(question)]),
  );
  const untitled = [...titles.keys()].filter((id) => titles.get(id) === null);
  if (untitled.length > 0) {
    const { withStore } = await import("../with-store.ts");
    const { councilTitle } = await import("../../debate/verdict/title.ts");
    await withStore(async ({ store }) => {
      for (const id of untitled) titles.set(id, councilTitle(await store.councils.load(id)));
    });
  }
  return listings.map((listing) => ({ ...listing, title: titles.get(listing.id) ?? "" }));
}

function listingJson(listing: TitledListing): object {
  const { id, status, convenedAt, question, title, flow, channel, decided, revisitOn } = listing;
  return {
    id,
    status,
    convenedAt: isoTime(convenedAt),
    question,
    title,
    flow,
    channel,
    decided: decided === 1,
    revisitOn,
  };
}

function listingLine({ id, convenedAt, status, title, decided, revisitOn }: TitledListing): string {
  const due = revisitOn && revisitOn <= isoDate(Date.now()) ? "  (revisit due)" : "";
  return `${id}  ${isoDate(convenedAt)}  ${(decided ? "decided" : status).padEnd(9)}  ${clip(title, 80)}${due}`;
}
