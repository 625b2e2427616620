import { EventEmitter, once } from "node:events";
import { LRUCache } from "lru-cache";
import type { Charter } from "../engine/record/charter.ts";
import { changesMatter } from "../debate/verdict/carry.ts";
import { type CouncilRecord, type Event, openRecord } from "../engine/record/record.ts";
import { councilStatus } from "../engine/steps.ts";
import { COMMAND } from "../lib/package.ts";
import { Refusal } from "../lib/errors.ts";
import { durably } from "./disk.ts";
import { blankBefore, EventRows, insertEvents } from "./events.ts";
import { insertCouncil, projectAll, projectCharter, projectState } from "./projection.ts";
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
import { appended, applyAll, eventRow, withMatter, type Write } from "./writes.ts";
import { t } from "../words/words.ts";

const CACHED_RECORDS = 400;
/** Each prompt holds the whole context, so records differ in size a thousandfold. */
const CACHED_CHARACTERS = 24_000_000;

interface Change {
  events: Event[];
}

/** The record after a change, and the other councils of its matter that followed it. */
interface Updated {
  record: CouncilRecord;
  followers: CouncilRecord[];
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
    const opened = (): CouncilRecord => openRecord(upgradeCharter(charter), Date.now());
    if (charter.parent?.relation === "redo")
      return this.#createRedo(opened, charter.parent.id, source);
    const record = opened();
    if (await durably(this.#db, this.#engine, (db) => insertCouncil(db, record, source)))
      return this.#remember(record);
    const first = this.#db.selectFrom("councils").select("id").where("source", "=", source);
    return this.load((await first.executeTakeFirstOrThrow()).id);
  }

  /** A redo joins its matter as it is stored. Of two at once, the second finds its parent redone. */
  async #createRedo(
    opened: () => CouncilRecord,
    parentId: string,
    source: string,
  ): Promise<CouncilRecord> {
    for (;;) {
      const parent = await this.load(parentId);
      const earlier = await this.convenedBy(source);
      if (earlier) return earlier;
      if (parent.redoneIn)
        throw new Refusal(
          t(
            "Council {id} already has a redo, council {redo}, so I did not start another. Once its card is up, send your correction again.",
            { id: parentId, redo: parent.redoneIn },
          ),
        );
      const redo = opened();
      const others = [...(await this.matter(parent)), redo];
      const followed: Event = { type: "followed", childId: redo.charter.id, isRedo: true };
      const writes = withMatter(appended(parent, [followed], redo.convenedAt), others);
      if (await this.#commit(writes, (tx) => insertCouncil(tx, redo, source)))
        return this.load(redo.charter.id);
    }
  }

  /** The councils of this one's matter, with the forgotten ones. Oldest first. */
  async matter(record: CouncilRecord): Promise<CouncilRecord[]> {
    const { parent } = record.charter;
    const redone = parent?.relation === "redo" && (await this.find(parent.id));
    return redone ? this.matter(redone) : this.#withRedos(record);
  }

  async #withRedos(record: CouncilRecord): Promise<CouncilRecord[]> {
    const matter = [record];
    for (const id of record.children) {
      const child = await this.find(id);
      if (child?.charter.parent?.relation === "redo")
        matter.push(...(await this.#withRedos(child)));
    }
    return matter;
  }

  /** Joins a matter that an earlier release stored, in which each council had decisions of its own. */
  async join(id: string): Promise<void> {
    for (;;) {
      const record = await this.load(id);
      const matter = await this.matter(record);
      const writes = matter.length > 1 ? withMatter(appended(record, [], Date.now()), matter) : [];
      if (writes.length === 0 || (await this.#commit(writes))) return;
    }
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
  update<T extends Change>(id: string, decide: Decide<T>): Promise<T & Updated> {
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

  async #update<T extends Change>(id: string, decide: Decide<T>): Promise<T & Updated> {
    // A write that succeeds proves the cached record current. A refusal or no events proves nothing,
    // so `decide` is then asked again with a fresh one.
    let cached = this.#cache.get(id);
    for (; ; cached = undefined) {
      const before = cached ?? (await this.load(id));
      const now = Date.now();
      const decision = cached ? unlessRefused(() => decide(before, now)) : decide(before, now);
      if (!decision?.events.length) {
        if (decision && !cached) return { ...decision, record: before, followers: [] };
        continue;
      }
      const write = appended(before, decision.events, now);
      const writes = changesMatter(before, write.after)
        ? withMatter(write, await this.matter(before))
        : [write];
      if (await this.#commit(writes)) {
        const [record = before, ...followers] = writes.map(({ after }) => after);
        return { ...decision, record, followers };
      }
    }
  }

  /** Stores all or nothing. False if another writer got in first on any of the records. */
  async #commit(writes: Write[], first?: (tx: Database) => Promise<boolean>): Promise<boolean> {
    const [only] = writes;
    const isStored =
      only && writes.length === 1 && keepsRow(only) && only.events.every(isRoutine)
        ? await this.#events.insert(eventRow(only))
        : await this.#transact(writes, first);
    if (!isStored) return false;
    for (const { after } of writes) this.#changes.emit(this.#remember(after).charter.id);
    return true;
  }

  async #transact(writes: Write[], first?: (tx: Database) => Promise<boolean>): Promise<boolean> {
    const store = async (tx: Database): Promise<void> => {
      if (first && !(await first(tx))) throw new Overtaken();
      if ((await insertEvents(tx, writes.map(eventRow))).includes(false)) throw new Overtaken();
      for (const write of writes) await this.#project(tx, write);
    };
    try {
      await durably(this.#db, this.#engine, (db) => db.transaction().execute(store));
      return true;
    } catch (error) {
      if (error instanceof Overtaken) return false;
      throw error;
    }
  }

  async #project(tx: Database, write: Write): Promise<void> {
    if (keepsRow(write)) return;
    const { after, events } = write;
    if (events.some(isRedaction))
      await Promise.all([blankBefore(tx, eventRow(write)), projectCharter(tx, after)]);
    if (events.every(({ type }) => type === "post" || type === "quoted"))
      await projectState(tx, after);
    else await projectAll(tx, this.#index, after);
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

/** Rolls back a transaction that another writer got in ahead of. */
class Overtaken extends Error {}

/** These events change nothing in the council's row, which the reconciler already counts as awake. */
function keepsRow({ before, after, events }: Write): boolean {
  if (events.some(isRedaction)) return false;
  const staysRunning = councilStatus(before) === "running" && councilStatus(after) === "running";
  const isPosting =
    events.every(({ type }) => type === "post") && before.posts.card?.state !== "refused";
  return staysRunning || isPosting;
}

function isRedaction({ type }: Event): boolean {
  return type === "redacted";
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

function unlessRefused<T>(decide: () => T): T | undefined {
  try {
    return decide();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function ignore(): void {}
