import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { Kysely } from "kysely";
import { sqlitePath } from "../config/store-settings.ts";
import { UsageError } from "../lib/errors.ts";
import { BUSY_TIMEOUT_MS } from "./disk.ts";
import { diagnoseDatabase } from "./failures.ts";
import { isMigrated, migrateWithin } from "./migrations.ts";
import { dialectOver } from "./sqlite.ts";
import type { Database } from "./tables.ts";

// Reads a SQLite record without changing it: opening it as a store would migrate it.

export function sqliteFileIn(dataDir: string): string | null {
  const file = sqlitePath(dataDir);
  return existsSync(file) ? file : null;
}

/** Null if the file has held nothing but the demo. */
export function latestCouncilIn(file: string): string | null {
  using database = new DatabaseSync(file, { readOnly: true });
  const row = database
    .prepare("select id from councils where replay = 0 order by seq desc limit 1")
    .get();
  return row ? String(row.id) : null;
}

/**
 * The record as it stands now, in this version's schema, until it is destroyed. An older one is
 * migrated in a transaction that never commits, so no kill can change the file or leave a copy.
 */
export async function openSnapshot(file: string): Promise<Database> {
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
  const db: Database = new Kysely({ dialect: dialectOver(database) });
  try {
    const isCurrent = await isMigrated(db);
    database.exec(isCurrent ? "begin deferred" : "begin immediate");
    if (!isCurrent) await migrateWithin(db, "sqlite");
    return db;
  } catch (error) {
    await db.destroy();
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      `Cannot open the record at ${file}: ${diagnoseDatabase("sqlite", error)}`,
      {
        cause: error,
      },
    );
  }
}
