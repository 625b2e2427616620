import type { Platform } from "../engine/record/place.ts";
import { batched, firstOfEachKey } from "./batch.ts";
import { durably } from "./disk.ts";
import { type Database, type Engine, fromJson, type Tables } from "./tables.ts";

/**
 * Messages and forms that ask something of the bot. A platform counts one as delivered before we
 * have acted on it, so it is kept here until it has been dealt with, and its key for longer.
 */
export class Inbox {
  readonly #db: Database;
  readonly #insert: (row: Tables["inbox"]) => Promise<boolean>;
  readonly #empty: (key: string) => Promise<void>;

  constructor(db: Database, engine: Engine) {
    this.#db = db;
    this.#insert = batched(async (rows) => {
      const inserted = await durably(db, engine, (it) =>
        it
          .insertInto("inbox")
          .values(firstOfEachKey(rows))
          .onConflict((conflict) => conflict.doNothing())
          .returning("key")
          .execute(),
      );
      const keys = new Set(inserted.map(({ key }) => key));
      return rows.map(({ key }) => keys.delete(key));
    });
    this.#empty = batched(async (keys) => {
      await db.updateTable("inbox").set({ message: null }).where("key", "in", keys).execute();
      return keys.map(() => undefined);
    });
  }

  /** False for a message that has come before. With null, only the key is kept. */
  claim(key: string, platform: Platform, message: object | null): Promise<boolean> {
    return this.#insert({
      key,
      platform,
      message: message && JSON.stringify(message),
      received_at: Date.now(),
      claimed_at: Date.now(),
    });
  }

  /** Says that the process which claimed a message is still at work on it. */
  async renew(key: string): Promise<void> {
    await this.#db
      .updateTable("inbox")
      .set({ claimed_at: Date.now() })
      .where("key", "=", key)
      .execute();
  }

  settle(key: string): Promise<void> {
    return this.#empty(key);
  }

  /** Claims again the messages that have waited since `before`, whose process may have died. */
  async reclaim<T>(
    platform: Platform,
    before: number,
  ): Promise<{ message: T; receivedAt: number }[]> {
    const rows = await this.#db
      .updateTable("inbox")
      .set({ claimed_at: Date.now() })
      .where("message", "is not", null)
      .where("claimed_at", "<", before)
      .where("platform", "=", platform)
      .returning(["message", "received_at"])
      .execute();
    return rows.flatMap(({ message, received_at: receivedAt }) =>
      message === null ? [] : [{ message: fromJson<T>(message), receivedAt }],
    );
  }

  async sweep(before: number): Promise<void> {
    await this.#db.deleteFrom("inbox").where("claimed_at", "<", before).execute();
  }
}
