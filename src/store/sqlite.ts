import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { type Dialect, SqliteDialect, type SqliteStatement } from "kysely";
import { LRUCache } from "lru-cache";
import { errorMessage } from "../lib/errors.ts";
import { BUSY_TIMEOUT_MS } from "./disk.ts";

export function sqliteDialect(file: string): Dialect {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
  useWriteAheadLog(database);
  // NORMAL survives any crash of the process. What must also survive a power cut is written `durably`.
  // On macOS, only `fullfsync` makes a sync reach the disk.
  database.exec("pragma synchronous = normal; pragma fullfsync = on; pragma secure_delete = on");
  return dialectOver(database);
}

export function dialectOver(database: DatabaseSync): Dialect {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (sql) => prepare(database, sql),
  });
  return new SqliteDialect({
    database: {
      // A full disk ends the transaction by itself. A second rollback would fail, and hide that cause.
      prepare: (sql) =>
        statements.memo(sql === "rollback" && !database.isTransaction ? "select 1" : sql),
      close: () => database.close(),
    },
  });
}

/** When two processes switch a new file at once, SQLite refuses one without making it wait. */
function useWriteAheadLog(database: DatabaseSync): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return database.exec("pragma journal_mode = wal");
    } catch (error) {
      if (errorMessage(error) !== "database is locked" || Date.now() > deadline) throw error;
      // This does wait for the other's lock.
      database.exec("begin immediate; commit");
    }
  }
}

/** Kysely expects the statements of better-sqlite3. */
function prepare(database: DatabaseSync, sql: string): SqliteStatement {
  // Our transactions all write. One that began by reading would fail, not wait, on a busy file.
  const statement = database.prepare(sql === "begin" ? "begin immediate" : sql);
  return {
    reader: statement.columns().length > 0,
    all: (parameters: SQLInputValue[]) => statement.all(...parameters),
    run: (parameters: SQLInputValue[]) => statement.run(...parameters),
    iterate: (parameters: SQLInputValue[]) => statement.iterate(...parameters),
  };
}
