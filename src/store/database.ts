import { Kysely } from "kysely";
import { postgresHost, sqlitePath, type StoreSettings } from "../config/store-settings.ts";
import { UsageError } from "../lib/errors.ts";
import { diagnoseDatabase } from "./failures.ts";
import { migrate } from "./migrations.ts";
import type { Database, Engine } from "./tables.ts";

export function databaseEngine({ databaseUrl }: StoreSettings): Engine {
  return databaseUrl ? "postgres" : "sqlite";
}

/** Follows "the record" in a message, and holds no password. */
export function whereIs({ databaseUrl, dataDir }: StoreSettings): string {
  return databaseUrl
    ? `in PostgreSQL at ${postgresHost(databaseUrl)}`
    : `at ${sqlitePath(dataDir)}`;
}

/** Connected, and migrated to this version's schema. `onError` is told of each query that fails. */
export async function openDatabase(
  settings: StoreSettings,
  onError?: (error: unknown) => void,
): Promise<Database> {
  const { databaseUrl, dataDir } = settings;
  let db: Database | undefined;
  try {
    const dialect = databaseUrl
      ? (await import("./postgres.ts")).postgresDialect(databaseUrl)
      : (await import("./sqlite.ts")).sqliteDialect(sqlitePath(dataDir));
    db = new Kysely({
      dialect,
      log: (event) => {
        if (event.level === "error") onError?.(event.error);
      },
    });
    await migrate(db, databaseEngine(settings));
    return db;
  } catch (error) {
    await db?.destroy();
    if (error instanceof UsageError) throw error;
    const message = `Cannot open the record ${whereIs(settings)}: ${diagnoseDatabase(databaseEngine(settings), error)}`;
    throw new UsageError(message, { cause: error });
  }
}
