import type { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Person } from "../../src/council/record/place.ts";

/** How long someone who has left a group may still act as a member. */
const MEMBERS_TTL_MS = 60_000;

/** Needs the optional usergroups:read scope. A failure is not remembered. */
export function createGroupCheck(
  client: webApi.WebClient,
): (person: Person, groups: string[]) => Promise<boolean> {
  const members = new LRUCache<string, Set<string>>({
    max: 500,
    ttl: MEMBERS_TTL_MS,
    fetchMethod: async (usergroup) =>
      new Set((await client.usergroups.users.list({ usergroup })).users),
  });
  return async (person, groups) => {
    // One list may name the groups of both platforms, and a Discord role's id is all digits.
    const ours = groups.filter((id) => !/^\d+$/.test(id));
    const lists = await Promise.all(ours.map((id) => members.forceFetch(id)));
    return lists.some((list) => list.has(person.id));
  };
}
