import type { Image } from "../engine/record/source.ts";
import type { Database } from "./tables.ts";

/** Images that wait for a model to read them. They are too large for a record, which is read whole. */
export class Images {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async save(councilId: string, step: string, { mediaType, base64 }: Image): Promise<void> {
    await this.#db
      .insertInto("images")
      .values({ council_id: councilId, step, media_type: mediaType, base64, saved_at: Date.now() })
      .execute();
  }

  find(councilId: string, step: string): Promise<Image | undefined> {
    return this.#db
      .selectFrom("images")
      .select(["media_type as mediaType", "base64"])
      .where((is) => is.and({ council_id: councilId, step }))
      .executeTakeFirst();
  }

  /** Removes those of councils that never came to be. */
  async sweep(before: number): Promise<void> {
    await this.#db
      .deleteFrom("images")
      .where("saved_at", "<", before)
      .where((is) =>
        is.not(
          is.exists(
            is.selectFrom("councils").select("id").whereRef("id", "=", "images.council_id"),
          ),
        ),
      )
      .execute();
  }
}
