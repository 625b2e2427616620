import { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import { ChatError } from "../../src/chat/contract.ts";
import { memo } from "../../src/lib/memo.ts";
import type { SlackMessage } from "./content.ts";
import type { Session } from "./session.ts";

/** Several of Slack's one-minute waits. A reading that nobody has come back to by then is over. */
const KEPT_MS = 180_000;

type Method = "history" | "replies";

/** The pages of a thread that were read before a failure. */
export interface Bookmark {
  messages: (SlackMessage & { reply_count?: number })[];
  cursor: string | undefined;
  pages: number;
}

export class HistoryLimited extends ChatError {
  readonly waitMs: number;

  constructor(waitMs: number) {
    super(
      `Slack limits how often this app may read messages. Try again in ${Math.ceil(waitMs / 1000)} s.`,
      waitMs,
    );
    this.waitMs = waitMs;
  }
}

function recent<Value extends object | true>(): LRUCache<string, Value> {
  return new LRUCache({ max: 100, ttl: KEPT_MS, updateAgeOnGet: true });
}

/** Slack gives a distributed app 15 messages once a minute, so one reading may take many tries. */
class HistoryLimit {
  /** These three are by `channel:ts`. */
  readonly bookmarks = recent<Bookmark>();
  readonly announced = recent<true>();
  /** Each try looks up the asking message first, which would use up the minute's one call. */
  readonly fetched = recent<SlackMessage>();
  readonly #notBefore = { history: 0, replies: 0 };

  get isInForce(): boolean {
    return Date.now() < this.#notBefore.replies + KEPT_MS;
  }

  /** Sends nothing until the last Retry-After has passed. */
  async call<T>(method: Method, request: () => Promise<T>): Promise<T> {
    const leftMs = this.#notBefore[method] - Date.now();
    if (leftMs > 0) throw new HistoryLimited(leftMs);
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof webApi.WebAPIRateLimitedError)) throw error;
      this.#notBefore[method] = Date.now() + error.retryAfter * 1000;
      throw new HistoryLimited(error.retryAfter * 1000);
    }
  }
}

export const historyLimit = memo((_session: Session) => new HistoryLimit());
