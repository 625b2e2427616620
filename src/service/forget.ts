import { configFor } from "../config/channels.ts";
import type { Config } from "../config/config.ts";
import { forgotten, withoutPrecedent } from "../council/forget.ts";
import type { Person } from "../council/place.ts";
import type { CouncilRecord } from "../council/record.ts";
import { dueSteps } from "../council/steps.ts";
import { leaseKey } from "../store/leases.ts";
import type { Store } from "../store/store.ts";

// The bot's posts follow: each change wakes the council, and the reconciler hands it to the courier.

const DAY_MS = 86_400_000;
const RETENTION = { id: "", name: "the retention setting" };

/** Its follow-ups and inversions go too, because they hold its context. Returns all their ids. */
export async function forget(store: Store, id: string, by: Person): Promise<string[]> {
  const ids = await forgetFamily(store, id, by);
  await store.purge();
  return ids;
}

/** Each council goes at its own age, so a follow-up outlives its parent. */
export async function enforceRetention(
  store: Store,
  config: Config,
  now = Date.now(),
): Promise<void> {
  const settings = [config, ...config.channels.values()].map(
    ({ retentionDays }) => retentionDays ?? Infinity,
  );
  if (Math.min(...settings) === Infinity) return;
  const old = await store.register.convenedBefore(now - Math.min(...settings) * DAY_MS);
  const expired = old.filter(({ channel, convenedAt }) => {
    const days = configFor(config, { channel: channel.split(":").at(-1) ?? "" }).retentionDays;
    return days !== null && convenedAt < now - days * DAY_MS;
  });
  for (const { id } of expired) await forgetOne(store, id, RETENTION);
  if (expired.length > 0) await store.purge();
}

async function forgetFamily(store: Store, id: string, by: Person): Promise<string[]> {
  const ids = [id];
  for (const child of (await forgetOne(store, id, by)).children)
    ids.push(...(await forgetFamily(store, child, by)));
  return ids;
}

/** The council itself goes last, so that a run that is cut short is still found to be unfinished. */
async function forgetOne(store: Store, id: string, by: Person): Promise<CouncilRecord> {
  await store.offers.removeIn((await store.councils.load(id)).charter.place);
  for (const later of await store.register.citing(id)) {
    await store.councils.update(later, (it) => ({
      events: [{ type: "redacted" as const, record: withoutPrecedent(it) }],
    }));
  }
  const { record, cutShort } = await store.councils.update(id, (it, now) => ({
    events: it.forgotten ? [] : [{ type: "redacted" as const, record: forgotten(it, by, now) }],
    cutShort: dueSteps(it),
  }));
  await store.leases.revoke(cutShort.map(({ key }) => leaseKey(id, key)));
  return record;
}
