import { ChatError } from "../../src/chat/contract.ts";
import { type Bookmark, HistoryLimited, historyLimit } from "./history-limit.ts";
import { AS_WRITTEN } from "./render.ts";
import type { Session } from "./session.ts";

/** The inbox gives a message 30 minutes, and other threads share the same allowance. */
const MAX_MINUTES = 15;
const CAUSE = "Slack limits how fast this app may read messages";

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
    const time = `${pages === null ? "at least" : "about"} ${minutes === 1 ? "a minute" : `${minutes} minutes`}`;
    if (minutes > MAX_MINUTES) {
      throw new ChatError(
        `${CAUSE}, so this thread would take ${time}. Ask in a new thread, with a summary. An app that is created in your own workspace has no such limit.`,
        null,
        { cause },
      );
    }
    if (!announced.get(key)) {
      announced.set(key, true);
      const text = `${CAUSE}, so reading this conversation will take ${time}.`;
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
  text: string,
): Promise<void> {
  const blocks = [{ type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] }];
  await client.chat.postMessage({ channel, thread_ts: thread, text, blocks, ...AS_WRITTEN });
}
