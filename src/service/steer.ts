import { recallAllowance } from "../council/ceiling.ts";
import type { Person } from "../council/place.ts";
import type { CouncilRecord, Event } from "../council/record.ts";
import { dueSteps, hasEnded, statusOf } from "../council/steps.ts";
import { verdictOf } from "../council/verdict.ts";
import { Refusal } from "../errors.ts";
import { leaseKey } from "../store/leases.ts";
import type { Service } from "./service.ts";

export async function stop(service: Service, id: string, by: Person): Promise<CouncilRecord> {
  const { record, cutShort } = await service.store.councils.update(id, (before) => {
    if (hasEnded(before)) throw new Refusal(`Council ${id} has already ended.`);
    return { events: [{ type: "stopped" as const, by }], cutShort: dueSteps(before) };
  });
  await service.store.leases.revoke(cutShort.map(({ key }) => leaseKey(id, key)));
  await service.advance(record);
  return record;
}

export function recallReferee(service: Service, id: string, by: Person): Promise<CouncilRecord> {
  return steer(service, id, (record) => {
    if (statusOf(record) !== "finished" || verdictOf(record).refereeFailure === null) {
      throw new Refusal("The referee is at work, or has already drawn its map.");
    }
    return [{ type: "referee-recalled", by, allowance: recallAllowance(record.charter) }];
  });
}

/** Posts a card that the platform refused, without asking any model again. */
export function repost(service: Service, id: string): Promise<CouncilRecord> {
  return steer(service, id, ({ posts }) =>
    posts.card?.state === "refused"
      ? [{ type: "post", slot: "card", post: { state: "sending" } }]
      : [],
  );
}

async function steer(
  service: Service,
  id: string,
  eventsFor: (record: CouncilRecord) => Event[],
): Promise<CouncilRecord> {
  const { record } = await service.store.councils.update(id, (it) => ({ events: eventsFor(it) }));
  await service.advance(record);
  return record;
}
