import type { Platform } from "../council/place.ts";
import { type Database, fromJson } from "./tables.ts";

/**
 * Messages that ask something of the bot. A platform counts one as delivered before we have read
 * its thread, so it is kept here until it has been dealt with, and its key for longer.
 */
export class Inbox {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** False for a message that has come before. */
  async claim(key: string, platform: Platform, message: object): Promise<boolean> {
    const claimed = await this.#db
      .insertInto("inbox")
      .values({ key, platform, message: JSON.stringify(message), claimed_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning("key")
      .executeTakeFirst();
    return claimed !== undefined;
  }

  async settle(key: string): Promise<void> {
    await this.#db.updateTable("inbox").set({ message: null }).where("key", "=", key).execute();
  }

  /** Claims again the messages that have waited since `before`, whose process may have died. */
  async reclaim<T>(platform: Platform, before: number): Promise<T[]> {
    const rows = await this.#db
      .updateTable("inbox")
      .set({ claimed_at: Date.now() })
      .where("message", "is not", null)
      .where("claimed_at", "<", before)
      .where("platform", "=", platform)
      .returning("message")
      .execute();
    return rows.flatMap(({ message }) => (message === null ? [] : [fromJson<T>(message)]));
  }

  async sweep(before: number): Promise<void> {
    await this.#db.deleteFrom("inbox").where("claimed_at", "<", before).execute();
  }
}
