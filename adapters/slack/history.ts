import type { Place } from "../../src/engine/record/place.ts";
import type { Message } from "../../src/chat/contract.ts";
import { retryAfterMs, slackErrorCode } from "./errors.ts";
import { isOurs, type SlackMessage } from "./content.ts";
import { announcingWait, type Bookmark, historyLimit } from "./history-limit.ts";
import { isSlackSpeech } from "./messages.ts";
import { fromSlackMessage } from "./resolve.ts";
import type { Session } from "./session.ts";

const PAGE_SIZE = 200;
/** Outside a thread, how far back a post of unknown outcome is looked for. */
const MAX_SEARCHED_MESSAGES = 1000;

export async function readSlackThread(
  session: Session,
  place: Place,
  limit: number,
): Promise<Message[]> {
  if (place.thread === null) return [];
  const reading = takeSpoken(scan(session, place), limit + 1);
  return resolveAll(session, await announcingWait(session, place.channel, place.thread, reading));
}

export async function readRecentOnSlack(
  session: Session,
  place: Place,
  beforeId: string,
  count: number,
): Promise<Message[]> {
  const reading = takeSpoken(scanChannel(session, place.channel, beforeId), count);
  const newestFirst = await announcingWait(session, place.channel, beforeId, reading);
  return resolveAll(session, newestFirst.toReversed());
}

export async function readSlackMessage(
  session: Session,
  place: Place,
  id: string,
): Promise<Message | null> {
  const found =
    session.targets.get(`${place.channel}:${id}`) ?? (await fetchMessage(session, place, id));
  return found && fromSlackMessage(session, found);
}

export async function fetchMessage(
  session: Session,
  { channel, thread }: Place,
  id: string,
): Promise<SlackMessage | null> {
  const limit = historyLimit(session);
  const known = limit.fetched.get(`${channel}:${id}`);
  if (known) return known;
  try {
    const query = { channel, ts: thread ?? id, oldest: id, latest: id, inclusive: true };
    const page = await limit.call("replies", () => session.client.conversations.replies(query));
    const message = page.messages?.find(({ ts }) => ts === id) ?? null;
    if (message && limit.isInForce) limit.fetched.set(`${channel}:${id}`, message);
    return message;
  } catch (error) {
    if (slackErrorCode(error) === "thread_not_found") return null;
    throw error;
  }
}

export async function findSlackPost(
  session: Session,
  place: Place,
  blockId: string,
): Promise<string | null> {
  let searched = 0;
  for await (const message of scan(session, place)) {
    const isMarked = message.blocks?.some((block) => block.block_id === blockId);
    if (isMarked && isOurs(session, message)) return message.ts ?? null;
    searched += 1;
    if (place.thread === null && searched >= MAX_SEARCHED_MESSAGES) break;
  }
  return null;
}

function scan(session: Session, { channel, thread }: Place): AsyncGenerator<SlackMessage> {
  return thread === null ? scanChannel(session, channel) : scanThread(session, channel, thread);
}

/** Newest first. Pages are fetched as they are needed. */
async function* scanChannel(
  session: Session,
  channel: string,
  latest?: string,
): AsyncGenerator<SlackMessage> {
  let cursor: string | undefined;
  do {
    const query = { channel, cursor, latest, limit: PAGE_SIZE };
    const page = await historyLimit(session).call("history", () =>
      session.client.conversations.history(query),
    );
    yield* page.messages ?? [];
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
}

/** Oldest first. If a page has to wait, the next scan of the thread goes on from there. */
async function* scanThread(
  session: Session,
  channel: string,
  ts: string,
): AsyncGenerator<SlackMessage> {
  const limit = historyLimit(session);
  const key = `${channel}:${ts}`;
  let read: Bookmark = limit.bookmarks.get(key) ?? { messages: [], cursor: undefined, pages: 0 };
  yield* read.messages;
  limit.bookmarks.delete(key);
  do {
    const query = { channel, ts, cursor: read.cursor, limit: PAGE_SIZE };
    const page = await limit
      .call("replies", () => session.client.conversations.replies(query))
      .catch((error: unknown) => {
        if (retryAfterMs(error) !== null) limit.bookmarks.set(key, read);
        throw error;
      });
    // Later pages may repeat the thread's first message.
    const seen = new Set(read.messages.map((message) => message.ts));
    const fresh = (page.messages ?? []).filter((message) => !seen.has(message.ts));
    yield* fresh;
    const cursor = page.response_metadata?.next_cursor;
    read = { messages: [...read.messages, ...fresh], cursor, pages: read.pages + 1 };
  } while (read.cursor);
}

async function takeSpoken(
  messages: AsyncIterable<SlackMessage>,
  count: number,
): Promise<SlackMessage[]> {
  const taken: SlackMessage[] = [];
  for await (const message of messages) {
    if (isSlackSpeech(message)) taken.push(message);
    if (taken.length >= count) break;
  }
  return taken.slice(0, count);
}

function resolveAll(session: Session, messages: SlackMessage[]): Promise<Message[]> {
  return Promise.all(messages.map((message) => fromSlackMessage(session, message)));
}
