import { sql } from "kysely";
import { UsageError } from "../errors.ts";
import type { Database, Engine } from "./tables.ts";

/** The schema's version is the number of these that have run. Never edit one that was released. */
const MIGRATIONS: ((engine: Engine) => string[])[] = [
  () => [
    `create table councils (
      id text primary key,
      source text not null unique,
      platform text not null,
      workspace text not null,
      channel text not null,
      thread text not null,
      question text not null,
      charter text not null,
      convened_at bigint not null,
      status text not null,
      revision integer not null,
      wake_at bigint
    )`,
    "create index councils_by_place on councils (platform, workspace, channel, thread)",
    "create index councils_by_time on councils (convened_at)",
    "create index councils_awake on councils (wake_at) where wake_at is not null",
    `create table events (
      council_id text not null references councils (id),
      number integer not null,
      at bigint not null,
      batch text not null,
      primary key (council_id, number)
    )`,
    "create table leases (key text primary key, owner text not null, expires_at bigint not null)",
    `create table inbox (
      key text primary key,
      platform text not null,
      message text,
      claimed_at bigint not null
    )`,
    "create index inbox_pending on inbox (claimed_at) where message is not null",
    "create table offers (id text primary key, offer text not null, made_at bigint not null)",
    `create table notes (
      source text primary key,
      channel text not null,
      text text not null,
      author text not null,
      noted_at bigint not null
    )`,
    "create index notes_by_channel on notes (channel)",
  ],
];

/** Any number that no other program on the server locks. */
const POSTGRES_LOCK = 7_262_645;

/** Kysely's own migrator takes no lock on SQLite, where two commands may well start at once. */
export async function migrate(db: Database, engine: Engine): Promise<void> {
  // Before the first migration there is no table to read.
  if ((await versionOf(db).catch(() => 0)) === MIGRATIONS.length) return;

  await db.transaction().execute(async (tx) => {
    if (engine === "postgres")
      await sql`select pg_advisory_xact_lock(${POSTGRES_LOCK})`.execute(tx);
    await sql`create table if not exists schema_version (
      id integer primary key, version integer not null
    )`.execute(tx);
    await sql`insert into schema_version values (1, 0) on conflict do nothing`.execute(tx);
    const version = await versionOf(tx);
    if (version > MIGRATIONS.length) {
      throw new UsageError(
        `The record was written by a newer Council (schema ${version}; this one knows ${MIGRATIONS.length}). Upgrade Council, or restore a backup made with this version.`,
      );
    }
    for (const statement of MIGRATIONS.slice(version).flatMap((migration) => migration(engine))) {
      await sql.raw(statement).execute(tx);
    }
    await tx.updateTable("schema_version").set({ version: MIGRATIONS.length }).execute();
  });
}

async function versionOf(db: Database): Promise<number> {
  const row = await db.selectFrom("schema_version").select("version").executeTakeFirstOrThrow();
  return row.version;
}
