import { type Expression, sql } from "kysely";
import { type Spent, periodStart } from "../engine/budget.ts";
import { sumAmounts } from "../engine/ceiling.ts";
import { QUESTION_KEY } from "../engine/later-work.ts";
import type { Amount } from "../engine/record/charter.ts";
import { channelKey, homeChannel, type Person, type Place } from "../engine/record/place.ts";
import { batched, firstOfEachKey } from "./batch.ts";
import type { Database, Engine, Tables } from "./tables.ts";

export interface Spender {
  /** A council's source, or one of `laterChargeKeys`. */
  key: string;
  place: Place;
  /** Whose daily cap it counts toward, if anyone's. For a question, the id begins with `QUESTION_KEY`. */
  person: Person | null;
  /** Equal for two requests that ask the same thing. Null if a repeat is allowed. */
  fingerprint: string | null;
}

export type Reservation = Spender & Amount;
export type BudgetUse = Spent & { repeats: number };

/** `channel` is as `channelKey` gives it, and `person` is an id. */
export type Spending = Amount & { channel: string; person: string | null };

interface PendingReservation {
  reservation: Reservation;
  /** Throws to refuse. */
  check: (use: BudgetUse) => void;
}

/** Charges summed together. `key`, `person` and `fingerprint` are kept apart only where a spender has them. */
type Subtotal = Amount &
  Record<"today" | "month" | "councils", number> &
  Record<"key" | "channel" | "person" | "fingerprint", string | null>;

/** Any number that no other program on the server locks. */
const POSTGRES_LOCK = 7_262_646;
export const REPEAT_MINUTES = 10;
/** Begins the key of a call of the reader, and the id under which its person is counted. */
export const READING_KEY = "reading:";

/** What each council has reserved, or once it has ended what it cost. */
export class Charges {
  readonly #db: Database;
  readonly #reserve: (request: PendingReservation) => Promise<BudgetUse>;

