import { channelKey, type Place } from "../engine/record/place.ts";
import { isoDate } from "../text/dates.ts";
import { isWithin, type Located, type Scope } from "./scope.ts";
import type { Database } from "./tables.ts";

export interface Listing {
  id: string;
  question: string;
  status: string;
  convenedAt: number;
  flow: string;
  channel: string;
  decided: number;
  revisitOn: string | null;
}

/** Not everyone presses Done, so a due date counts only this long after it. */
const OVERDUE_MS = 14 * 86_400_000;

/** Finds councils without reading their events. */
export class CouncilQueries {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Newest first. */
  latest(limit: number): Promise<Listing[]> {
    return this.#db
      .selectFrom("councils")
      .select([
        "id",
        "question",
        "status",
        "convened_at as convenedAt",
        "flow",
        "channel",
        "decided",
        "revisit_on as revisitOn",
      ])
      .orderBy("seq", "desc")
      .limit(limit)
      .execute();
  }

  /** Newest first. */
  async inThread(place: Place): Promise<string[]> {
    const rows = await this.#db
      .selectFrom("councils")
      .select("id")
      .where((is) => is.and({ channel: channelKey(place), thread: place.thread ?? "" }))
      .orderBy("convened_at", "desc")
      .execute();
    return rows.map(({ id }) => id);
  }

  /** Those that are under way, undecided, due or ready for a revisit. Newest first. */
  open(scope: Scope, limit: number, now: number, personId?: string): Promise<Located[]> {
    return this.#db
      .selectFrom("councils")
      .select(["id", "channel"])
      .where(isWithin(scope))
      .where("replay", "=", 0)
      .$if(personId !== undefined, (query) => query.where("waits_for", "=", personId ?? ""))
      .where((is) =>
        is.or([
          is("status", "in", ["running", "waiting"]),
          is.and({ status: "finished", decided: 0, needs_decision: 1 }),
          is("revisit_on", "<=", isoDate(now)),
          is("due_on", ">=", isoDate(now - OVERDUE_MS)),
        ]),
      )
      .orderBy("seq", "desc")
      .limit(limit)
      .execute();
  }

  /** The latest decision first. */
  decided(scope: Scope, limit: number): Promise<Located[]> {
    return this.#db
      .selectFrom("councils")
      .select(["id", "channel"])
      .where(isWithin(scope))
      .where("replay", "=", 0)
      .where("decided_at", "is not", null)
      .orderBy("decided_at", "desc")
      .limit(limit)
      .execute();
  }

  /** The councils that have this one as their parent, or whose referee was told of it. */
  async having(relation: "parent" | "precedent", id: string): Promise<string[]> {
    const rows = await this.#db
      .selectFrom("councils")
      .select("id")
      .where(relation, "=", id)
      .execute();
    return rows.map((row) => row.id);
  }

  /** Those that have not been forgotten. */
  convenedBefore(time: number): Promise<Pick<Listing, "id" | "channel" | "convenedAt">[]> {
    return this.#db
      .selectFrom("councils")
      .select(["id", "channel", "convened_at as convenedAt"])
      .where("convened_at", "<", time)
      .where("status", "<>", "forgotten")
      .execute();
  }

  /**
   * The councils that may have a step to take or a message to bring up to date, oldest first.
   * One that was convened or changed within `graceMs` is left to the process that did it.
   */
  async awake(now: number, graceMs = 0): Promise<string[]> {
    const rows = await this.#db
      .selectFrom("councils")
      .select("id")
      .where("wake_at", "<=", now)
      .where("convened_at", "<=", now - graceMs)
      .where((is) =>
        is.not(
          is.exists(
            is
              .selectFrom("events")
              .select("number")
              .whereRef("council_id", "=", "councils.id")
              .where("at", ">", now - graceMs),
          ),
        ),
      )
      .orderBy("wake_at")
      .execute();
    return rows.map(({ id }) => id);
  }

  /** Keeps a council out of `awake` until then, or for good, unless it has changed since `revision`. */
  async rest(id: string, revision: number, until: number | null): Promise<void> {
    await this.#db
      .updateTable("councils")
      .set({ wake_at: until })
      .where("id", "=", id)
      .where("revision", "<=", revision)
      .execute();
  }
}
