import { ChannelType, type Client, Events, type Guild, PermissionFlagsBits } from "discord.js";
import type { ChatHandler, Joining } from "../../src/chat/contract.ts";
import { toPlace } from "./places.ts";

/** The bot is usually invited before its first start, so it hears of no join. */
const NEW_FOR_MS = 86_400_000;
const POSTING = [PermissionFlagsBits.ViewChannel, PermissionFlagsBits.SendMessages];

export function forwardJoins(client: Client<true>, handler: ChatHandler): void {
  const joined = (guild: Guild): void => void handler.onJoin(joiningOf(guild));
  client.on(Events.GuildCreate, joined);
  for (const guild of client.guilds.cache.values()) {
    if (Date.now() - guild.joinedTimestamp < NEW_FOR_MS) joined(guild);
  }
}

/** The channel where Discord greets new members comes first, and then the sidebar's order. */
function joiningOf({ id, channels, members: { me }, systemChannelId }: Guild): Joining {
  const ids = [...channels.cache.values()]
    .filter((channel) => channel.type === ChannelType.GuildText)
    .filter((channel) => me && channel.permissionsFor(me).has(POSTING))
    .toSorted((a, b) => a.rawPosition - b.rawPosition)
    .map((channel) => channel.id)
    .toSorted((a, b) => Number(b === systemChannelId) - Number(a === systemChannelId));
  return { id, places: ids.map((channel) => toPlace(id, channel, null)) };
}
