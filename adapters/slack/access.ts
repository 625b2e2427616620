// What Slack says of a person's rights: which channels they can read, and which groups they are in.
import type { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Chat } from "../../src/chat/contract.ts";
import type { Place } from "../../src/engine/record/place.ts";
import { shareWhileRunning } from "../../src/lib/async.ts";
import { callSlack, nullIfRefused } from "./errors.ts";
import { isDirect, type Session } from "./session.ts";
import { phrase } from "../../src/words/words.ts";

/** How long someone who has left a group may still act as a member. */
const MEMBERS_TTL_MS = 60_000;

/** Every full member of a workspace can read its public channels. Needs the channels:read scope. */
export function createSlackReadCheck({ client, workspace }: Session): Chat["canRead"] {
  const isPublic = shareWhileRunning(async (id) => {
    const { channel } = await client.conversations.info({ channel: id });
    return channel?.is_channel === true && channel.is_private === false;
  });
  const isFullMember = shareWhileRunning(async (id) => {
    const { user } = await client.users.info({ user: id });
    if (!user || user.deleted || user.is_bot || user.is_stranger) return false;
    if (user.is_restricted || user.is_ultra_restricted) return false;
    // On Enterprise Grid, a person belongs to some of the organisation's workspaces.
    return user.enterprise_user?.teams?.includes(workspace) ?? user.team_id === workspace;
  });
  return async (place, person) => {
    if (place.platform !== "slack" || place.workspace !== workspace) return false;
    // The person is looked up even for a direct message, from which a search tests that Slack answers.
    const check = async (): Promise<boolean> =>
      (await isFullMember(person.id)) && !isDirect(place) && isPublic(place.channel);
    const answer = await callSlack(phrase("Could not check who may read a channel on Slack"), () =>
      check().catch(nullIfRefused),
    );
    return answer ?? false;
  };
}

/** Slack Connect. An invitation counts, because whoever accepts it can read what was said before. */
export async function isSharedOnSlack({ client }: Session, place: Place): Promise<boolean> {
  if (isDirect(place)) return false;
  const answer = await client.conversations.info({ channel: place.channel }).catch(() => null);
  return answer?.channel?.is_ext_shared !== false || answer.channel.is_pending_ext_shared === true;
}

/** Needs the optional usergroups:read scope. A failure is not remembered. */
export function createGroupList(client: webApi.WebClient): (group: string) => Promise<string[]> {
  const members = new LRUCache<string, string[]>({
    max: 500,
    ttl: MEMBERS_TTL_MS,
    fetchMethod: async (usergroup) =>
      (await client.usergroups.users.list({ usergroup })).users ?? [],
  });
  return async (group) => (isSlackId(group) ? members.forceFetch(group) : []);
}

/** One list may name the people and groups of both platforms, and Discord's ids are all digits. */
export function isSlackId(id: string): boolean {
  return !/^\d+$/.test(id);
}
