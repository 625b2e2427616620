import { EventEmitter, once } from "node:events";
import { LRUCache } from "lru-cache";
import type { Charter } from "../council/charter.ts";
import { channelKey } from "../council/place.ts";
import { apply, type CouncilRecord, type Event, openRecord } from "../council/record.ts";
import { statusOf } from "../council/steps.ts";
import { Refusal } from "../errors.ts";
import { projectAll, projectState, stateOf } from "./projection.ts";
import type { SearchIndex } from "./search.ts";
import { type Database, fromJson } from "./tables.ts";

const CACHED_RECORDS = 400;

/** Reads and appends to records. */
export class Councils {
  readonly #db: Database;
  readonly #index: SearchIndex;
  /** Even a redaction is an event, so a cached record only needs the ones that came after it. */
  readonly #cache = new LRUCache<string, CouncilRecord>({ max: CACHED_RECORDS });
  readonly #changes = new EventEmitter().setMaxListeners(0);

  constructor(db: Database, index: SearchIndex) {
    this.#db = db;
    this.#index = index;
  }

  /** Returns the council that `source` has already convened, if it has. */
  async create(charter: Charter, source: string): Promise<CouncilRecord> {
    const record = openRecord(charter, Date.now());
    const { id, place, question, flow, replay, precedent } = charter;
    const created = await this.#db
      .insertInto("councils")
      .values({
        id,
        source,
        question,
        channel: channelKey(place),
        flow,
        replay: Number(replay),
        precedent: precedent?.id ?? null,
        thread: place.thread ?? "",
        ...stateOf(record),
        charter: JSON.stringify(charter),
        convened_at: record.convenedAt,
      })
      .onConflict((conflict) => conflict.column("source").doNothing())
      .returning("id")
      .executeTakeFirst();
    if (created) return this.#remember(record);
    const first = this.#db.selectFrom("councils").select("id").where("source", "=", source);
    return this.load((await first.executeTakeFirstOrThrow()).id);
  }

  async convenedBy(source: string): Promise<CouncilRecord | undefined> {
    const row = await this.#db
      .selectFrom("councils")
      .select("id")
      .where("source", "=", source)
      .executeTakeFirst();
    return row && this.load(row.id);
  }

  async load(id: string): Promise<CouncilRecord> {
    const record = await this.find(id);
    if (!record) throw new Refusal(`There is no council ${id}. "council list" shows their ids.`);
    return record;
  }

  async find(id: string): Promise<CouncilRecord | undefined> {
    let record = this.#cache.get(id) ?? (await this.#findCharter(id));
    if (!record) return undefined;
    const rows = await this.#db
      .selectFrom("events")
      .select(["number", "at", "batch"])
      .where("council_id", "=", id)
      .where("number", ">", record.revision)
      .orderBy("number")
      .execute();
    for (const { number, at, batch } of rows) {
      // A blanked row holds no event, but keeps its place in the count.
      record = applyAll({ ...record, revision: number - 1 }, fromJson<Event[]>(batch), at);
    }
    return this.#remember(record);
  }

  /**
   * Appends the events that `decide` draws from the latest record. If another writer gets in first,
   * `decide` is asked again, so it must have no effects.
   */
  async update<T extends { events: Event[] }>(
    id: string,
    decide: (record: CouncilRecord, now: number) => T,
  ): Promise<T & { record: CouncilRecord }> {
    for (;;) {
      const before = await this.load(id);
      const now = Date.now();
      const decision = decide(before, now);
      if (decision.events.length === 0) return { ...decision, record: before };
      const record = applyAll(before, decision.events, now);
      if (await this.#write(before, record, decision.events, now)) {
        this.#remember(record);
        this.#changes.emit(id);
        return { ...decision, record };
      }
    }
  }

  async append(id: string, event: Event): Promise<CouncilRecord> {
    return (await this.update(id, () => ({ events: [event] }))).record;
  }

  /** Resolves at the next change made by this process. Changes by others show after `pollMs`. */
  async nextChange(id: string, pollMs: number): Promise<void> {
    const poll = new AbortController();
    const timer = setTimeout(() => poll.abort(), pollMs);
    await once(this.#changes, id, { signal: poll.signal }).catch(() => null);
    clearTimeout(timer);
  }

  async #write(
    before: CouncilRecord,
    after: CouncilRecord,
    events: Event[],
    at: number,
  ): Promise<boolean> {
    const { id } = before.charter;
    const row = { council_id: id, number: before.revision + 1, at, batch: JSON.stringify(events) };
    const insert = async (db: Database): Promise<boolean> => {
      const query = db.insertInto("events").values(row);
      const result = await query.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
      return result.numInsertedOrUpdatedRows === 1n;
    };
    // A running council is already awake and listed as running, which is all that its row says.
    const isRedaction = events.some(({ type }) => type === "redacted");
    if (statusOf(before) === "running" && statusOf(after) === "running" && !isRedaction)
      return insert(this.#db);
    return this.#db.transaction().execute(async (tx) => {
      if (!(await insert(tx))) return false;
      if (isRedaction) await blankBefore(tx, row.number, after);
      if (events.every(({ type }) => type === "post" || type === "echoed"))
        await projectState(tx, after);
      else await projectAll(tx, this.#index, after);
      return true;
    });
  }

  async #findCharter(id: string): Promise<CouncilRecord | undefined> {
    const row = await this.#db
      .selectFrom("councils")
      .select(["charter", "convened_at"])
      .where("id", "=", id)
      .executeTakeFirst();
    return row && openRecord(fromJson<Charter>(row.charter), row.convened_at);
  }

  #remember(record: CouncilRecord): CouncilRecord {
    const { id } = record.charter;
    if (record.revision > (this.#cache.peek(id)?.revision ?? -1)) this.#cache.set(id, record);
    return record;
  }
}

/** The rows stay, so that a writer with an old record still finds its number taken. */
async function blankBefore(
  tx: Database,
  number: number,
  { charter }: CouncilRecord,
): Promise<void> {
  await tx
    .updateTable("events")
    .set({ batch: "[]" })
    .where("council_id", "=", charter.id)
    .where("number", "<", number)
    .execute();
  await tx
    .updateTable("councils")
    .set({ charter: JSON.stringify(charter), question: charter.question, precedent: null })
    .where("id", "=", charter.id)
    .execute();
}

function applyAll(record: CouncilRecord, events: Event[], at: number): CouncilRecord {
  return events.reduce((result, event) => apply(result, event, at), record);
}
