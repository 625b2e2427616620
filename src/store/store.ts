import type { StoreSettings } from "../config/store-settings.ts";
import type { Place } from "../engine/record/place.ts";
import type { Stats } from "../debate/verdict/counts.ts";
import { Alerts } from "./alerts.ts";
import { Charges } from "./charges.ts";
import { clockWarning } from "./clock.ts";
import { CouncilQueries } from "./council-queries.ts";
import { Councils } from "./councils.ts";
import { Cursors } from "./cursors.ts";
import { databaseEngine, openDatabase } from "./database.ts";
import { purge } from "./disk.ts";
import { Health } from "./health.ts";
import { Images } from "./images.ts";
import { Inbox } from "./inbox.ts";
import { Leases } from "./leases.ts";
import { Notes } from "./notes.ts";
import { Offers } from "./offers.ts";
import { Reindexer } from "./reindexer.ts";
import { SearchIndex } from "./search.ts";
import { readStats, TrackRecords } from "./statistics.ts";

export interface Store {
  councils: Councils;
  queries: CouncilQueries;
  leases: Leases;
  inbox: Inbox;
  cursors: Cursors;
  offers: Offers;
  notes: Notes;
  images: Images;
  charges: Charges;
  alerts: Alerts;
  search: SearchIndex;
  reindexer: Reindexer;
  trackRecords: TrackRecords;
  stats(place: Place | null, since: number): Promise<Stats>;
  /** Makes a write. Rejects, naming the cause and the fix, while writes fail. */
  ping(): Promise<void>;
  /** Rejects if SQLite's file is corrupt. It reads the whole file. */
  checkFile(): Promise<void>;
  clockWarning(): Promise<string | null>;
  /** Clears deleted text from SQLite's files. False if another reader keeps it there. */
  purge(): Promise<boolean>;
  close(): Promise<void>;
}

export async function openStore(settings: StoreSettings): Promise<Store> {
  const engine = databaseEngine(settings);
  const health = new Health(settings);
  const db = await openDatabase(settings, (error) => health.note(error));
  const search = new SearchIndex(db, engine);
  const councils = new Councils(db, engine, search);
  return {
    councils,
    queries: new CouncilQueries(db),
    leases: new Leases(db, engine),
    inbox: new Inbox(db, engine),
    cursors: new Cursors(db),
    offers: new Offers(db),
    notes: new Notes(db, engine),
    images: new Images(db),
    alerts: new Alerts(db),
    charges: new Charges(db, engine),
    search,
    reindexer: new Reindexer(db, councils, search),
    trackRecords: new TrackRecords(db),
    stats: (place, since) => readStats(db, place, since),
    ping: () => health.checkWrites(db),
    checkFile: () => health.checkFile(db),
    clockWarning: () => clockWarning(db, engine),
    purge: () => purge(db, engine),
    close: () => db.destroy(),
  };
}
