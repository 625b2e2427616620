import type { CouncilRecord } from "../../council/record/record.ts";
import type { Actor } from "../actor.ts";
import { type Audience, type Found, readerFor } from "../reader.ts";
import type { RecordService } from "../service.ts";

/** `mine` is those of the open ones that wait for the actor. */
export type ListName = "open" | "mine" | "decisions";

export async function listCouncils(
  service: RecordService,
  actor: Actor,
  name: ListName,
  { limit, audience }: { limit: number; audience: Audience },
): Promise<Found> {
  const { queries, councils } = service.store;
  const { within, isPartial } = await readerFor(service, actor, audience);
  const rows = await within((scope) =>
    name === "decisions"
      ? queries.decided(scope, limit)
      : queries.open(scope, limit, Date.now(), name === "mine" ? actor.person.id : undefined),
  );
  return { records: await Promise.all(rows.map(({ id }) => councils.load(id))), isPartial };
}

/** For showing only. One that the actor may not read is as good as absent. */
export async function lookUpCouncil(
  service: RecordService,
  actor: Actor,
  id: string,
  audience: Audience,
): Promise<CouncilRecord | undefined> {
  const { allows } = await readerFor(service, actor, audience);
  const record = await service.store.councils.find(id);
  return record && (await allows(record.charter.place)) ? record : undefined;
}
