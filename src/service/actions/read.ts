import type { CouncilRecord } from "../../council/record/record.ts";
import type { Store } from "../../store/store.ts";
import { councilFor, requireRight } from "../access.ts";
import type { Actor } from "../actor.ts";
import type { RecordService } from "../service.ts";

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

export async function statsForActor(
  service: RecordService,
  actor: Actor,
  since = 0,
): ReturnType<Store["stats"]> {
  await requireRight(service, actor, "read");
  await service.store.reindexer.catchUp();
  return service.store.stats(actor.reach === "every channel" ? null : actor.place, since);
}
