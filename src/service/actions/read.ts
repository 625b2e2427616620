import type { TrackRecord } from "../../debate/verdict/track-record.ts";
import type { Place } from "../../engine/record/place.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import type { Store } from "../../store/store.ts";
import { councilFor, requireRight } from "../access.ts";
import type { Actor, RecordService } from "../service.ts";
import { type Audience, type Found, readableBy } from "../readable.ts";

export function readCouncil(
  service: RecordService,
  actor: Actor,
  id: string,
): Promise<CouncilRecord> {
  return councilFor(service, actor, id, "read");
}

/** The councils of the actor's thread, latest first. */
export async function councilsInThread(
  service: RecordService,
  actor: Actor,
): Promise<CouncilRecord[]> {
  await requireRight(service, actor, "read");
  const { queries, councils } = service.store;
  return Promise.all((await queries.inThread(actor.place)).map((id) => councils.load(id)));
}

/** Needs no right, since it only settles how a message is read. */
export async function hasCouncil({ store }: RecordService, place: Place): Promise<boolean> {
  return (await store.queries.inThread(place)).length > 0;
}

export async function statsForActor(
  service: RecordService,
  actor: Actor,
  since = 0,
): ReturnType<Store["stats"]> {
  await requireRight(service, actor, "read");
  await service.store.reindexer.catchUp();
  return service.store.stats(actor.reach === "every channel" ? null : actor.place, since);
}

/** For the actor alone. The limit bounds how many channels the platform is asked about. */
export async function latestTrackRecords(
  service: RecordService,
  actor: Actor,
  limit: number,
): Promise<{ trackRecords: TrackRecord[]; councils: number }> {
  const { trackRecords } = service.store;
  const { within } = await readableBy(service, actor);
  const latest = await within((scope) => trackRecords.latest(scope, limit), limit);
  return { trackRecords: await trackRecords.sum(latest), councils: latest.length };
}

/** `mine` is those of the open ones that wait for the actor. */
export type ListName = "open" | "mine" | "decisions";

export async function listCouncils(
  service: RecordService,
  actor: Actor,
  name: ListName,
  { limit, audience }: { limit: number; audience: Audience },
): Promise<Found> {
  const { queries, councils } = service.store;
  const { within } = await readableBy(service, actor, audience);
  const isPartial = !(await service.store.reindexer.catchUp());
  const rows = await within(
    (scope) =>
      name === "decisions"
        ? queries.decided(scope, limit)
        : queries.open(scope, limit, Date.now(), name === "mine" ? actor.person.id : undefined),
    limit,
  );
  return { records: await Promise.all(rows.map(({ id }) => councils.load(id))), isPartial };
}

/** For showing only. A council that the actor may not read is as good as absent. */
export async function lookUpCouncil(
  service: RecordService,
  actor: Actor,
  id: string,
  audience: Audience,
): Promise<CouncilRecord | undefined> {
  const { allows } = await readableBy(service, actor, audience);
  const record = await service.store.councils.find(id);
  return record && (await allows(record.charter.place)) ? record : undefined;
}
