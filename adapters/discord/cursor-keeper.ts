// Discord does not resend what a stopped bot missed. So each server has a stored cursor: a time up to
// which every message has been taken in, and from which the next start reads. Times are Discord's own.

/** Messages in different channels may arrive out of order. The inbox recognises one read twice. */
const OVERLAP_MS = 5_000;

/** Times that outlast the process. `advance` never moves one back. */
export interface CursorStore {
  read(key: string): Promise<number | null>;
  advance(key: string, at: number): Promise<void>;
}

/** When the first and the last of some messages were sent. */
interface Period {
  from: number;
  to: number;
}

interface ServerProgress {
  /** The messages that are still being taken in, which a crash would lose. */
  unfinished: Set<Period>;
  /** The time of the newest message that has been taken in. */
  finishedUpTo: number;
  savedCursor: number;
}

/** Moves each server's cursor forward, but never past a message that is still being taken in. */
export class CursorKeeper {
  readonly #store: CursorStore;
  readonly #servers = new Map<string, ServerProgress>();

  constructor(store: CursorStore) {
    this.#store = store;
  }

  /** A server that is seen for the first time begins at `newestAt`, so nothing older is answered. */
  async readOrBegin(guildId: string, newestAt: number): Promise<number> {
    const cursor = await this.#store.read(cursorKey(guildId));
    if (cursor === null) await this.#store.advance(cursorKey(guildId), newestAt);
    return cursor ?? newestAt;
  }

  /** Keeps the cursor before one new message until `takingIn` resolves. */
  holdForMessage(guildId: string, sentAt: number, takingIn: Promise<void>): Promise<void> {
    return this.#hold(guildId, { from: sentAt, to: sentAt }, () => takingIn);
  }

  /** Keeps the cursor where it is until the missed messages, up to `newestAt`, have been read. */
  holdForCatchUp(guildId: string, newestAt: number, catchUp: () => Promise<void>): Promise<void> {
    return this.#hold(guildId, { from: 0, to: newestAt }, catchUp);
  }

  /** Stores each cursor that can move forward. */
  async save(): Promise<void> {
    for (const [guildId, server] of this.#servers) {
      const cursor = safeCursor(server);
      if (cursor <= server.savedCursor) continue;
      await this.#store.advance(cursorKey(guildId), cursor);
      server.savedCursor = cursor;
    }
  }

  /** If `work` fails, its period stays unfinished, so that the next start reads it again. */
  async #hold(guildId: string, period: Period, work: () => Promise<void>): Promise<void> {
    const server = this.#servers.get(guildId) ?? noProgress();
    this.#servers.set(guildId, server);
    server.unfinished.add(period);
    await work();
    server.unfinished.delete(period);
    server.finishedUpTo = Math.max(server.finishedUpTo, period.to);
  }
}

function noProgress(): ServerProgress {
  return { unfinished: new Set(), finishedUpTo: 0, savedCursor: 0 };
}

function safeCursor({ unfinished, finishedUpTo }: ServerProgress): number {
  const unfinishedStarts = [...unfinished].map(({ from }) => from);
  return Math.min(finishedUpTo, ...unfinishedStarts) - OVERLAP_MS;
}

function cursorKey(guildId: string): string {
  return `discord:${guildId}`;
}
