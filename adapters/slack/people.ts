import type { webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Person } from "../../src/engine/record/place.ts";
import { nullIfRefused } from "./errors.ts";
import type { Reference } from "./markup.ts";
import { within } from "../../src/lib/async.ts";

/** A press has three seconds in all to open a modal. */
export const PROFILE_WAIT_MS = 1000;
const ANSWER_TTL_MS = 3_600_000;
const REFUSAL_TTL_MS = 60_000;
/** Posts reminders and automatic replies, though Slack says that it is no bot. */
const SLACKBOT = "USLACKBOT";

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

interface Profile extends Organisation {
  person: Person;
  isApp: boolean;
  timeZone?: string | undefined;
  locale?: string | undefined;
}

/** A look-up gives null if Slack refuses for good, and rejects if it is worth another try. */
export interface Directory {
  lookUpProfile: (id: string) => Promise<Profile | null>;
  /** Of a channel or a group. Each needs an optional scope. */
  lookUpReference: (reference: Reference) => Promise<string | null>;
  /** Where outsiders can be, someone whom Slack does not place is one. */
  isOutsider: (profile: Profile | null, stated: Provenance) => boolean;
}

export function createDirectory(client: webApi.WebClient, ours: Organisation): Directory {
  const channelName = cached(
    async (channel) => (await client.conversations.info({ channel })).channel,
  );
  const groups = cached(async () => (await client.usergroups.list()).usergroups);
  return {
    lookUpProfile: cached(async (id) => {
      const { user } = await client.users.info({ user: id, include_locale: true });
      const fullName = user?.real_name || user?.profile?.real_name;
      const name = user?.profile?.display_name || fullName || user?.name || id;
      return {
        person: { id, name, ...(fullName && { fullName }) },
        isApp: Boolean(user?.is_bot || user?.is_workflow_bot) || id === SLACKBOT,
        timeZone: user?.tz,
        locale: user?.locale,
        team: user?.team_id,
        enterprise: user?.enterprise_user?.enterprise_id,
      };
    }),
    async lookUpReference({ kind, id }) {
      if (kind === "group")
        return (await groups("all"))?.find((it) => it.id === id)?.handle ?? null;
      // Slack hides a private channel's name from those who are not in it.
      const channel = await channelName(id);
      return channel?.is_private ? null : (channel?.name ?? null);
    },
    isOutsider(profile, stated) {
      // Another workspace of our own Enterprise Grid is no other organisation.
      if (ours.enterprise && profile?.enterprise === ours.enterprise) return false;
      // An event's team can be the one that installed the app, so it clears nobody.
      if (!profile?.team && stated.shared) return true;
      return [stated.team, profile?.team].some(
        (team) => team && team !== ours.team && team !== ours.enterprise,
      );
    },
  };
}

/** Undefined if Slack does not say it promptly. */
export async function personLocale(directory: Directory, id: string): Promise<string | undefined> {
  const profile = await within(PROFILE_WAIT_MS, directory.lookUpProfile(id)).catch(() => null);
  return profile?.locale;
}

function cached<T>(ask: (id: string) => Promise<T>): (id: string) => Promise<T | null> {
  const answers = new LRUCache<string, { value: T | null }>({
    max: 5000,
    ttl: ANSWER_TTL_MS,
    async fetchMethod(id, _stale, { options }) {
      const value = await ask(id).catch(nullIfRefused);
      if (value === null) options.ttl = REFUSAL_TTL_MS;
      return { value };
    },
  });
  return async (id) => (await answers.forceFetch(id)).value;
}
