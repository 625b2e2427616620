import type { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Person } from "../../src/council/place.ts";
import type { Log } from "../../src/log.ts";
import { within } from "./within.ts";

const NAME_TTL_MS = 3_600_000;
const FAILURE_TTL_MS = 60_000;
/** Someone is waiting, and a press has three seconds in all to open a modal. */
export const LIVE_LOOKUP_MS = 300;

/** Never rejects. A person whose name is not known within `waitMs` is named by their id. */
export type FindPerson = (id: string, waitMs: number) => Promise<Person>;

export function createDirectory(client: webApi.WebClient, log: Log): FindPerson {
  const names = new LRUCache<string, Promise<string>>({ max: 5000, ttl: NAME_TTL_MS });

  async function lookUp(id: string): Promise<string> {
    try {
      const { user } = await client.users.info({ user: id });
      return user?.profile?.display_name || user?.real_name || user?.name || id;
    } catch (err) {
      log.warn({ err, user: id }, "Could not look up a Slack user's name");
      names.set(id, Promise.resolve(id), { ttl: FAILURE_TTL_MS });
      return id;
    }
  }

  return async (id, waitMs) => {
    const name = names.get(id) ?? lookUp(id);
    if (!names.has(id)) names.set(id, name);
    return { id, name: (await within(waitMs, name)) ?? id };
  };
}
