import {
  type APIInteraction,
  type APIMessage,
  ApplicationCommandType,
  type Client,
  GatewayDispatchEvents,
  InteractionType,
  type REST,
  RESTJSONErrorCodes as Code,
  Routes,
} from "discord.js";
import { LRUCache } from "lru-cache";
import type { Place } from "../../src/engine/record/place.ts";
import { type Attachment, ChatError } from "../../src/chat/contract.ts";
import { readAtMost } from "../download.ts";
import { hasCode } from "./errors.ts";
import { isDiscordSpeech, messageAttachments, type RawMessage } from "./messages.ts";
import { innerChannelId, outerChannelId } from "./places.ts";
import { hasMarker } from "./render.ts";
import { trusted } from "./network.ts";
import { phrase } from "../../src/words/words.ts";

const PAGE_SIZE = 100;
/** Bounds the search for a post that never arrived, in a channel with years of history. */
const MAX_FIND_PAGES = 20;
const DOWNLOAD_TIMEOUT_MS = 30_000;
/** Long enough to fill in a form, and shorter than the life of an attachment's signed address. */
const TARGET_TTL_MS = 3_600_000;

/** A forum holds posts and no messages, so asking it for one is an error. */
function isAbsent(error: unknown): boolean {
  return hasCode(
    error,
    Code.UnknownMessage,
    Code.CannotSendMessagesInNonTextChannel,
    Code.CannotExecuteActionOnThisChannelType,
  );
}

/** Oldest first, which is the reverse of Discord's order. */
async function fetchPage(
  rest: REST,
  channel: string,
  from: Record<string, string>,
): Promise<APIMessage[]> {
  const query = new URLSearchParams({ limit: String(PAGE_SIZE), ...from });
  const messages = await trusted<APIMessage[]>(
    rest.get(Routes.channelMessages(channel), { query }),
  );
  return messages.toReversed();
}

/** Oldest first. Pages are fetched as they are needed. */
export async function* readAfter(
  rest: REST,
  channel: string,
  afterId: string,
): AsyncGenerator<APIMessage> {
  let after: string | undefined = afterId;
  while (after) {
    const messages = await fetchPage(rest, channel, { after });
    yield* messages;
    after = messages[PAGE_SIZE - 1]?.id;
  }
}

async function* newestFirst(
  rest: REST,
  channel: string,
  beforeId?: string,
): AsyncGenerator<RawMessage> {
  let before = beforeId;
  for (let pages = 0; pages < MAX_FIND_PAGES; pages++) {
    const messages = await fetchPage(rest, channel, before ? { before } : {});
    yield* messages.toReversed();
    if (messages.length < PAGE_SIZE) return;
    before = messages[0]?.id;
  }
}

async function fetchMessage(rest: REST, channel: string, id: string): Promise<RawMessage | null> {
  try {
    return await trusted<RawMessage>(rest.get(Routes.channelMessage(channel, id)));
  } catch (error) {
    if (isAbsent(error)) return null;
    throw error;
  }
}

/** A thread's first message, and whatever that replied to, are in the parent channel. */
export async function readDiscordMessage(
  rest: REST,
  place: Place,
  id: string,
): Promise<RawMessage[]> {
  const inThread = place.thread === null ? null : await fetchMessage(rest, place.thread, id);
  const message = inThread ?? (await fetchMessage(rest, outerChannelId(place), id));
  return message ? [message] : [];
}

export async function readDiscordThread(
  rest: REST,
  place: Place,
  limit: number,
): Promise<RawMessage[]> {
  if (place.thread === null) return [];
  // A thread has the id of the message that began it. In a forum that message is in the thread.
  const starter = await fetchMessage(rest, outerChannelId(place), place.thread);
  const thread = starter ? [starter] : [];
  for await (const message of readAfter(rest, place.thread, "0")) {
    if (isDiscordSpeech(message)) thread.push(message);
    if (thread.length > limit) break;
  }
  return thread;
}

export async function readRecentOnDiscord(
  rest: REST,
  place: Place,
  beforeId: string,
  count: number,
): Promise<RawMessage[]> {
  const channel = beforeId === place.thread ? outerChannelId(place) : innerChannelId(place);
  const recent: RawMessage[] = [];
  try {
    for await (const message of newestFirst(rest, channel, beforeId)) {
      if (recent.length >= count) break;
      if (isDiscordSpeech(message)) recent.unshift(message);
    }
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
  return recent;
}

export async function findDiscordPost(
  client: Client<true>,
  place: Place,
  marker: string,
): Promise<string | null> {
  for await (const message of newestFirst(client.rest, innerChannelId(place))) {
    if (message.author.id === client.user.id && hasMarker(message, marker)) return message.id;
  }
  return null;
}

export async function downloadDiscordFile(
  rest: REST,
  targets: Targets,
  { name, ref }: Attachment,
  maxBytes: number,
): Promise<Uint8Array> {
  const [channel = "", messageId = "", fileId] = ref.split("/");
  const message = await fetchMessage(rest, channel, messageId);
  const file =
    message && messageAttachments(targets(message) ?? message).find(({ id }) => id === fileId);
  if (!file)
    throw new ChatError(
      phrase("{name} has been deleted from Discord. Attach it again.", { name }),
      null,
    );
  const response = await fetch(file.url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (response.status === 403 || response.status === 404)
    throw new ChatError(
      phrase("Discord no longer serves {name}. Attach it again.", { name }),
      null,
    );
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return readAtMost(response, name, maxBytes);
}

/** Gives the whole of a message that arrived blank, unless it has been edited since. */
export type Targets = (blank: RawMessage) => RawMessage | undefined;

/**
 * The message command carries its target whole, even without the Message Content intent, but its
 * form's submission does not. The copy stays in memory, so an abandoned form leaves nothing stored.
 */
export function keepTargets(client: Client): Targets {
  const copies = new LRUCache<string, RawMessage>({ max: 500, ttl: TARGET_TTL_MS });
  client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ type, data }: APIInteraction) => {
    if (type !== InteractionType.ApplicationCommand) return;
    if (data.type !== ApplicationCommandType.Message) return;
    copies.set(data.target_id, data.resolved.messages[data.target_id]);
  });
  return ({ id, edited_timestamp }) => {
    const copy = copies.get(id);
    return copy?.edited_timestamp === edited_timestamp ? copy : undefined;
  };
}
