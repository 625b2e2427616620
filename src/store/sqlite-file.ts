import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { sqlitePath } from "../config/store-settings.ts";

// Reads a SQLite record without changing it: opening it as a store would migrate it.

export function sqliteFileIn(dataDir: string): string | null {
  const file = sqlitePath(dataDir);
  return existsSync(file) ? file : null;
}

/** Null if it has held nothing but the demo. */
export function latestCouncilIn(file: string): string | null {
  using database = new DatabaseSync(file, { readOnly: true });
  const row = database
    .prepare("select id from councils where replay = 0 order by seq desc limit 1")
    .get();
  return row ? String(row.id) : null;
}

/** A consistent copy in a folder of its own beside the file, which is removed on disposal. */
export function snapshotOf(file: string): Disposable & { dataDir: string } {
  const dataDir = mkdtempSync(`${file}.copy-`);
  const remove = (): void => rmSync(dataDir, { recursive: true, force: true });
  try {
    using database = new DatabaseSync(file, { readOnly: true });
    database.prepare("vacuum into ?").run(sqlitePath(dataDir));
  } catch (error) {
    remove();
    throw error;
  }
  return { dataDir, [Symbol.dispose]: remove };
}
