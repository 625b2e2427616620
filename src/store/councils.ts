import { EventEmitter, once } from "node:events";
import { LRUCache } from "lru-cache";
import type { Charter } from "../engine/record/charter.ts";
import { channelKey } from "../engine/record/place.ts";
import { applyEvent, type CouncilRecord, type Event, openRecord } from "../engine/record/record.ts";
import { councilStatus } from "../engine/steps.ts";
import { COMMAND } from "../lib/package.ts";
import { Refusal } from "../lib/errors.ts";
import { durably } from "./disk.ts";
import { blankBefore, EventRows, insertEvents } from "./events.ts";
import { projectAll, projectCharter, projectState, stateColumns } from "./projection.ts";
import type { SearchIndex } from "./search.ts";
import { type Database, type Engine, fromJson } from "./tables.ts";
import {
  type StoredCharter,
  type StoredEvent,
  upgradeCharter,
  upgradeDecisions,
  upgradeEvent,
  upgradeStances,
} from "./upgrade.ts";
import { t } from "../words/words.ts";

const CACHED_RECORDS = 400;
/** Each prompt holds the whole context, so records differ in size a thousandfold. */
const CACHED_CHARACTERS = 24_000_000;

interface Change {
  events: Event[];
}

type Decide<T extends Change> = (record: CouncilRecord, now: number) => T;

