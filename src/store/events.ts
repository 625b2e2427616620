import { batched } from "./batch.ts";
import type { Database, Tables } from "./tables.ts";

export type EventRow = Tables["events"];

/** The rows of the events table. Its primary key settles which of two writers came first. */
export class EventRows {
  /** False if another writer has taken its number. */
  readonly insert: (row: EventRow) => Promise<boolean>;
  /** Oldest first. */
  readonly after: (cursor: { id: string; revision: number }) => Promise<EventRow[]>;

  constructor(db: Database) {
    this.insert = batched((rows) => insertEvents(db, rows));
    this.after = batched(async (cursors) => {
      const rows = await db
        .selectFrom("events")
        .selectAll()
        .where((is) =>
          is.or(
            cursors.map(({ id, revision }) =>
              is.and([is("council_id", "=", id), is("number", ">", revision)]),
            ),
          ),
        )
        .orderBy("number")
        .execute();
      return cursors.map(({ id, revision }) =>
        rows.filter((row) => row.council_id === id && row.number > revision),
      );
    });
  }
}

/** At most one row for each council. They go in one order, so that two such inserts cannot deadlock. */
export async function insertEvents(db: Database, rows: readonly EventRow[]): Promise<boolean[]> {
  const inserted = await db
    .insertInto("events")
    .values(rows.toSorted((a, b) => (a.council_id < b.council_id ? -1 : 1)))
    .onConflict((conflict) => conflict.doNothing())
    .returning("council_id")
    .execute();
  return rows.map((row) => inserted.some(({ council_id }) => council_id === row.council_id));
}

/** The rows stay, so that a writer with an old record still finds its number taken. */
export async function blankBefore(db: Database, { council_id, number }: EventRow): Promise<void> {
  await db
    .updateTable("events")
    .set({ batch: "[]" })
    .where("council_id", "=", council_id)
    .where("number", "<", number)
    .execute();
}
