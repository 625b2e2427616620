import { isDeepStrictEqual } from "node:util";
import type { InsertObject, Selectable } from "kysely";
import { Councils } from "./councils.ts";
import { projectAgain } from "./projection.ts";
import { SearchIndex } from "./search.ts";
import type { Database, Tables } from "./tables.ts";

export interface CopyReport {
  copied: number;
  /** An earlier run copied them. */
  present: number;
  /** They have gone on differently in the two databases, so PostgreSQL's version stays. */
  diverged: string[];
  notes: number;
}

const ROWS_AT_ONCE = 500;
const NEVER = Number.MAX_SAFE_INTEGER;

/** Copies a whole record from SQLite to PostgreSQL, one council to a transaction. */
export async function copyRecord(from: Database, to: Database): Promise<CopyReport> {
  const report: CopyReport = { copied: 0, present: 0, diverged: [], notes: 0 };
  const councils = new Councils(from, new SearchIndex(from, "sqlite"));
  const index = new SearchIndex(to, "postgres");
  const ids = await from.selectFrom("councils").select("id").orderBy("seq").execute();
  for (const { id } of ids) {
    const [ours, theirs] = [await rowsOf(from, id), await rowsOf(to, id)];
    const state = theirs.council ? compare(ours.events, theirs.events) : "behind";
    if (state === "diverged") report.diverged.push(id);
    else if (state === "whole") report.present++;
    else {
      const record = await councils.load(id);
      await to.transaction().execute(async (tx) => {
        await replaceCouncil(tx, id, ours);
        if (!isDeepStrictEqual(await rowsOf(tx, id), ours))
          throw new Error(
            `Council ${id} read back differently from PostgreSQL, so its copy was undone.`,
          );
        if (!record.charter.replay) await projectAgain(tx, index, record);
      });
      report.copied++;
    }
  }
  report.notes = await copyTheRest(from, to, `copied.${ids[0]?.id}`);
  return report;
}

interface CouncilRows {
  council: Omit<Selectable<Tables["councils"]>, "seq"> | undefined;
  events: Tables["events"][];
  spend: Tables["spend"][];
  images: Tables["images"][];
}

async function rowsOf(db: Database, id: string): Promise<CouncilRows> {
  const [councils, events, spend, images] = await Promise.all([
    db.selectFrom("councils").selectAll().where("id", "=", id).execute(),
    db.selectFrom("events").selectAll().where("council_id", "=", id).orderBy("number").execute(),
    db.selectFrom("spend").selectAll().where("council_id", "=", id).execute(),
    db.selectFrom("images").selectAll().where("council_id", "=", id).orderBy("step").execute(),
  ]);
  // The two drivers give rows different prototypes, and the two databases sort text differently.
  const plain = <Row extends object>(rows: Row[]): Row[] => rows.map((row) => ({ ...row }));
  return {
    council: councils.map(({ seq: _seq, ...council }) => council)[0],
    events: plain(events),
    spend: plain(spend).toSorted((a, b) => a.model.localeCompare(b.model)),
    images: plain(images),
  };
}

/** By number and time, which forgetting leaves as they are. */
function compare(
  ours: Tables["events"][],
  theirs: Tables["events"][],
): "whole" | "behind" | "diverged" {
  const agree = ours
    .slice(0, theirs.length)
    .every(({ number, at }, index) => number === theirs[index]?.number && at === theirs[index].at);
  if (!agree) return "diverged";
  return theirs.length >= ours.length ? "whole" : "behind";
}

async function replaceCouncil(
  tx: Database,
  id: string,
  { council, ...rows }: CouncilRows,
): Promise<void> {
  if (!council) return;
  await tx
    .insertInto("councils")
    .values(council)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(council))
    .execute();
  for (const table of ["events", "spend", "images"] as const) {
    await tx.deleteFrom(table).where("council_id", "=", id).execute();
    await insertNew(tx, table, rows[table]);
  }
}

/**
 * Only what is newer than the last run, so that a note which was removed since does not come back.
 * The time of that run is kept as the owner of the lease `key`. Returns the number of notes.
 */
function copyTheRest(from: Database, to: Database, key: string): Promise<number> {
  return to.transaction().execute(async (tx) => {
    const last = await tx
      .selectFrom("leases")
      .select("owner")
      .where("key", "=", key)
      .executeTakeFirst();
    const since = Number(last?.owner ?? 0);
    const notes = await from
      .selectFrom("notes")
      .selectAll()
      .where("noted_at", ">", since)
      .execute();
    await insertNew(tx, "notes", notes);
    await insertNew(
      tx,
      "offers",
      await from.selectFrom("offers").selectAll().where("made_at", ">", since).execute(),
    );
    await insertNew(
      tx,
      "inbox",
      await from.selectFrom("inbox").selectAll().where("received_at", ">", since).execute(),
    );
    await insertNew(tx, "cursors", await from.selectFrom("cursors").selectAll().execute());
    await insertNew(tx, "charges", await from.selectFrom("charges").selectAll().execute());
    await insertNew(tx, "leases", await from.selectFrom("leases").selectAll().execute());
    await tx.deleteFrom("leases").where("key", "=", key).execute();
    await insertNew(tx, "leases", [{ key, owner: String(Date.now()), expires_at: NEVER }]);
    return notes.length;
  });
}

async function insertNew<Table extends keyof Tables>(
  tx: Database,
  table: Table,
  rows: InsertObject<Tables, Table>[],
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    await tx
      .insertInto(table)
      .values(rows.slice(start, start + ROWS_AT_ONCE))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