/** Reads and appends to records. */
export class Councils {
  readonly #db: Database;
  readonly #engine: Engine;
  readonly #index: SearchIndex;
  readonly #events: EventRows;
  readonly #lastUpdates = new Map<string, Promise<void>>();
  /** Even a redaction is an event, so a cached record only needs the ones that came after it. */
  readonly #cache = new LRUCache<string, CouncilRecord>({
    max: CACHED_RECORDS,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: charactersIn,
  });
  readonly #changes = new EventEmitter().setMaxListeners(0);

  constructor(db: Database, engine: Engine, index: SearchIndex) {
    this.#db = db;
    this.#engine = engine;
    this.#index = index;
    this.#events = new EventRows(db);
  }

  /** If `source` has already convened a council, returns that one and creates none. */
  async create(charter: Charter, source: string): Promise<CouncilRecord> {
    // A follow-up may have copied an old council's context, and changed its labels.
    const record = openRecord(upgradeCharter(charter), Date.now());
    const { id, place, question, flow, replay, precedent, parent } = charter;
    const created = await durably(this.#db, this.#engine, (db) =>
      db
        .insertInto("councils")
        .values({
          id,
          source,
          question,
          channel: channelKey(place),
          flow,
          replay: Number(replay),
          precedent: precedent?.id ?? null,
          parent: parent?.id ?? null,
          thread: place.thread ?? "",
          waits_for: charter.asker.id,
          ...stateColumns(record),
          charter: JSON.stringify(charter),
          convened_at: record.convenedAt,
        })
        .onConflict((conflict) => conflict.column("source").doNothing())
        .returning("id")
        .executeTakeFirst(),
    );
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
    if (!record)
      throw new Refusal(
        t('There is no council {id}. "{command} list" shows their ids.', { id, command: COMMAND }),
      );
    return record;
  }

  async find(id: string): Promise<CouncilRecord | undefined> {
    let record = this.#cache.get(id) ?? (await this.#findCharter(id));
    if (!record) return undefined;
    const rows = await this.#events.after({ id, revision: record.revision });
    for (const { number, at, batch } of rows) {
      // A blanked row holds no event, but keeps its place in the count.
      const events = fromJson<StoredEvent[]>(batch).map(upgradeEvent);
      record = applyAll({ ...record, revision: number - 1 }, events, at);
    }
    return this.#remember(upgradeStances(upgradeDecisions(record)));
  }

  /**
   * Appends the events that `decide` draws from the latest record. If another writer gets in first,
   * `decide` is asked again, so it must have no effects.
   */
  update<T extends Change>(id: string, decide: Decide<T>): Promise<T & { record: CouncilRecord }> {
    // A round's turns begin and end together. Taken one at a time, their writes never collide.
    const update = (this.#lastUpdates.get(id) ?? Promise.resolve()).then(() =>
      this.#update(id, decide),
    );
    const last = update.then(ignore, ignore).then(() => {
      if (this.#lastUpdates.get(id) === last) this.#lastUpdates.delete(id);
    });
    this.#lastUpdates.set(id, last);
    return update;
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

  async #update<T extends Change>(
    id: string,
    decide: Decide<T>,
  ): Promise<T & { record: CouncilRecord }> {
    // A write that succeeds proves the cached record current. A refusal or no events proves nothing,
    // so `decide` is then asked again with a fresh one.
    let cached = this.#cache.get(id);
    for (; ; cached = undefined) {
      const before = cached ?? (await this.load(id));
      const now = Date.now();
      const decision = cached ? unlessRefused(() => decide(before, now)) : decide(before, now);
      if (!decision?.events.length) {
        if (decision && !cached) return { ...decision, record: before };
        continue;
      }
      const record = applyAll(before, decision.events, now);
      if (await this.#write(before, record, decision.events, now)) {
        this.#remember(record);
        this.#changes.emit(id);
        return { ...decision, record };
      }
    }
  }

  #write(
    before: CouncilRecord,
    after: CouncilRecord,
    events: Event[],
    at: number,
  ): Promise<boolean> {
    const row = {
      council_id: before.charter.id,
      number: before.revision + 1,
      at,
      batch: JSON.stringify(events),
    };
    const isRedaction = events.some(({ type }) => type === "redacted");
    // These events change nothing in the council's row, which the reconciler already counts as awake.
    const staysRunning = councilStatus(before) === "running" && councilStatus(after) === "running";
    const isPosting =
      events.every(({ type }) => type === "post") && before.posts.card?.state !== "refused";
    const keepsRow = (staysRunning || isPosting) && !isRedaction;
    if (keepsRow && events.every(isRoutine)) return this.#events.insert(row);
    const write = async (tx: Database): Promise<boolean> => {
      const [isFirst] = await insertEvents(tx, [row]);
      if (!isFirst) return false;
      if (keepsRow) return true;
      if (isRedaction) await Promise.all([blankBefore(tx, row), projectCharter(tx, after)]);
      if (events.every(({ type }) => type === "post" || type === "quoted"))
        await projectState(tx, after);
      else await projectAll(tx, this.#index, after);
      return true;
    };
    return durably(this.#db, this.#engine, (db) => db.transaction().execute(write));
  }

  async #findCharter(id: string): Promise<CouncilRecord | undefined> {
    const row = await this.#db
      .selectFrom("councils")
      .select(["charter", "convened_at"])
      .where("id", "=", id)
      .executeTakeFirst();
    return row && openRecord(upgradeCharter(fromJson<StoredCharter>(row.charter)), row.convened_at);
  }

  #remember(record: CouncilRecord): CouncilRecord {
    const { id } = record.charter;
    if (record.revision > (this.#cache.peek(id)?.revision ?? -1)) this.#cache.set(id, record);
    return record;
  }
}

/** The bot's own work, which it does again if a power cut undoes it. */
function isRoutine(event: Event): boolean {
  if (event.type === "requested") return !event.request.pastedBy;
  return event.type === "ended" || event.type === "turn" || event.type === "post";
}

function charactersIn({ charter, attempts }: CouncilRecord): number {
  const texts = [
    ...charter.sources.map(({ text }) => text),
    ...attempts.flatMap(({ prompt, result }) => [prompt, result?.raw ?? ""]),
  ];
  return texts.reduce((total, text) => total + text.length, 1);
}

function applyAll(record: CouncilRecord, events: Event[], at: number): CouncilRecord {
  return events.reduce((result, event) => applyEvent(result, event, at), record);
}

function unlessRefused<T>(decide: () => T): T | undefined {
  try {
    return decide();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function ignore(): void {}
