import { channelKey, type Place } from "../engine/record/place.ts";
import { durably } from "./disk.ts";
import type { Database, Engine } from "./tables.ts";

export interface Note {
  /** The message that carried it, so that a second delivery adds nothing. */
  source: string;
  text: string;
  author: string;
}

/** What a channel has asked every one of its councils to know. */
export class Notes {
  readonly #db: Database;
  readonly #engine: Engine;

  constructor(db: Database, engine: Engine) {
    this.#engine = engine;
    this.#db = db;
  }

  async add(place: Place, note: Note): Promise<void> {
    await durably(this.#db, this.#engine, (db) =>
      db
        .insertInto("notes")
        .values({ ...note, channel: channelKey(place), noted_at: Date.now() })
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  /** Oldest first. */
  list(place: Place): Promise<Note[]> {
    return this.#db
      .selectFrom("notes")
      .select(["source", "text", "author"])
      .where("channel", "=", channelKey(place))
      .orderBy("noted_at")
      .orderBy("source")
      .execute();
  }

  async remove({ source }: Note): Promise<void> {
    await durably(this.#db, this.#engine, (db) =>
      db.deleteFrom("notes").where("source", "=", source).execute(),
    );
  }
}
