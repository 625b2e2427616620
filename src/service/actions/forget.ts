import { configFor } from "../../config/channels.ts";
import type { Config } from "../../config/config.ts";
import { forgotten, withoutPrecedent } from "../../engine/forget.ts";
import { givenIn } from "../../engine/record/matter.ts";
import type { Person } from "../../engine/record/place.ts";
import { dueSteps } from "../../engine/steps.ts";
import { channelIdIn } from "../../store/scope.ts";
import type { Store } from "../../store/store.ts";
import { councilFor } from "../access.ts";
import type { Actor, RecordService } from "../service.ts";
import { abortSteps } from "../change.ts";

// Nothing here touches the bot's posts. The reconciler sees the change, and has them cleared.

const DAY_MS = 86_400_000;
const RETENTION = { id: "", name: "the retention setting" };

interface Erased {
  /** Of the council and all that went with it. */
  ids: string[];
  /** False if their text is still in the database's files. */
  isPurged: boolean;
}

export async function forget(service: RecordService, actor: Actor, id: string): Promise<Erased> {
  await councilFor(service, actor, id, "asker or admin");
  return erase(service.store, id, actor.person);
}

/** A council's follow-ups and inversions go too, because they hold its context. No right is checked. */
export async function erase(store: Store, id: string, by: Person): Promise<Erased> {
  const ids = await forgetFamily(store, id, by);
  return { ids, isPurged: await store.purge() };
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
  const old = await store.queries.convenedBefore(now - Math.min(...settings) * DAY_MS);
  const expired = old.filter(({ channel, convenedAt }) => {
    const days = configFor(config, { channel: channelIdIn(channel) }).retentionDays;
    return days !== null && convenedAt < now - days * DAY_MS;
  });
  for (const { id } of expired) await forgetOne(store, id, RETENTION);
}

async function forgetFamily(store: Store, id: string, by: Person): Promise<string[]> {
  await forgetOne(store, id, by);
  const ids = [id];
  for (const child of await store.queries.having("parent", id))
    ids.push(...(await forgetFamily(store, child, by)));
  return ids;
}

/** Doing it again wakes the syncer, for posts that the platform would not let it clear before. */
async function forgetOne(store: Store, id: string, by: Person): Promise<void> {
  const record = await store.councils.load(id);
  const { charter, posts } = record;
  await store.offers.removeIn(charter.place);
  // A form that was refused before it went through is kept under the channel.
  if (posts.root) await store.offers.removeIn({ ...charter.place, thread: null });
  // A referee may have been told this council's decision as that of another in its matter.
  const hasDecided = record.decisions.some(({ carried }) => !carried);
  const holders = hasDecided ? await store.councils.matter(record) : [record];
  const told = holders.map((it) => store.queries.having("precedent", it.charter.id));
  for (const later of (await Promise.all(told)).flat()) {
    await store.councils.update(later, (it) => ({
      events: [{ type: "redacted", record: withoutPrecedent(it) }],
    }));
  }
  // It goes last, so that retention still finds a council whose forgetting was cut short.
  const { cutShort } = await store.councils.update(id, (it, now) => ({
    events: [{ type: "redacted", record: forgotten(it, by, now) }],
    cutShort: dueSteps(it),
  }));
  await abortSteps(store, id, cutShort);
}

/** Records a post that quotes a council, so that forgetting it, or one whose words it carries, removes that post too. */
export async function noteQuotingPost(
  service: RecordService,
  actor: Actor,
  id: string,
  ref: string,
): Promise<void> {
  const record = await councilFor(service, actor, id, "read");
  const quoted = [...record.decisions, ...record.stances, record.closed ?? {}].map((it) =>
    givenIn(record, it),
  );
  for (const council of new Set([id, ...quoted]))
    await service.store.councils.append(council, { type: "quoted", ref });
}
