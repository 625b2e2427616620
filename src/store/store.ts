import { join } from "node:path";
import { Kysely, sql } from "kysely";
import type { StoreSettings } from "../config/store-settings.ts";
import type { Place } from "../council/place.ts";
import type { Stats } from "../council/stats.ts";
import { messageOf, UsageError } from "../errors.ts";
import { Charges } from "./charges.ts";
import { Councils } from "./councils.ts";
import { Inbox } from "./inbox.ts";
import { Leases } from "./leases.ts";
import { migrate } from "./migrations.ts";
import { Notes } from "./notes.ts";
import { Offers } from "./offers.ts";
import { Register } from "./register.ts";
import { SearchIndex } from "./search.ts";
import { readStats } from "./statistics.ts";
import type { Database, Engine } from "./tables.ts";

export interface Store {
  councils: Councils;
  register: Register;
  leases: Leases;
  inbox: Inbox;
  offers: Offers;
  notes: Notes;
  charges: Charges;
  search: SearchIndex;
  stats(place: Place | null, since: number): Promise<Stats>;
  ping(): Promise<void>;
  /** Drops what the database still holds of deleted text, where that can be done at once. */
  purge(): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(settings: StoreSettings): Promise<Store> {
  const engine = settings.databaseUrl ? "postgres" : "sqlite";
  const db = await connect(settings, engine);
  const search = new SearchIndex(db, engine);
  return {
    councils: new Councils(db, search),
    register: new Register(db),
    leases: new Leases(db),
    inbox: new Inbox(db),
    offers: new Offers(db),
    notes: new Notes(db),
    charges: new Charges(db, engine),
    search,
    stats: (place, since) => readStats(db, place, since),
    async ping() {
      await sql`select 1`.execute(db);
    },
    async purge() {
      if (engine === "sqlite") await sql`pragma wal_checkpoint(truncate)`.execute(db);
    },
    close: () => db.destroy(),
  };
}

async function connect({ databaseUrl, dataDir }: StoreSettings, engine: Engine): Promise<Database> {
  const file = join(dataDir, "council.db");
  let db: Database | undefined;
  try {
    const dialect = databaseUrl
      ? (await import("./postgres.ts")).postgresDialect(databaseUrl)
      : (await import("./sqlite.ts")).sqliteDialect(file);
    db = new Kysely({ dialect });
    await migrate(db, engine);
    return db;
  } catch (error) {
    await db?.destroy();
    if (error instanceof UsageError) throw error;
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    const message = databaseUrl
      ? `Cannot open the record in PostgreSQL at ${new URL(databaseUrl).host}: ${cause}. Start the server or correct DATABASE_URL; without it, Council uses SQLite.`
      : `Cannot open the record at ${file}: ${cause}. Set COUNCIL_DATA_DIR to a folder that you can write to.`;
    throw new UsageError(message, { cause: error });
  }
}