  constructor(db: Database, engine: Engine) {
    this.#db = db;
    this.#reserve = batched((requests) =>
      db.transaction().execute(async (tx) => {
        if (engine === "postgres")
          await sql`select pg_advisory_xact_lock(${POSTGRES_LOCK})`.execute(tx);
        return reserveInTurn(tx, requests);
      }),
    );
  }

  /** No other reservation can come between `check` and this one. */
  reserve(reservation: Reservation, check: PendingReservation["check"]): Promise<BudgetUse> {
    return this.#reserve({ reservation, check });
  }

  /** Puts what a call outside any council came to in the place of its worst case. */
  async settle(key: string, { usd, calls, tokens }: Amount): Promise<void> {
    await this.#db
      .updateTable("charges")
      .set({ usd, calls, tokens })
      .where("key", "=", key)
      .execute();
  }

  async use(spender: Spender): Promise<BudgetUse> {
    return sumBudgetUse(await subtotalsFor(this.#db, [spender]), spender);
  }

  /** This month's charges, by channel and by whoever asked, with their questions and readings. */
  async thisMonth(): Promise<Spending[]> {
    const { rows } = await sql<Spending>`
      select channel, replace(replace(person, ${sql.lit(QUESTION_KEY)}, ''), ${sql.lit(READING_KEY)}, '') as person,
        sum(usd) as usd, sum(calls) as calls, sum(tokens) as tokens
      from charges where at >= ${periodStart("month", Date.now())}
      group by 1, 2`.execute(this.#db);
    return rows;
  }

  /** The id of the latest council that was asked the same thing. It may not have been stored yet. */
  async councilWith(fingerprint: string | null): Promise<string | null> {
    const row = await this.#db
      .selectFrom("charges")
      .leftJoin("councils", "councils.source", "charges.key")
      .select("councils.id")
      .where("charges.fingerprint", "=", fingerprint)
      .orderBy("charges.at", "desc")
      .executeTakeFirst();
    return row?.id ?? null;
  }

  /** Frees what was reserved for councils that never came to be: one by its key, or all before a time. */
  async release(which: { key: string } | { before: number }): Promise<void> {
    await this.#db
      .deleteFrom("charges")
      .where((is) =>
        "key" in which
          ? is("key", "=", which.key)
          : is.and([
              is("at", "<", which.before),
              is("person", "is not", null),
              is("key", "not like", `${QUESTION_KEY}%`),
              is("key", "not like", `${READING_KEY}%`),
            ]),
      )
      .where((is) =>
        is.not(
          is.exists(is.selectFrom("councils").select("id").whereRef("source", "=", "charges.key")),
        ),
      )
      .execute();
  }
}

async function reserveInTurn(
  tx: Database,
  requests: readonly PendingReservation[],
): Promise<(BudgetUse | Error)[]> {
  const subtotals = await subtotalsFor(
    tx,
    requests.map(({ reservation }) => reservation),
  );
  const granted: Tables["charges"][] = [];
  const answers = requests.map(({ reservation, check }) => {
    const use = sumBudgetUse(subtotals, reservation);
    try {
      check(use);
    } catch (refusal) {
      return refusal as Error;
    }
    const { key, place, person, fingerprint, usd, calls, tokens } = reservation;
    const row = {
      key,
      channel: budgetKey(place),
      person: person?.id ?? null,
      fingerprint,
      usd,
      calls,
      tokens,
    };
    granted.push({ ...row, at: Date.now() });
    subtotals.push({ ...row, today: 1, month: 1, councils: 1 });
    return use;
  });
  if (granted.length > 0) {
    await tx
      .insertInto("charges")
      .values(firstOfEachKey(granted))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return answers;
}

async function subtotalsFor(db: Database, spenders: Spender[]): Promise<Subtotal[]> {
  const now = Date.now();
  const [month, recent] = [periodStart("month", now), now - REPEAT_MINUTES * 60_000];
  const ifAmong = (
    column: string,
    values: (string | null | undefined)[],
    since = 0,
  ): Expression<string | null> =>
    sql`case when at >= ${since} and ${sql.ref(column)} in (${sql.join(values.map((it) => it ?? ""))}) then ${sql.ref(column)} end`;
  const { rows } = await sql<Subtotal>`
    select case when at >= ${periodStart("day", now)} then 1 else 0 end as today,
      case when at >= ${month} then 1 else 0 end as month,
      ${ifAmong(
        "key",
        spenders.map(({ key }) => key),
      )} as key,
      ${ifAmong(
        "channel",
        spenders.map(({ place }) => budgetKey(place)),
      )} as channel,
      ${ifAmong(
        "person",
        spenders.map(({ person }) => person?.id),
      )} as person,
      ${ifAmong(
        "fingerprint",
        spenders.map(({ fingerprint }) => fingerprint),
        recent,
      )} as fingerprint,
      count(*) as councils, sum(usd) as usd, sum(calls) as calls, sum(tokens) as tokens
    from charges where at >= ${Math.min(month, recent)}
    group by 1, 2, 3, 4, 5, 6`.execute(db);
  return rows;
}

/** Leaves out the spender's own reservation, so that a request delivered twice is not counted twice. */
function sumBudgetUse(
  subtotals: Subtotal[],
  { key, place, person, fingerprint }: Spender,
): BudgetUse {
  const others = subtotals.filter((it) => it.key !== key);
  const [today, month] = [others.filter((it) => it.today), others.filter((it) => it.month)];
  const channel = budgetKey(place);
  const here = (rows: Subtotal[]): Subtotal[] => rows.filter((it) => it.channel === channel);
  const count = (rows: Subtotal[]): number => rows.reduce((total, it) => total + it.councils, 0);
  return {
    day: sumAmounts(today),
    month: sumAmounts(month),
    channelDay: sumAmounts(here(today)),
    channelMonth: sumAmounts(here(month)),
    councilsByPersonToday: count(today.filter((it) => it.person === person?.id)),
    repeats: count(others.filter((it) => fingerprint !== null && it.fingerprint === fingerprint)),
  };
}

function budgetKey(place: Place): string {
  return channelKey({ ...place, channel: homeChannel(place) });
}
