import { isDeepStrictEqual } from "node:util";
import type { InsertObject, Selectable } from "kysely";
import { Councils } from "./councils.ts";
import { projectAgain } from "./projection.ts";
import { SearchIndex } from "./search.ts";
import { type Database, fromJson, type Tables } from "./tables.ts";

export interface CopyReport {
  copied: number;
  /** Councils that an earlier run copied. */
  present: number;
  /** Councils that have gone on differently in the two databases, so PostgreSQL's version stays. */
  diverged: string[];
  notes: Changes;
}

interface Changes {
  added: number;
  removed: number;
}

/** The tables whose rows come and go, with the columns of a row's key and of its time. */
const PASSING = {
  notes: ["source", "noted_at"],
  offers: ["id", "made_at"],
  inbox: ["key", "received_at"],
} as const;

type PassingTable = keyof typeof PASSING;
/** The keys that the last run copied. Releases before 0.3.0 stored only its time. */
type LastRun = Record<PassingTable, string[]> | number;

const ROWS_AT_ONCE = 500;
const NEVER = Number.MAX_SAFE_INTEGER;

/** Copies a whole record from SQLite to PostgreSQL, one council to a transaction. */
export async function copyRecord(from: Database, to: Database, file: string): Promise<CopyReport> {
  const report: Omit<CopyReport, "notes"> = { copied: 0, present: 0, diverged: [] };
  const councils = new Councils(from, "sqlite", new SearchIndex(from, "sqlite"));
  const index = new SearchIndex(to, "postgres");
  const ids = await from.selectFrom("councils").select("id").orderBy("seq").execute();
  for (const { id } of ids) {
    const [ours, theirs] = [await readCouncilRows(from, id), await readCouncilRows(to, id)];
    const state = theirs.council ? compare(ours.events, theirs.events) : "behind";
    if (state === "diverged") report.diverged.push(id);
    else if (state === "whole") report.present++;
    else {
      const record = await councils.load(id);
      await to.transaction().execute(async (tx) => {
        await replaceCouncil(tx, id, ours);
        if (!isDeepStrictEqual(await readCouncilRows(tx, id), ours))
          throw new Error(
            `Council ${id} read back differently from PostgreSQL, so its copy was undone.`,
          );
        if (!record.charter.replay) await projectAgain(tx, index, record);
      });
      report.copied++;
    }
  }
  // A record is known by its first council, or by its file until it has one.
  const keys = [ids[0]?.id ?? file, file].map((name) => `copied.${name}`);
  return { ...report, notes: await copyTheRest(from, to, keys) };
}

interface CouncilRows {
  council: Omit<Selectable<Tables["councils"]>, "seq"> | undefined;
  events: Tables["events"][];
  spend: Tables["spend"][];
  images: Tables["images"][];
}

async function readCouncilRows(db: Database, id: string): Promise<CouncilRows> {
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

/** The keys that a run copied are kept as the owner of the lease `keys[0]`. Returns what became of the notes. */
function copyTheRest(from: Database, to: Database, keys: string[]): Promise<Changes> {
  return to.transaction().execute(async (tx) => {
    const lease = await tx
      .deleteFrom("leases")
      .where("key", "in", keys)
      .returning("owner")
      .executeTakeFirst();
    const last = fromJson<LastRun>(lease?.owner ?? "0");
    const notes = await copyChanges(from, tx, "notes", last);
    const offers = await copyChanges(from, tx, "offers", last);
    const inbox = await copyChanges(from, tx, "inbox", last);
    for (const table of ["cursors", "charges", "leases", "alerts"] as const)
      await insertNew(tx, table, await from.selectFrom(table).selectAll().execute());
    const run: LastRun = { notes: notes.keys, offers: offers.keys, inbox: inbox.keys };
    await insertNew(tx, "leases", [
      { key: String(keys[0]), owner: JSON.stringify(run), expires_at: NEVER },
    ]);
    return notes;
  });
}

/** Only what came or went since the last run, so that a row removed in PostgreSQL does not come back. */
async function copyChanges(
  from: Database,
  tx: Database,
  table: PassingTable,
  last: LastRun,
): Promise<Changes & { keys: string[] }> {
  const [key, time] = PASSING[table];
  const rows = await from.selectFrom(table).selectAll().execute();
  const keys = rows.map((row) => row[key]);
  const copied = new Set(
    typeof last === "number"
      ? rows.filter((row) => row[time] <= last).map((row) => row[key])
      : last[table],
  );
  const added = rows.filter((row) => !copied.has(row[key]));
  await insertNew(tx, table, added);
  let removed = 0;
  for (const gone of copied.difference(new Set(keys))) {
    const { numDeletedRows } = await tx
      .deleteFrom(table)
      .where(key, "=", gone)
      .executeTakeFirstOrThrow();
    removed += Number(numDeletedRows);
  }
  return { keys, added: added.length, removed };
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
