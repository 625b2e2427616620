import { setTimeout as sleep } from "node:timers/promises";
import {
  type Client,
  type GatewayMessageCreateDispatchData,
  MessageReferenceType,
} from "discord.js";
import type { Place } from "../../src/council/place.ts";
import { ChatError, type Incoming } from "../../src/service/chat.ts";
import { attempt } from "./failure.ts";
import { isSpoken, mentionsUs, toMessage } from "./message.ts";

const LOOKUP_TRIES = 3;

/** `parentId` is given for a thread only. */
export function placeOf(
  guildId: string | undefined,
  channelId: string,
  parentId?: string | null,
): Place {
  return {
    platform: "discord",
    workspace: guildId ?? "",
    channel: parentId ?? channelId,
    thread: parentId ? channelId : null,
  };
}

/** Tries again, because Discord will not deliver the message a second time. */
async function parentOf(
  client: Client,
  channelId: string,
  tries = LOOKUP_TRIES,
): Promise<string | null> {
  try {
    const lookup = client.channels.fetch(channelId, { allowUnknownGuild: true });
    const channel = await attempt("look up a channel", lookup);
    return channel?.isThread() ? channel.parentId : null;
  } catch (error) {
    if (!(error instanceof ChatError) || error.retryAfterMs === null || tries === 1) throw error;
    await sleep(error.retryAfterMs);
    return parentOf(client, channelId, tries - 1);
  }
}

/** Null for our own messages and for Discord's notes. */
export async function toIncoming(
  client: Client<true>,
  raw: GatewayMessageCreateDispatchData,
): Promise<Incoming | null> {
  if (raw.author.id === client.user.id || !isSpoken(raw)) return null;
  const direct = raw.guild_id === undefined;
  const parentId = direct ? null : await parentOf(client, raw.channel_id);
  const place = placeOf(raw.guild_id, raw.channel_id, parentId);
  const reference = raw.message_reference;
  return {
    ...toMessage(client, place.workspace, raw),
    place,
    direct,
    addressed: direct || mentionsUs(client, place.workspace, raw),
    replyTo:
      reference?.type === MessageReferenceType.Forward ? null : (reference?.message_id ?? null),
  };
}
