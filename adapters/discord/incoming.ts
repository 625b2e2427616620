import {
  ChannelType,
  type Client,
  type GatewayMessageCreateDispatchData,
  MessageReferenceType,
} from "discord.js";
import { ChatError, type Incoming, type Message, unreadPart } from "../../src/chat/contract.ts";
import { callDiscord } from "./errors.ts";
import { isDiscordSpeech, mentionsUs, fromDiscordMessage } from "./messages.ts";
import { toPlace, type DiscordThread } from "./places.ts";
import { withThreadTitle } from "./reading.ts";
import { withRetry } from "../../src/lib/async.ts";
import { phrase } from "../../src/words/words.ts";

const LOOKUP_TRIES = 3;

/** Tries again, because Discord will not deliver the message a second time. */
async function asThread(client: Client, channelId: string): Promise<DiscordThread | null> {
  const channel = await withRetry(
    () =>
      callDiscord(
        phrase("Could not look up a channel on Discord"),
        client.channels.fetch(channelId, { allowUnknownGuild: true }),
      ),
    (error, tries) =>
      error instanceof ChatError && tries < LOOKUP_TRIES ? error.retryAfterMs : null,
  );
  return channel?.isThread() ? channel : null;
}

/** Discord will not deliver the message again, so it goes on without a title that cannot be had. */
function withTitleIfAny(client: Client<true>, threadId: string, first: Message): Promise<Message> {
  return withThreadTitle(client, threadId, first).catch(() => ({
    ...first,
    parts: [...first.parts, unreadPart(phrase("the thread's title"))],
  }));
}

/** Null for our own messages and for Discord's notes. */
export async function incomingFromDiscord(
  client: Client<true>,
  raw: GatewayMessageCreateDispatchData,
): Promise<Incoming | null> {
  if (raw.author.id === client.user.id || !isDiscordSpeech(raw)) return null;
  const direct = raw.guild_id === undefined;
  const thread = direct ? null : await asThread(client, raw.channel_id);
  const place = toPlace(raw.guild_id, raw.channel_id, thread);
  const reference = raw.message_reference;
  const message = await fromDiscordMessage(client, place.workspace, raw);
  // A forum post has the id of its first message. A private thread begins on no message.
  const beginsThread =
    raw.id === raw.channel_id || (thread?.type === ChannelType.PrivateThread && raw.position === 0);
  return {
    ...(beginsThread ? await withTitleIfAny(client, raw.channel_id, message) : message),
    place,
    direct,
    outsider: false,
    addressed: direct || mentionsUs(client, place.workspace, raw),
    replyTo:
      reference?.type === MessageReferenceType.Forward ? null : (reference?.message_id ?? null),
  };
}
