import type { Database } from "./tables.ts";

/** Claims on work that lapse unless renewed, so that a dead process blocks nothing for long. */
export class Leases {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async acquire(key: string, owner: string, durationMs: number): Promise<boolean> {
    const now = Date.now();
    const lease = { owner, expires_at: now + durationMs };
    const taken = await this.#db
      .insertInto("leases")
      .values({ key, ...lease })
      .onConflict((conflict) =>
        conflict.column("key").doUpdateSet(lease).where("leases.expires_at", "<", now),
      )
      .returning("key")
      .executeTakeFirst();
    return taken !== undefined;
  }

  /** Returns the owners that still hold their lease. */
  async renew(owners: string[], durationMs: number): Promise<Set<string>> {
    const rows = await this.#db
      .updateTable("leases")
      .set({ expires_at: Date.now() + durationMs })
      .where("owner", "in", owners)
      .returning("owner")
      .execute();
    return new Set(rows.map(({ owner }) => owner));
  }

  async release(key: string, owner: string): Promise<void> {
    await this.#db
      .deleteFrom("leases")
      .where((is) => is.and({ key, owner }))
      .execute();
  }

  /** Their holders find out at the next renewal, and hang up. */
  async revoke(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.#db.deleteFrom("leases").where("key", "in", keys).execute();
  }

  async held(): Promise<Set<string>> {
    const query = this.#db.selectFrom("leases").select("key").where("expires_at", ">=", Date.now());
    return new Set((await query.execute()).map(({ key }) => key));
  }

  async sweep(expiredBefore: number): Promise<void> {
    await this.#db.deleteFrom("leases").where("expires_at", "<", expiredBefore).execute();
  }
}

export function leaseKey(councilId: string, step: string | null): string {
  return `${councilId}.${step ?? "posts"}`;
}
