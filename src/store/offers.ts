import { channelKey, type Place } from "../engine/record/place.ts";
import { type Database, fromJson, type OfferKind } from "./tables.ts";

/** What is kept under an id for a few days, and forgotten with its thread. */
export class Offers {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async save(kind: OfferKind, id: string, place: Place, offer: object): Promise<void> {
    await this.#db
      .insertInto("offers")
      .values({
        id,
        kind,
        thread: threadKey(place),
        offer: JSON.stringify(offer),
        made_at: Date.now(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** An id may come from a client, so it finds no row of another kind. */
  async find<T>(kind: OfferKind, id: string): Promise<T | undefined> {
    const query = this.#db
      .selectFrom("offers")
      .select("offer")
      .where("id", "=", id)
      .where("kind", "=", kind);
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
