import { setTimeout as sleep } from "node:timers/promises";
import {
  ChannelType,
  type Client,
  type GatewayMessageCreateDispatchData,
  MessageReferenceType,
} from "discord.js";
import type { Place } from "../../src/council/record/place.ts";
import { ChatError, type Incoming } from "../../src/chat/contract.ts";
import { attempt } from "./errors.ts";
import { isSpoken, mentionsUs, toMessage } from "./messages.ts";

const LOOKUP_TRIES = 3;

interface Thread {
  parentId: string | null | undefined;
  type: ChannelType;
}

/** A private thread is a channel of its own, because its parent has readers that it does not. */
export function placeOf(
  guildId: string | undefined,
  channelId: string,
  thread: Thread | null,
): Place {
  const server = { platform: "discord", workspace: guildId ?? "" } as const;
  if (!thread?.parentId) return { ...server, channel: channelId, thread: null };
  const isPrivate = thread.type === ChannelType.PrivateThread;
  const channel = isPrivate ? `${thread.parentId}/${channelId}` : thread.parentId;
  return { ...server, channel, thread: channelId };
}

/** Tries again, because Discord will not deliver the message a second time. */
async function asThread(
  client: Client,
  channelId: string,
  tries = LOOKUP_TRIES,
): Promise<Thread | null> {
  try {
    const lookup = client.channels.fetch(channelId, { allowUnknownGuild: true });
    const channel = await attempt("look up a channel", lookup);
    return channel?.isThread() ? channel : null;
  } catch (error) {
    if (!(error instanceof ChatError) || error.retryAfterMs === null || tries === 1) throw error;
    await sleep(error.retryAfterMs);
    return asThread(client, channelId, tries - 1);
  }
}

/** Null for our own messages and for Discord's notes. */
export async function toIncoming(
  client: Client<true>,
  raw: GatewayMessageCreateDispatchData,
): Promise<Incoming | null> {
  if (raw.author.id === client.user.id || !isSpoken(raw)) return null;
  const direct = raw.guild_id === undefined;
  const thread = direct ? null : await asThread(client, raw.channel_id);
  const place = placeOf(raw.guild_id, raw.channel_id, thread);
  const reference = raw.message_reference;
  return {
    ...toMessage(client, place.workspace, raw),
    place,
    direct,
    outsider: false,
    addressed: direct || mentionsUs(client, place.workspace, raw),
    replyTo:
      reference?.type === MessageReferenceType.Forward ? null : (reference?.message_id ?? null),
  };
}
