/** Messages in different channels may arrive out of order. The inbox recognises one read twice. */
const OVERLAP_MS = 5_000;

/** Times that outlast the process. `advance` never moves one back. */
export interface CursorStore {
  read(key: string): Promise<number | null>;
  advance(key: string, at: number): Promise<void>;
}

interface Progress {
  newestAt: number;
  savedAt: number;
  unfinished: Set<{ from: number }>;
}

/** Keeps each server's cursor behind all that a crash could still lose. Times are Discord's own. */
export class CursorKeeper {
  readonly #cursors: CursorStore;
  readonly #servers = new Map<string, Progress>();

  constructor(cursors: CursorStore) {
    this.#cursors = cursors;
  }

  /** A server that is seen for the first time begins at `newestAt`, so nothing older is answered. */
  async readOrBegin(guildId: string, newestAt: number): Promise<number> {
    const cursor = await this.#cursors.read(keyOf(guildId));
    if (cursor === null) await this.#cursors.advance(keyOf(guildId), newestAt);
    return cursor ?? newestAt;
  }

  hearing(guildId: string, sentAt: number, work: Promise<void>): Promise<void> {
    return this.#hold(guildId, sentAt, sentAt, () => work);
  }

  catchingUp(guildId: string, newestAt: number, work: () => Promise<void>): Promise<void> {
    return this.#hold(guildId, 0, newestAt, work);
  }

  async save(): Promise<void> {
    for (const [guildId, progress] of this.#servers) {
      const held = [...progress.unfinished].map(({ from }) => from);
      const at = Math.min(progress.newestAt, ...held) - OVERLAP_MS;
      if (at <= progress.savedAt) continue;
      await this.#cursors.advance(keyOf(guildId), at);
      progress.savedAt = at;
    }
  }

  /** If the work fails, the cursor stays behind it for the next process. */
  async #hold(guildId: string, from: number, to: number, work: () => Promise<void>): Promise<void> {
    const progress = this.#servers.get(guildId) ?? {
      newestAt: 0,
      savedAt: 0,
      unfinished: new Set(),
    };
    this.#servers.set(guildId, progress);
    const span = { from };
    progress.unfinished.add(span);
    await work();
    progress.unfinished.delete(span);
    progress.newestAt = Math.max(progress.newestAt, to);
  }
}

function keyOf(guildId: string): string {
  return `discord:${guildId}`;
}
