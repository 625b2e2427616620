import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { StoreSettings } from "../config/store-settings.ts";
import { databaseEngine, whereIs } from "./database.ts";
import { diagnoseDatabase, isStorageFault } from "./failures.ts";
import type { Database } from "./tables.ts";

/** Longer than the pause between two tries of work that failed, so a lasting fault never shows as mended. */
const FAULT_COUNTS_MS = 5_000;

/** Whether the record can be written. Each check rejects with the cause and the fix. */
export class Health {
  readonly #settings: StoreSettings;
  #fault: { error: unknown; at: number } | undefined;

  constructor(settings: StoreSettings) {
    this.#settings = settings;
  }

  /** To be told of every query that fails. */
  note(error: unknown): void {
    if (isStorageFault(error)) this.#fault = { error, at: performance.now() };
  }

  /** On a full disk one small row may still fit, so the real writes' recent failures count too. */
  async checkWrites(db: Database): Promise<void> {
    const row = { key: "ping", owner: randomUUID(), expires_at: 0 };
    await db
      .insertInto("leases")
      .values(row)
      .onConflict((conflict) => conflict.column("key").doUpdateSet(row))
      .execute()
      .catch((error: unknown) => this.#fail(error));
    if (this.#fault && performance.now() - this.#fault.at < FAULT_COUNTS_MS)
      this.#fail(this.#fault.error);
  }

  /** Reads the whole of a SQLite file. */
  async checkFile(db: Database): Promise<void> {
    if (databaseEngine(this.#settings) !== "sqlite") return;
    const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`
      .execute(db)
      .catch((error: unknown) => this.#fail(error));
    if (rows[0]?.quick_check !== "ok") this.#fail(new Error("a page is malformed"));
  }

  #fail(cause: unknown): never {
    const diagnosis = diagnoseDatabase(databaseEngine(this.#settings), cause);
    throw new Error(`Cannot use the record ${whereIs(this.#settings)}: ${diagnosis}`, { cause });
  }
}
