import { channelKey, type Place } from "../council/record/place.ts";
import { type Database, fromJson } from "./tables.ts";

/**
 * What a button stands for, since it has room for an id only: a council that waits for someone to
 * press Start, or a convene form saved to be opened again. Both are rows of the `offers` table.
 */
export class Offers {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async save(id: string, place: Place, offer: object): Promise<void> {
    await this.#db
      .insertInto("offers")
      .values({ id, thread: threadKey(place), offer: JSON.stringify(offer), made_at: Date.now() })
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

  /** For forgetting: a row may hold a copy of the thread, or of the council that it follows up. */
  async removeIn(place: Place): Promise<void> {
    await this.#db.deleteFrom("offers").where("thread", "=", threadKey(place)).execute();
  }

  async sweep(before: number): Promise<void> {
    await this.#db.deleteFrom("offers").where("made_at", "<", before).execute();
  }
}

function threadKey(place: Place): string {
  return `${channelKey(place)}:${place.thread ?? ""}`;
}
