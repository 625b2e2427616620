import { existsSync } from "node:fs";
import { sqlitePath, type StoreSettings } from "../config/store-settings.ts";
import { COMMAND } from "../lib/package.ts";
import type { Store } from "./store.ts";

/** What to say when PostgreSQL is in use beside a SQLite file whose councils it lacks. */
export async function leftBehindWarning(
  { databaseUrl, dataDir }: StoreSettings,
  store: Store,
): Promise<string | null> {
  if (!databaseUrl) return null;
  const { latestCouncilIn, sqliteFileIn } = await import("./sqlite-file.ts");
  const file = sqliteFileIn(dataDir);
  // A file that cannot be read has nothing to copy.
  const id = file && (await Promise.try(latestCouncilIn, file).catch(() => null));
  if (!id || (await store.councils.find(id))) return null;
  return `${file} holds councils that PostgreSQL does not, so their buttons and history are missing. Stop the bot and run ${COMMAND} migrate.`;
}

/** What to say after forgetting a council in PostgreSQL, while the SQLite file is still there. */
export function leftInSqliteWarning({ databaseUrl, dataDir }: StoreSettings): string | null {
  const file = sqlitePath(dataDir);
  if (!databaseUrl || !existsSync(file)) return null;
  return `If it was copied from ${file}, that file still holds it. Delete the file once you no longer need it.`;
}
