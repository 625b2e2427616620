import { randomUUID } from "node:crypto";
import { batched, firstOfEachKey } from "./batch.ts";
import { databaseTime } from "./clock.ts";
import type { Database, Engine } from "./tables.ts";

const TEN_YEARS_MS = 3650 * 86_400_000;

interface Lease {
  key: string;
  owner: string;
}

/**
 * Keys that one owner holds until they lapse. A worker renews a short lease while it works, so a dead
 * one's work is soon free. Leases are timed by the database's clock, so a worker whose own is off
 * takes none early.
 */
export class Leases {
  readonly #db: Database;
  readonly #engine: Engine;
  readonly #take: (lease: Lease & { durationMs: number }) => Promise<boolean>;
  readonly #drop: (lease: Lease) => Promise<void>;

  constructor(db: Database, engine: Engine) {
    this.#engine = engine;
    this.#db = db;
    this.#take = batched(async (leases) => {
      const taken = await db
        .insertInto("leases")
        .values(
          firstOfEachKey(leases).map(({ key, owner, durationMs }) => ({
            key,
            owner,
            expires_at: databaseTime(engine, durationMs),
          })),
        )
        .onConflict((conflict) =>
          conflict
            .column("key")
            .doUpdateSet((is) => ({
              owner: is.ref("excluded.owner"),
              expires_at: is.ref("excluded.expires_at"),
            }))
            .where("leases.expires_at", "<", databaseTime(engine)),
        )
        .returning(["key", "owner"])
        .execute();
      return leases.map((lease) =>
        taken.some(({ key, owner }) => key === lease.key && owner === lease.owner),
      );
    });
    this.#drop = batched(async (leases) => {
      await db
        .deleteFrom("leases")
        .where((is) => is.or(leases.map((lease) => is.and(lease))))
        .execute();
      return leases.map(() => undefined);
    });
  }

  acquire(key: string, owner: string, durationMs: number): Promise<boolean> {
    return this.#take({ key, owner, durationMs });
  }

  /** True for the first caller with this key, in any process, and false until it lapses or is revoked. */
  once(key: string, lastsMs = TEN_YEARS_MS): Promise<boolean> {
    return this.acquire(key, randomUUID(), lastsMs);
  }

  /** Returns the owners that still hold their lease. */
  async renew(owners: string[], durationMs: number): Promise<Set<string>> {
    const rows = await this.#db
      .updateTable("leases")
      .set({ expires_at: databaseTime(this.#engine, durationMs) })
      .where("owner", "in", owners)
      .returning("owner")
      .execute();
    return new Set(rows.map(({ owner }) => owner));
  }

  release(key: string, owner: string): Promise<void> {
    return this.#drop({ key, owner });
  }

  /** The holders of these leases find out at the next renewal, and abort their calls. */
  async revoke(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.#db.deleteFrom("leases").where("key", "in", keys).execute();
  }

  async held(): Promise<Set<string>> {
    const query = this.#db
      .selectFrom("leases")
      .select("key")
      .where("expires_at", ">=", databaseTime(this.#engine));
    return new Set((await query.execute()).map(({ key }) => key));
  }

  async sweep(expiredBefore: number): Promise<void> {
    await this.#db.deleteFrom("leases").where("expires_at", "<", expiredBefore).execute();
  }
}

/** The lease on one step of a council, or with no step on its posts. */
export function leaseKey(councilId: string, step: string | null): string {
  return `${councilId}.${step ?? "posts"}`;
}
