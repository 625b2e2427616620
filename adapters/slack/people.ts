import type { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Person } from "../../src/council/record/place.ts";
import type { Log } from "../../src/lib/log.ts";
import { within } from "../../src/lib/time-limit.ts";

const NAME_TTL_MS = 3_600_000;
const FAILURE_TTL_MS = 60_000;
/** Someone is waiting, and a press has three seconds in all to open a modal. */
export const LIVE_LOOKUP_MS = 300;

/** Never rejects. A person whose name is not known within `waitMs` is named by their id. */
type FindPerson = (id: string, waitMs: number) => Promise<Person>;

interface Organisation {
  team?: string | undefined;
  enterprise?: string | undefined;
}

/** What an event says of where a person is from. */
export interface Provenance {
  team: string | undefined;
  /** The channel is shared with another organisation. */
  shared?: boolean | undefined;
}

export interface Directory {
  findPerson: FindPerson;
  /** Never rejects. Where outsiders can be, someone whom Slack does not place is one. */
  isOutsider: (id: string | undefined, stated: Provenance) => Promise<boolean>;
}

type Profile = Organisation & { name: string };

export function createDirectory(client: webApi.WebClient, ours: Organisation, log: Log): Directory {
  const profiles = new LRUCache<string, Promise<Profile>>({ max: 5000, ttl: NAME_TTL_MS });

  async function lookUp(id: string): Promise<Profile> {
    try {
      const { user } = await client.users.info({ user: id });
      const name = user?.profile?.display_name || user?.real_name || user?.name || id;
      return { name, team: user?.team_id, enterprise: user?.enterprise_user?.enterprise_id };
    } catch (err) {
      log.warn({ err, user: id }, "Could not look up a Slack user's name");
      profiles.set(id, Promise.resolve({ name: id }), { ttl: FAILURE_TTL_MS });
      return { name: id };
    }
  }

  function profileOf(id: string, waitMs: number): Promise<Profile | null> {
    const profile = profiles.get(id) ?? lookUp(id);
    if (!profiles.has(id)) profiles.set(id, profile);
    return within(waitMs, profile);
  }

  return {
    findPerson: async (id, waitMs) => ({ id, name: (await profileOf(id, waitMs))?.name ?? id }),
    async isOutsider(id, stated) {
      const profile = id ? await profileOf(id, LIVE_LOOKUP_MS) : null;
      // Another workspace of our own Enterprise Grid is no other organisation.
      if (ours.enterprise && profile?.enterprise === ours.enterprise) return false;
      const teams = [stated.team, profile?.team].filter(Boolean);
      if (teams.length === 0) return stated.shared ?? false;
      return teams.some((team) => team !== ours.team && team !== ours.enterprise);
    },
  };
}
