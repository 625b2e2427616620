// Reads history within Slack's rate limit, and tells a thread when that will take minutes.
import { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import { ChatError } from "../../src/chat/contract.ts";
import { memo } from "../../src/lib/memo.ts";
import type { SlackMessage } from "./content.ts";
import type { Session } from "./session.ts";
import { AS_WRITTEN } from "./render.ts";
import { phrase, t } from "../../src/words/words.ts";
import { escapePlain } from "./markup.ts";

/** Several of Slack's one-minute waits. A reading that nobody has come back to by then is over. */
const KEPT_MS = 180_000;
/** The inbox gives a message 30 minutes, and other threads share the same allowance. */
const MAX_MINUTES = 15;

type Method = "history" | "replies";

/** The pages of a thread that were read before a failure. */
export interface Bookmark {
  messages: (SlackMessage & { reply_count?: number })[];
  cursor: string | undefined;
  pages: number;
}

class HistoryLimited extends ChatError {
  readonly waitMs: number;

  constructor(waitMs: number) {
    super(
      phrase("Slack limits how often this app may read messages. Try again in {seconds} s.", {
        seconds: Math.ceil(waitMs / 1000),
      }),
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
  /** The three caches are by `channel:ts`. */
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

/** If Slack makes the reading wait, says so once in `thread`, or refuses one that would take too long. */
export async function announcingWait<T>(
  session: Session,
  channel: string,
  thread: string,
  reading: Promise<T>,
): Promise<T> {
  const { announced, bookmarks } = historyLimit(session);
  const key = `${channel}:${thread}`;
  try {
    const read = await reading;
    announced.delete(key);
    return read;
  } catch (cause) {
    if (!(cause instanceof HistoryLimited)) throw cause;
    const pages = pagesLeft(bookmarks.get(key));
    const minutes = Math.ceil(((pages ?? 1) * cause.waitMs) / 60_000);
    const isKnown = pages !== null;
    if (minutes > MAX_MINUTES) {
      throw new ChatError(
        phrase(
          "Slack limits how fast this app may read messages, so this thread would take {isKnown, select, true {about} other {at least}} {minutes, plural, one {a minute} other {# minutes}}. Ask in a new thread, with a summary. An app that is created in your own workspace has no such limit.",
          { isKnown, minutes },
        ),
        null,
        { cause },
      );
    }
    if (!announced.get(key)) {
      announced.set(key, true);
      const text = t(
        "Slack limits how fast this app may read messages, so reading this conversation will take {isKnown, select, true {about} other {at least}} {minutes, plural, one {a minute} other {# minutes}}.",
        { isKnown, minutes },
      );
      await say(session, channel, thread, text).catch((err: unknown) => {
        announced.delete(key);
        session.log.warn({ err }, "could not say that a thread is read slowly");
      });
    }
    cause.isAnnounced = announced.has(key);
    throw cause;
  }
}

/** Null before the first page, which states the thread's length. */
function pagesLeft(bookmark: Bookmark | undefined): number | null {
  const replies = bookmark?.messages[0]?.reply_count;
  if (!bookmark || replies === undefined) return null;
  const { messages, pages } = bookmark;
  return Math.max(1, Math.ceil(((replies + 1 - messages.length) * pages) / messages.length));
}

async function say(
  { client }: Session,
  channel: string,
  thread: string,
  words: string,
): Promise<void> {
  const text = escapePlain(words);
  const blocks = [{ type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] }];
  await client.chat.postMessage({ channel, thread_ts: thread, text, blocks, ...AS_WRITTEN });
}
