import type { Database } from "./tables.ts";

/** Up to what time a platform's messages have been dealt with. A cursor only moves forward. */
export class Cursors {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async read(key: string): Promise<number | null> {
    const query = this.#db.selectFrom("cursors").select("at").where("key", "=", key);
    return (await query.executeTakeFirst())?.at ?? null;
  }

  async advance(key: string, at: number): Promise<void> {
    await this.#db
      .insertInto("cursors")
      .values({ key, at })
      .onConflict((conflict) =>
        conflict.column("key").doUpdateSet({ at }).where("cursors.at", "<", at),
      )
      .execute();
  }
}
