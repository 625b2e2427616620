import {
  type APIChannel,
  type APIGuildMember,
  type APIOverwrite,
  type APIRole,
  ChannelType,
  GuildMemberFlags,
  PermissionFlagsBits as Permission,
  type REST,
  Routes,
} from "discord.js";
import { type Chat, ChatError } from "../../src/chat/contract.ts";
import type { Person, Place } from "../../src/engine/record/place.ts";
import { shareWhileRunning } from "../../src/lib/async.ts";
import { callDiscord } from "./errors.ts";
import { trusted } from "./network.ts";

const READ = Permission.ViewChannel | Permission.ReadMessageHistory;
const PUBLIC_THREADS = new Set([ChannelType.PublicThread, ChannelType.AnnouncementThread]);

/** A channel is open if @everyone can read it. The client's cache may lag, so Discord is asked. */
export function createDiscordReadCheck(rest: REST): Chat["canRead"] {
  const channelOf = shareWhileRunning((id) => trusted<APIChannel>(rest.get(Routes.channel(id))));
  const rolesOf = shareWhileRunning((id) => trusted<APIRole[]>(rest.get(Routes.guildRoles(id))));
  const memberOf = shareWhileRunning((key) => {
    const [guildId = "", userId] = key.split("/");
    return trusted<APIGuildMember>(rest.get(Routes.guildMember(guildId, userId)));
  });

  async function check(
    { workspace, channel: id, thread }: Place,
    person: Person,
  ): Promise<boolean> {
    const [channel, roles, member] = await Promise.all([
      channelOf(id),
      rolesOf(workspace),
      memberOf(`${workspace}/${person.id}`),
    ]);
    if (!("permission_overwrites" in channel) || channel.guild_id !== workspace) return false;
    // Discord does not tell a bot who may enter an age-restricted channel.
    if (channel.nsfw || member.pending || member.flags & GuildMemberFlags.IsGuest) return false;
    const overwrites = channel.permission_overwrites ?? [];
    const mayRead = (ranks: string[][]): boolean => allowsReading(roles, overwrites, ranks);
    // The role of @everyone has the server's id.
    if (!mayRead([[workspace]]) || !mayRead([[workspace], member.roles, [person.id]])) return false;
    return thread === null || PUBLIC_THREADS.has((await channelOf(thread)).type);
  }

  return async (place, person) => {
    // A direct message has no server, and a private thread's channel reads `parent/thread`.
    if (place.platform !== "discord" || place.workspace === "" || place.channel.includes("/"))
      return false;
    const checking = callDiscord("check who may read a channel", check(place, person));
    return checking.catch((error: unknown) => {
      if (error instanceof ChatError && error.retryAfterMs === null) return false;
      throw error;
    });
  };
}

/** `ranks` holds the ids of roles and members. A channel's overwrites apply rank by rank. */
function allowsReading(roles: APIRole[], overwrites: APIOverwrite[], ranks: string[][]): boolean {
  const held = new Set(ranks.flat());
  let granted = union(roles.filter(({ id }) => held.has(id)).map((role) => role.permissions));
  if (granted & Permission.Administrator) return true;
  for (const ids of ranks) {
    const ours = overwrites.filter(({ id }) => ids.includes(id));
    granted &= ~union(ours.map(({ deny }) => deny));
    granted |= union(ours.map(({ allow }) => allow));
  }
  return (granted & READ) === READ;
}

function union(permissions: string[]): bigint {
  return permissions.reduce((all, bits) => all | BigInt(bits), 0n);
}
