import { type RawBuilder, sql } from "kysely";
import type { Database, Engine } from "./tables.ts";

const TOLERATED_MS = 2_000;

/** The time by the one clock that all processes share. SQLite's is this machine's. */
export function databaseTime(engine: Engine, plusMs = 0): RawBuilder<number> {
  return engine === "postgres"
    ? sql`((extract(epoch from clock_timestamp()) * 1000)::bigint + ${Math.round(plusMs)})`
    : sql`${Date.now() + plusMs}`;
}

/** What to say when this machine's clock is not the database's. */
export async function clockWarning(db: Database, engine: Engine): Promise<string | null> {
  const before = Date.now();
  const { now } = await db.selectNoFrom(databaseTime(engine).as("now")).executeTakeFirstOrThrow();
  // The database read its clock at some moment of the query, however slow that was.
  const [aheadMs, behindMs] = [before - now, now - Date.now()];
  const offMs = Math.max(aheadMs, behindMs);
  if (offMs <= TOLERATED_MS) return null;
  return `This machine's clock is ${Math.round(offMs / 1000)} s ${aheadMs > 0 ? "ahead of" : "behind"} the database's, so waits and recorded times are off. Turn on time synchronisation (NTP) on both.`;
}
