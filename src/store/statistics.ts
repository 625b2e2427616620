import { type Expression, sql, type SqlBool } from "kysely";
import { channelKey, type Place } from "../engine/record/place.ts";
import type { Counts, Stats, Tally } from "../debate/verdict/counts.ts";
import { TRACK_COUNTS, type TrackRecord } from "../debate/verdict/track-record.ts";
import { isWithin, type Located, type Scope } from "./scope.ts";
import type { Database } from "./tables.ts";

/** For one channel, or for all if `place` is null. Replays of the demo are not counted. */
export async function readStats(db: Database, place: Place | null, since: number): Promise<Stats> {
  const scope: Expression<SqlBool> = sql`replay = 0 and convened_at >= ${since} ${place ? sql`and channel = ${channelKey(place)}` : sql``}`;

  async function tally(column: "flow" | "model" | "channel"): Promise<Tally[]> {
    const sum = (name: string): Expression<number> => sql`coalesce(sum(${sql.ref(name)}), 0)`;
    const { rows } = await sql<Tally>`
      select ${sql.ref(column)} as name, count(distinct id) as councils, ${sum("calls")} as calls,
        ${sum("tokens")} as tokens, ${sum("usd")} as usd, ${sum("unpriced_calls")} as "unpricedCalls"
      from councils left join spend on council_id = id
      where ${scope} and ${sql.ref(column)} is not null
      group by 1 order by usd desc, councils desc, name`.execute(db);
    return rows.map((row) => ({ ...row, usd: rounded(row.usd) }));
  }

  async function count(column: "course" | "followed_lean" | "result"): Promise<Counts> {
    const rows = await db
      .selectFrom("councils")
      .select(({ fn }) => [
        sql<string>`${sql.ref(column)}`.as("name"),
        fn.countAll<number>().as("councils"),
      ])
      .where(scope)
      .where(column, "is not", null)
      .groupBy(column)
      .execute();
    return Object.fromEntries(rows.map(({ name, councils }) => [name, councils]));
  }

  const byFlow = await tally("flow");
  const lean = await count("followed_lean");
  return {
    total: sumTallies(byFlow),
    byFlow,
    byModel: await tally("model"),
    byChannel: await tally("channel"),
    courses: await count("course"),
    lean: { followed: lean[1] ?? 0, departed: lean[0] ?? 0 },
    results: await count("result"),
    trackRecords: await sumTrackRecords(db, sql`(select id from councils where ${scope})`),
  };
}

/** Track records over chosen councils, for a reader whose rights are checked channel by channel. */
export class TrackRecords {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The latest councils that count toward a track record. */
  latest(scope: Scope, limit: number): Promise<Located[]> {
    return this.#db
      .selectFrom("councils")
      .select(["id", "channel"])
      .where(isWithin(scope))
      .where(sql<SqlBool>`exists (select 1 from track_records where council_id = id)`)
      .orderBy("seq", "desc")
      .limit(limit)
      .execute();
  }

  sum(councils: Located[]): Promise<TrackRecord[]> {
    return sumTrackRecords(this.#db, sql`(${sql.join(["", ...councils.map(({ id }) => id)])})`);
  }
}

async function sumTrackRecords(db: Database, ids: Expression<unknown>): Promise<TrackRecord[]> {
  const sums = TRACK_COUNTS.map((name) => sql`sum(${sql.ref(name)}) as ${sql.ref(name)}`);
  const { rows } = await sql<TrackRecord>`
    select model, ${sql.join(sums)} from track_records
    where council_id in ${ids} group by model`.execute(db);
  // The two databases sort text differently.
  return rows
    .map((row) => ({ ...row, usd: rounded(row.usd) }))
    .toSorted((a, b) => a.model.localeCompare(b.model, "en"));
}

/** Rounds, because a sum of fractions depends on the order in which the database adds them. */
function rounded(usd: number): number {
  return Number(usd.toFixed(6));
}

function sumTallies(rows: Tally[]): Tally {
  const sum = (key: Exclude<keyof Tally, "name">): number =>
    rows.reduce((total, row) => total + row[key], 0);
  return {
    name: "all",
    councils: sum("councils"),
    calls: sum("calls"),
    tokens: sum("tokens"),
    usd: rounded(sum("usd")),
    unpricedCalls: sum("unpricedCalls"),
  };
}
