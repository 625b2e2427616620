import { type Database, fromJson } from "./tables.ts";

/** Councils that wait for someone to press Start. A button has room for an id only. */
export class Offers {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async save(id: string, offer: object): Promise<void> {
    await this.#db
      .insertInto("offers")
      .values({ id, offer: JSON.stringify(offer), made_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async find<T>(id: string): Promise<T | undefined> {
    const query = this.#db.selectFrom("offers").select("offer").where("id", "=", id);
    const row = await query.executeTakeFirst();
    return row && fromJson<T>(row.offer);
  }

  async remove(id: string): Promise<void> {
    await this.#db.deleteFrom("offers").where("id", "=", id).execute();
  }

  async sweep(before: number): Promise<void> {
    await this.#db.deleteFrom("offers").where("made_at", "<", before).execute();
  }
}
