import type { Database } from "./tables.ts";

/** Councils that wait for someone to press Start. A button has room for an id only. */
export class Offers {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async save(id: string, offer: string): Promise<void> {
    await this.#db
      .insertInto("offers")
      .values({ id, offer, made_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async find(id: string): Promise<string | undefined> {
    const query = this.#db.selectFrom("offers").select("offer").where("id", "=", id);
    return (await query.executeTakeFirst())?.offer;
  }

  async remove(id: string): Promise<void> {
    await this.#db.deleteFrom("offers").where("id", "=", id).execute();
  }

  async sweep(before: number): Promise<void> {
    await this.#db.deleteFrom("offers").where("made_at", "<", before).execute();
  }
}
