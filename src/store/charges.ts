import { type Expression, sql } from "kysely";
import { type Charge, startOf, type Usage } from "../council/budget.ts";
import { channelKey, homeChannel, type Person, type Place } from "../council/place.ts";
import type { Database, Engine } from "./tables.ts";

export interface Reservation extends Charge {
  /** A council's source, or `recallKey`. */
  key: string;
  place: Place;
  /** Null unless it counts as one of that person's councils. */
  person: Person | null;
  /** The same for two requests that ask the same. Null if a repeat is welcome. */
  fingerprint: string | null;
}

export type Standing = Usage & { repeats: number };

/** Any number that no other program on the server locks. */
const POSTGRES_LOCK = 7_262_646;
export const REPEAT_MINUTES = 10;

/** What each council has reserved, or once it has ended what it cost. */
export class Charges {
  readonly #db: Database;
  readonly #engine: Engine;

  constructor(db: Database, engine: Engine) {
    this.#db = db;
    this.#engine = engine;
  }

  /** `check` throws to refuse. No other reservation can come between it and this one. */
  reserve(reservation: Reservation, check: (standing: Standing) => void): Promise<Standing> {
    const { key, place, person, fingerprint, usd, calls, tokens } = reservation;
    const row = {
      channel: budgetKey(place),
      person: person?.id ?? null,
      fingerprint,
      usd,
      calls,
      tokens,
      at: Date.now(),
    };
    return this.#db.transaction().execute(async (tx) => {
      if (this.#engine === "postgres")
        await sql`select pg_advisory_xact_lock(${POSTGRES_LOCK})`.execute(tx);
      const standing = await standingOf(tx, reservation);
      check(standing);
      await tx
        .insertInto("charges")
        .values({ key, ...row })
        .onConflict((conflict) => conflict.column("key").doNothing())
        .execute();
      return standing;
    });
  }

  standing(reservation: Omit<Reservation, keyof Charge>): Promise<Standing> {
    return standingOf(this.#db, reservation);
  }

  /** Frees what was reserved for councils that never came to be: one by its key, or all before a time. */
  async release(which: { key: string } | { before: number }): Promise<void> {
    await this.#db
      .deleteFrom("charges")
      .where((is) =>
        "key" in which
          ? is("key", "=", which.key)
          : is.and([is("at", "<", which.before), is("person", "is not", null)]),
      )
      .where((is) =>
        is.not(
          is.exists(is.selectFrom("councils").select("id").whereRef("source", "=", "charges.key")),
        ),
      )
      .execute();
  }
}

function budgetKey(place: Place): string {
  return channelKey({ ...place, channel: homeChannel(place) });
}

export function recallKey(id: string, number: number): string {
  return `recall:${id}:${number}`;
}

/** Its own earlier reservation is left out, so that a request that is delivered twice is not its own rival. */
async function standingOf(
  db: Database,
  { key, place, person, fingerprint }: Omit<Reservation, keyof Charge>,
): Promise<Standing> {
  const now = Date.now();
  const sinceRepeat = now - REPEAT_MINUTES * 60_000;
  const flag = (condition: Expression<unknown>): Expression<number> =>
    sql`case when ${condition} then 1 else 0 end`;
  const { rows } = await sql<
    Charge & Record<"today" | "month" | "here" | "own" | "repeats", number>
  >`
    select ${flag(sql`at >= ${startOf("day", now)}`)} as today, ${flag(sql`at >= ${startOf("month", now)}`)} as month,
      ${flag(sql`channel = ${budgetKey(place)}`)} as here,
      sum(usd) as usd, sum(calls) as calls, sum(tokens) as tokens,
      sum(${flag(sql`person = ${person?.id ?? null}`)}) as own,
      sum(${flag(sql`fingerprint = ${fingerprint} and at >= ${sinceRepeat}`)}) as repeats
    from charges where at >= ${Math.min(startOf("month", now), sinceRepeat)} and key <> ${key}
    group by 1, 2, 3`.execute(db);
  const total = (
    column: keyof Charge | "own" | "repeats",
    ...flags: ("today" | "month" | "here")[]
  ): number =>
    rows.filter((row) => flags.every((it) => row[it])).reduce((sum, row) => sum + row[column], 0);
  const charge = (...flags: ("today" | "month" | "here")[]): Charge => ({
    usd: total("usd", ...flags),
    calls: total("calls", ...flags),
    tokens: total("tokens", ...flags),
  });
  return {
    day: charge("today"),
    month: charge("month"),
    channelDay: charge("today", "here"),
    channelMonth: charge("month", "here"),
    councilsByPersonToday: total("own", "today"),
    repeats: total("repeats"),
  };
}
