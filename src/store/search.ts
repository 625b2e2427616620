import { hash } from "node:crypto";
import { type Expression, sql } from "kysely";
import { keywordsOf } from "../text/keywords.ts";
import { channelKey, type Place } from "../council/record/place.ts";
import type { Database, Engine } from "./tables.ts";

export interface IndexEntry {
  seq: number;
  place: Place;
  question: string;
  words: string;
  isDecided: boolean;
}

export interface Query {
  text: string;
  needs: "every word" | "any word";
  /** Null searches every channel, which only the command line may do. */
  place: Place | null;
  /** Matches only decided councils, and only by their questions. */
  precedents?: true;
}

export interface Hit {
  id: string;
  question: string;
  decided: number;
}

/** Ranking every match of a common word would take time in step with the whole record. */
const CANDIDATES = 200;
const MAX_TERMS = 32;

/** The full-text index: FTS5 in SQLite, a tsvector in PostgreSQL. Only keywords reach a query. */
export class SearchIndex {
  readonly #db: Database;
  readonly #engine: Engine;

  constructor(db: Database, engine: Engine) {
    this.#db = db;
    this.#engine = engine;
  }

  async put(tx: Database, { seq, place, isDecided, ...entry }: IndexEntry): Promise<void> {
    const [question, words] = [entry.question, entry.words].map((it) => keywordsOf(it).join(" "));
    const scope = scopeOf(place, isDecided);
    await this.remove(tx, seq);
    const insert =
      this.#engine === "sqlite"
        ? sql`insert into search (rowid, scope, question, words) values (${BigInt(seq)}, ${scope.join(" ")}, ${question}, ${words})`
        : sql`insert into search values (${seq}, array_to_tsvector(${scope}::text[])
            || setweight(to_tsvector('english', ${question}), 'A') || to_tsvector('english', ${words}))`;
    await insert.execute(tx);
  }

  async remove(tx: Database, seq: number): Promise<void> {
    await sql`delete from search where rowid = ${BigInt(seq)}`.execute(tx);
  }

  /** The newest matches, newest first. */
  async find(query: Query): Promise<Hit[]> {
    const terms = keywordsOf(query.text).slice(0, MAX_TERMS);
    if (terms.length === 0) return [];
    const scope = query.place ? scopeOf(query.place, query.precedents ?? false).slice(-1) : [];
    const matches = (this.#engine === "sqlite" ? sqliteMatch : postgresMatch)(terms, scope, query);
    const { rows } = await sql<Hit>`
      select id, question, decided from councils
      where seq in (select rowid from search where ${matches} order by rowid desc limit ${sql.lit(CANDIDATES)})
      order by seq desc`.execute(this.#db);
    return rows;
  }
}

function sqliteMatch(
  terms: string[],
  scope: string[],
  { needs, precedents }: Query,
): Expression<unknown> {
  const words = terms.map((term) => `"${term}"`).join(needs === "every word" ? " AND " : " OR ");
  const parts = [
    ...scope.map((token) => `scope : "${token}"`),
    `{question${precedents ? "" : " words"}} : (${words})`,
  ];
  return sql`search match ${parts.join(" AND ")}`;
}

function postgresMatch(
  terms: string[],
  scope: string[],
  { needs, precedents }: Query,
): Expression<unknown> {
  const words = terms
    .map((term) => (precedents ? `${term}:A` : term))
    .join(needs === "every word" ? " & " : " | ");
  const query = sql`to_tsquery('english', ${words})`;
  // A query of stop words alone is empty, and would leave the scope to match the whole channel.
  return sql`numnode(${query}) > 0 and words @@ (${scope.join("")}::tsquery && ${query})`;
}

/** The channel is a word in the index, so that a search never reads another channel's entries. */
function scopeOf(place: Place, isDecided: boolean): string[] {
  const channel = hash("sha1", channelKey(place));
  return [`${channel}0`, ...(isDecided ? [`${channel}1`] : [])];
}
