import type { Councils } from "./councils.ts";
import { projectAgain } from "./projection.ts";
import type { SearchIndex } from "./search.ts";
import type { Database } from "./tables.ts";

/** A second or two of work, and the whole of a small record. */
const BATCH = 200;

/**
 * Indexes again the councils that an older release stored, newest first. It works in batches, so
 * that an upgrade does not wait for it. Until its turn, a council is found as it was before.
 */
export class Reindexer {
  readonly #db: Database;
  readonly #councils: Councils;
  readonly #index: SearchIndex;
  #isDone = false;
  #batch: Promise<boolean> | undefined;

  constructor(db: Database, councils: Councils, index: SearchIndex) {
    this.#db = db;
    this.#councils = councils;
    this.#index = index;
  }

  /** Does one batch, or waits for the one under way. True once none is left. */
  async catchUp(size = BATCH): Promise<boolean> {
    if (this.#isDone) return true;
    this.#batch ??= this.#nextBatch(size).finally(() => (this.#batch = undefined));
    this.#isDone = await this.#batch;
    return this.#isDone;
  }

  async #nextBatch(size: number): Promise<boolean> {
    const rows = await this.#db
      .selectFrom("councils")
      .select(["seq", "id"])
      .where("seq", "<=", this.#db.selectFrom("reindex").select("up_to"))
      .where("replay", "=", 0)
      .orderBy("seq", "desc")
      .limit(size + 1)
      .execute();
    if (rows.length === 0) return true;
    for (const { id } of rows.slice(0, size)) await this.#reindex(id);
    const next = rows[size]?.seq ?? 0;
    await this.#db.updateTable("reindex").set({ up_to: next }).where("up_to", ">", next).execute();
    return next === 0;
  }

  async #reindex(id: string): Promise<void> {
    try {
      await this.#councils.join(id);
      for (let isCurrent = false; !isCurrent;) {
        const record = await this.#councils.load(id);
        isCurrent = await this.#db
          .transaction()
          .execute((tx) => projectAgain(tx, this.#index, record));
      }
    } catch (error) {
      // A damaged record keeps its old entry, and must not stop every search.
      if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
    }
  }
}
