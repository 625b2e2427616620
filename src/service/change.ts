import type { Step } from "../engine/phases.ts";
import type { CouncilRecord, Event } from "../engine/record/record.ts";
import { leaseKey } from "../store/leases.ts";
import type { Store } from "../store/store.ts";
import type { RecordService } from "./service.ts";
import { sealOpening } from "../engine/seal.ts";
import { councilStatus, hasEnded, hasVerdict } from "../engine/steps.ts";
import { Refusal } from "../lib/errors.ts";
import { t } from "../words/words.ts";

/** Appends events and queues what they call for. `eventsFor` may run again, so it must have no effects. */
export async function change(
  service: RecordService,
  id: string,
  eventsFor: (record: CouncilRecord) => Event[],
): Promise<CouncilRecord> {
  const { record, followers } = await service.store.councils.update(id, (it) => ({
    events: eventsFor(it),
  }));
  for (const changed of [record, ...followers]) await service.advance(changed);
  return record;
}

/** The workers on these steps abort their calls when they next renew their leases. */
export function abortSteps(store: Store, id: string, steps: Step[]): Promise<void> {
  return store.leases.revoke(steps.map(({ key }) => leaseKey(id, key)));
}

export function requireVerdict(record: CouncilRecord): void {
  if (hasVerdict(record)) return;
  const { id } = record.charter;
  const opening = sealOpening(record);
  if (opening)
    throw new Refusal(
      t(
        "Council {id} is asking the team first, so that waits until {asker} opens it, or {time} UTC at the latest.",
        { id, asker: opening.asker, time: opening.time },
      ),
    );
  if (!hasEnded(record))
    throw new Refusal(t("Council {id} is still at work. Wait for its card.", { id }));
  if (!record.stop)
    throw new Refusal(
      t("Council {id} got no answer, so it has no verdict. Convene a new one.", { id }),
    );
  throw new Refusal(
    t(
      "Council {id} was {status, select, forgotten {forgotten} other {stopped}}, so it has no verdict. Convene a new one.",
      { id, status: councilStatus(record) },
    ),
  );
}
