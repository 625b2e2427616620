import { join } from "node:path";
import { Kysely } from "kysely";
import type { StoreSettings } from "../config/store-settings.ts";
import { messageOf, UsageError } from "../lib/errors.ts";
import { migrate } from "./migrations.ts";
import type { Database, Engine } from "./tables.ts";

export function engineOf({ databaseUrl }: StoreSettings): Engine {
  return databaseUrl ? "postgres" : "sqlite";
}

/** Connected, and migrated to this version's schema. */
export async function openDatabase(settings: StoreSettings): Promise<Database> {
  const { databaseUrl, dataDir } = settings;
  const file = join(dataDir, "council.db");
  let db: Database | undefined;
  try {
    const dialect = databaseUrl
      ? (await import("./postgres.ts")).postgresDialect(databaseUrl)
      : (await import("./sqlite.ts")).sqliteDialect(file);
    db = new Kysely({ dialect });
    await migrate(db, engineOf(settings));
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
