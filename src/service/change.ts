import type { Step } from "../council/flow/phases.ts";
import type { CouncilRecord, Event } from "../council/record/record.ts";
import { leaseKey } from "../store/leases.ts";
import type { Store } from "../store/store.ts";
import type { RecordService } from "./service.ts";

/** Appends events and queues what they call for. `eventsFor` may run again, so it must have no effects. */
export async function change(
  service: RecordService,
  id: string,
  eventsFor: (record: CouncilRecord) => Event[],
): Promise<CouncilRecord> {
  const { record } = await service.store.councils.update(id, (it) => ({ events: eventsFor(it) }));
  await service.advance(record);
  return record;
}

/** Whoever works on these steps hangs up at the next renewal of their lease. */
export function abortSteps(store: Store, id: string, steps: Step[]): Promise<void> {
  return store.leases.revoke(steps.map(({ key }) => leaseKey(id, key)));
}
