// What Discord says of a person's rights: which channels they can read, and which roles they have.
import {
  type APIChannel,
  type APIGuildMember,
  type APIInteraction,
  type APIOverwrite,
  type APIRole,
  ChannelType,
  type Client,
  GatewayDispatchEvents,
  type GatewayMessageCreateDispatchData,
  GuildMemberFlags,
  PermissionFlagsBits as Permission,
  type REST,
  RESTJSONErrorCodes as Code,
  Routes,
} from "discord.js";
import { LRUCache } from "lru-cache";
import { type Chat, ChatError } from "../../src/chat/contract.ts";
import type { Person, Place } from "../../src/engine/record/place.ts";
import { shareWhileRunning } from "../../src/lib/async.ts";
import { callDiscord, hasCode } from "./errors.ts";
import { trusted } from "./network.ts";
import { phrase } from "../../src/words/words.ts";

const READ = Permission.ViewChannel | Permission.ReadMessageHistory;
const PUBLIC_THREADS = new Set([ChannelType.PublicThread, ChannelType.AnnouncementThread]);
const ROLES_TTL_MS = 60_000;

/** A channel is open if @everyone can read it. The client's cache may lag, so Discord is asked. */
export function createDiscordReadCheck(rest: REST): Chat["canRead"] {
  const fetchChannel = shareWhileRunning((id) => trusted<APIChannel>(rest.get(Routes.channel(id))));
  const fetchRoles = shareWhileRunning((id) => trusted<APIRole[]>(rest.get(Routes.guildRoles(id))));
  const fetchMember = shareWhileRunning((key) => {
    const [guildId = "", userId] = key.split("/");
    return trusted<APIGuildMember>(rest.get(Routes.guildMember(guildId, userId)));
  });

  async function check(
    { workspace, channel: id, thread }: Place,
    person: Person,
  ): Promise<boolean> {
    const [channel, roles, member] = await Promise.all([
      fetchChannel(id),
      fetchRoles(workspace),
      fetchMember(`${workspace}/${person.id}`),
    ]);
    if (!("permission_overwrites" in channel) || channel.guild_id !== workspace) return false;
    // Discord does not tell a bot who may enter an age-restricted channel.
    if (channel.nsfw || member.pending || member.flags & GuildMemberFlags.IsGuest) return false;
    const overwrites = channel.permission_overwrites ?? [];
    const mayRead = (ranks: string[][]): boolean => allowsReading(roles, overwrites, ranks);
    // The role of @everyone has the server's id.
    if (!mayRead([[workspace]]) || !mayRead([[workspace], member.roles, [person.id]])) return false;
    return thread === null || PUBLIC_THREADS.has((await fetchChannel(thread)).type);
  }

  return async (place, person) => {
    // A direct message has no server, and a private thread's channel reads `parent/thread`.
    if (place.platform !== "discord" || place.workspace === "" || place.channel.includes("/"))
      return false;
    const checking = callDiscord(
      phrase("Could not check who may read a channel on Discord"),
      check(place, person),
    );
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

export interface Roles {
  hasAny(guildId: string, userId: string, roleIds: string[]): Promise<boolean>;
}

/** Each message and press states its sender's roles, so a check on it is current and costs no call. */
export function createRoles(client: Client): Roles {
  const known = new LRUCache<string, string[]>({ max: 5000, ttl: ROLES_TTL_MS });
  client.ws.on(GatewayDispatchEvents.MessageCreate, (raw: GatewayMessageCreateDispatchData) => {
    if (raw.member) known.set(`${raw.guild_id}/${raw.author.id}`, raw.member.roles);
  });
  client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ guild_id, member }: APIInteraction) => {
    if (member) known.set(`${guild_id}/${member.user.id}`, member.roles);
  });

  /** Null for someone who is not in the server. Asking for one member needs no privileged intent. */
  async function lookUp(guildId: string, userId: string): Promise<string[] | null> {
    try {
      const route = Routes.guildMember(guildId, userId);
      return (await trusted<APIGuildMember>(client.rest.get(route))).roles;
    } catch (error) {
      if (hasCode(error, Code.UnknownMember, Code.UnknownUser)) return null;
      throw error;
    }
  }

  return {
    async hasAny(guildId, userId, roleIds) {
      if (guildId === "" || roleIds.length === 0) return false;
      const roles = known.get(`${guildId}/${userId}`) ?? (await lookUp(guildId, userId));
      // @everyone has the server's id, and is never listed.
      return roles !== null && roleIds.some((id) => id === guildId || roles.includes(id));
    },
  };
}
