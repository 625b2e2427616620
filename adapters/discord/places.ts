import { ChannelType } from "discord.js";
import type { Place } from "../../src/engine/record/place.ts";

export interface DiscordThread {
  parentId: string | null | undefined;
  type: ChannelType;
}

/** A private thread is a channel of its own, because its parent has readers that it does not. */
export function toPlace(
  guildId: string | undefined,
  channelId: string,
  thread: DiscordThread | null,
): Place {
  const server = { platform: "discord", workspace: guildId ?? "" } as const;
  if (!thread?.parentId) return { ...server, channel: channelId, thread: null };
  const isPrivate = thread.type === ChannelType.PrivateThread;
  const channel = isPrivate ? `${thread.parentId}/${channelId}` : thread.parentId;
  return { ...server, channel, thread: channelId };
}

/** The channel around a thread. Nothing is around a private one, written `parent/thread`. */
export function outerChannelId({ channel }: Place): string {
  return channel.slice(channel.indexOf("/") + 1);
}

/** To Discord a thread is a channel. */
export function innerChannelId(place: Place): string {
  return place.thread ?? outerChannelId(place);
}
