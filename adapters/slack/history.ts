import type { Place } from "../../src/council/record/place.ts";
import type { Message } from "../../src/chat/contract.ts";
import { codeOf } from "./errors.ts";
import { isOurs, type SlackMessage } from "./content.ts";
import { isSpoken } from "./messages.ts";
import { toMessage } from "./resolve.ts";
import type { Session } from "./session.ts";

const PAGE_SIZE = 200;
/** Outside a thread, how far back a post of unknown outcome is looked for. */
const MAX_SEARCHED_MESSAGES = 1000;

export async function readThread(
  session: Session,
  place: Place,
  limit: number,
): Promise<Message[]> {
  if (place.thread === null) return [];
  return convert(session, await takeSpoken(scan(session, place), limit + 1));
}

export async function readRecent(
  session: Session,
  place: Place,
  beforeId: string,
  count: number,
): Promise<Message[]> {
  const newestFirst = await takeSpoken(scan(session, { ...place, thread: null }, beforeId), count);
  return convert(session, newestFirst.toReversed());
}

export async function readMessage(
  session: Session,
  place: Place,
  id: string,
): Promise<Message | null> {
  const found =
    session.targets.get(`${place.channel}:${id}`) ?? (await fetchMessage(session, place, id));
  return found && toMessage(session, found);
}

export async function fetchMessage(
  session: Session,
  { channel, thread }: Place,
  id: string,
): Promise<SlackMessage | null> {
  try {
    const range = { oldest: id, latest: id, inclusive: true };
    const page = await session.client.conversations.replies({
      channel,
      ts: thread ?? id,
      ...range,
    });
    return page.messages?.find(({ ts }) => ts === id) ?? null;
  } catch (error) {
    if (codeOf(error) === "thread_not_found") return null;
    throw error;
  }
}

export async function findPost(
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

/** A thread oldest first, or a channel newest first. Pages are fetched as they are needed. */
async function* scan(
  { client }: Session,
  { channel, thread }: Place,
  latest?: string,
): AsyncGenerator<SlackMessage> {
  // Later pages of a thread may repeat its first message.
  const seen = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    const query = { channel, cursor, latest, limit: PAGE_SIZE };
    const page = await (thread === null
      ? client.conversations.history(query)
      : client.conversations.replies({ ...query, ts: thread }));
    for (const message of page.messages ?? []) {
      if (!seen.has(message.ts)) yield message;
      seen.add(message.ts);
    }
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
}

async function takeSpoken(
  messages: AsyncIterable<SlackMessage>,
  count: number,
): Promise<SlackMessage[]> {
  const taken: SlackMessage[] = [];
  for await (const message of messages) {
    if (isSpoken(message)) taken.push(message);
    if (taken.length >= count) break;
  }
  return taken.slice(0, count);
}

function convert(session: Session, messages: SlackMessage[]): Promise<Message[]> {
  return Promise.all(messages.map((message) => toMessage(session, message)));
}
