import {
  type APIGuildMember,
  type APIInteraction,
  type Client,
  GatewayDispatchEvents,
  type GatewayMessageCreateDispatchData,
  RESTJSONErrorCodes as Code,
  Routes,
} from "discord.js";
import { LRUCache } from "lru-cache";
import { hasCode } from "./errors.ts";
import { trusted } from "./network.ts";

const ROLES_TTL_MS = 60_000;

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
