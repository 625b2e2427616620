import type { Platform } from "../engine/record/place.ts";
import type { Phrase } from "../words/words.ts";
import { type Database, fromJson } from "./tables.ts";

/** Something that only an administrator can mend. */
export interface Alert {
  /** What failed, then the fix. */
  lines: Phrase[];
  /** The channel whose own administrators are told too. */
  channel?: string;
}

export interface DueAlert extends Alert {
  key: string;
  /** The ids of those who have it already. */
  told: string[];
  raisedAt: number;
}

/** A worker does not know which platforms are connected, so an alert waits for each. */
const PLATFORMS: Platform[] = ["slack", "discord"];

/** Any process raises an alert, and one that is connected to the platform delivers it. */
export class Alerts {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** False if it was raised before. */
  async raise(key: string, alert: Alert, endsAt: number): Promise<boolean> {
    const now = Date.now();
    const row = {
      key,
      alert: JSON.stringify(alert),
      told: "[]",
      raised_at: now,
      due_at: now,
      ends_at: endsAt,
    };
    const added = await this.#db
      .insertInto("alerts")
      .values(PLATFORMS.map((platform) => ({ ...row, platform })))
      .onConflict((conflict) => conflict.doNothing())
      .returning("key")
      .execute();
    return added.length > 0;
  }

  async due(platform: Platform, now: number): Promise<DueAlert[]> {
    const rows = await this.#db
      .selectFrom("alerts")
      .selectAll()
      .where("platform", "=", platform)
      .where("due_at", "<=", now)
      .where("ends_at", ">", now)
      .orderBy("raised_at")
      .execute();
    return rows.map(({ key, alert, told, raised_at: raisedAt }) => ({
      ...fromJson<Alert>(alert),
      key,
      told: fromJson<string[]>(told),
      raisedAt,
    }));
  }

  async markTold(
    key: string,
    platform: Platform,
    told: string[],
    dueAt: number | null,
  ): Promise<void> {
    await this.#db
      .updateTable("alerts")
      .set({ told: JSON.stringify(told), due_at: dueAt })
      .where("key", "=", key)
      .where("platform", "=", platform)
      .execute();
  }

  async sweep(now: number): Promise<void> {
    await this.#db.deleteFrom("alerts").where("ends_at", "<", now).execute();
  }
}
