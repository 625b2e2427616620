import { sql } from "kysely";
import type { Database, Engine } from "./tables.ts";

// When a write reaches the disk, and when deleted text leaves it. PostgreSQL sees to both itself.

/** How long to wait for another process, such as `council ask` beside a running bot. */
export const BUSY_TIMEOUT_MS = 10_000;
/** The whole process stands still while it waits, and a backup may read for minutes. */
const PURGE_TIMEOUT_MS = 1_000;

/** Writes so that no power cut undoes this write or an earlier one. Use it for what a person is told has been recorded. */
export function durably<T>(
  db: Database,
  engine: Engine,
  write: (db: Database) => Promise<T>,
): Promise<T> {
  return engine === "sqlite" ? withPragma(db, "synchronous", ["full", "normal"], write) : write(db);
}

/** Empties SQLite's write-ahead log. False if another reader still needs the old pages. */
export async function purge(db: Database, engine: Engine): Promise<boolean> {
  if (engine !== "sqlite") return true;
  const { rows } = await withPragma(db, "busy_timeout", [PURGE_TIMEOUT_MS, BUSY_TIMEOUT_MS], (it) =>
    sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(it),
  );
  return rows[0]?.busy === 0;
}

function withPragma<T>(
  db: Database,
  name: string,
  [during, after]: [string, string] | [number, number],
  work: (db: Database) => Promise<T>,
): Promise<T> {
  return db.connection().execute(async (connection) => {
    await sql.raw(`pragma ${name} = ${during}`).execute(connection);
    try {
      return await work(connection);
    } finally {
      await sql.raw(`pragma ${name} = ${after}`).execute(connection);
    }
  });
}
