import { hash } from "node:crypto";
import { type Expression, sql } from "kysely";
import { indexTerms, termsForKeyword } from "../text/keywords.ts";
import { channelKey, type Place } from "../engine/record/place.ts";
import { isWithin, type Scope } from "./scope.ts";
import type { Database, Engine } from "./tables.ts";

export interface IndexEntry {
  seq: number;
  place: Place;
  question: string;
  words: string;
  threadWords: string;
  isDecided: boolean;
}

export interface Query {
  /** Groups of keywords. A match has every keyword of at least one group. */
  anyOf: string[][];
  /** Each takes in the one before it. */
  among: "questions" | "conclusions" | "threads";
  scope: Scope;
  onlyDecided?: boolean;
}

export interface Hit {
  id: string;
  channel: string;
  question: string;
  decided: number;
}

/** Ranking every match of a common word would take time in step with the whole record. */
export const CANDIDATES = 200;
const MAX_TERMS = 32;
const MAX_GROUPS = 128;
/** PostgreSQL searches this many of the newest councils first, and then `WIDENING` times as many. */
const FIRST_SPAN = 1_000;
const WIDENING = 8;
const THREAD_KEYWORDS = 1_000;

/** The second holds all that the first does, and the thread, so that a query can span both. */
const TABLES = ["search", "thread_search"] as const;
type Table = (typeof TABLES)[number];

/** The full-text index: FTS5 in SQLite, a tsvector in PostgreSQL. Only keywords reach a query. */
export class SearchIndex {
  readonly #db: Database;
  readonly #engine: Engine;

  constructor(db: Database, engine: Engine) {
    this.#db = db;
    this.#engine = engine;
  }

  async put(tx: Database, { seq, place, isDecided, ...entry }: IndexEntry): Promise<void> {
    const [question, words] = [entry.question, entry.words].map((it) => indexTerms(it).join(" "));
    const thread = indexTerms(entry.threadWords, THREAD_KEYWORDS).join(" ");
    const tokens = scopeTokens(place, isDecided);
    const insert = (table: Table, text = ""): Promise<unknown> =>
      (this.#engine === "sqlite"
        ? sql`insert into ${sql.table(table)} (rowid, scope, question, words) values (${BigInt(seq)}, ${tokens.join(" ")}, ${question}, ${text})`
        : sql`insert into ${sql.table(table)} values (${seq}, array_to_tsvector(${tokens}::text[])
            || setweight(to_tsvector('english', ${question}), 'A') || to_tsvector('english', ${text}))`
      ).execute(tx);
    await this.remove(tx, seq);
    await insert("search", words);
    if (thread) await insert("thread_search", `${words} ${thread}`);
  }

  async remove(tx: Database, seq: number): Promise<void> {
    for (const table of TABLES)
      await sql`delete from ${sql.table(table)} where rowid = ${BigInt(seq)}`.execute(tx);
  }

  /** The newest matches, newest first. */
  async find(query: Query): Promise<Hit[]> {
    const groups = query.anyOf
      .filter(({ length }) => length > 0)
      .slice(0, MAX_GROUPS)
      .map((keywords) =>
        keywords.slice(0, MAX_TERMS).flatMap((it) => termsForKeyword(it).slice(0, MAX_TERMS)),
      );
    if (groups.length === 0) return [];
    const { scope, among, onlyDecided = false } = query;
    const table = among === "threads" ? "thread_search" : "search";
    const tokens = scope && "channel" in scope ? scopeTokens(scope, onlyDecided).slice(-1) : [];
    const rowid = sql.ref(`${table}.rowid`);
    // A cross join makes SQLite begin with the index.
    const select = async (
      match: Expression<unknown>,
      order: Expression<unknown>,
    ): Promise<Hit[]> => {
      const { rows } = await sql<Hit>`
        select id, channel, councils.question, decided from ${sql.table(table)} cross join councils
        where seq = ${rowid} and ${match} and ${isWithin(scope)}
          ${onlyDecided ? sql`and decided = 1` : sql``}
        order by ${order} desc limit ${sql.lit(CANDIDATES)}`.execute(this.#db);
      return rows;
    };
    if (this.#engine === "sqlite") return select(sqliteMatch(table, groups, tokens, query), rowid);

    // PostgreSQL's index gives matches in no order, so a common word would read the whole record.
    // Asked for the key's order, it walks the key instead, and then a rare word would. Hence the
    // spans, and the `+ 0` that hides the key.
    const match = postgresMatch(table, groups, tokens, query);
    const hits: Hit[] = [];
    let last = await this.#lastSeq();
    for (let span = FIRST_SPAN; last > 0 && hits.length < CANDIDATES; span *= WIDENING) {
      const range = sql`between ${last - span + 1} and ${last}`;
      hits.push(
        ...(await select(sql`${match} and ${rowid} ${range} and seq ${range}`, sql`${rowid} + 0`)),
      );
      last -= span;
    }
    return hits.slice(0, CANDIDATES);
  }

  async #lastSeq(): Promise<number> {
    const row = await this.#db
      .selectFrom("councils")
      .select("seq")
      .orderBy("seq", "desc")
      .limit(1)
      .executeTakeFirst();
    return row?.seq ?? 0;
  }
}

function sqliteMatch(
  table: Table,
  groups: string[][],
  tokens: string[],
  { among }: Query,
): Expression<unknown> {
  const words = groups.map((terms) => `("${terms.join('" AND "')}")`).join(" OR ");
  const parts = [
    ...tokens.map((token) => `scope : "${token}"`),
    `{question${among === "questions" ? "" : " words"}} : (${words})`,
  ];
  return sql`${sql.table(table)} match ${parts.join(" AND ")}`;
}

function postgresMatch(
  table: Table,
  groups: string[][],
  tokens: string[],
  { among }: Query,
): Expression<unknown> {
  const words = groups
    .map((terms) => terms.map((it) => (among === "questions" ? `${it}:A` : it)))
    .map((terms) => `(${terms.join(" & ")})`)
    .join(" | ");
  const query = sql`to_tsquery('english', ${words})`;
  // A query of stop words alone is empty, and would leave the token to match the whole channel.
  return sql`numnode(${query}) > 0 and ${sql.table(table)}.words @@ (${tokens.join("")}::tsquery && ${query})`;
}

/**
 * The channel is a word in the index, so that a search of one never reads another's entries.
 * A decided council has a second such word, for the searches that want only those.
 */
function scopeTokens(place: Place, isDecided: boolean): string[] {
  const channel = hash("sha1", channelKey(place));
  return [`${channel}0`, ...(isDecided ? [`${channel}1`] : [])];
}
