import PQueue from "p-queue";
import type { Config } from "../src/config/config.ts";
import { sealEndsAt } from "../src/engine/seal.ts";
import { isBusy } from "../src/engine/steps.ts";
import { enforceRetention } from "../src/service/actions/forget.ts";
import { OFFER_DAYS } from "../src/service/convene/offers.ts";
import { openIfDue } from "../src/service/seal.ts";
import { leaseKey } from "../src/store/leases.ts";
import type { WorkerContext } from "./context.ts";

const AT_ONCE = 64;
const DAY_MS = 86_400_000;
/** A reservation becomes a council within seconds, unless its process died. */
const ORPHAN_MS = 600_000;

/** Queues again whatever is due and has no lease, so that losing the queue loses no work. */
export async function reconcile(context: WorkerContext, only?: string): Promise<void> {
  const { store, timing, log } = context;
  const awake = only ? [only] : await store.queries.awake(Date.now(), timing.graceMs);
  if (awake.length === 0) return;
  const held = await store.leases.held();
  // One record that cannot be read must not hold up the others.
  const tasks = awake.map(
    (id) => () =>
      requeue(context, id, held).catch((error: unknown) =>
        log.warn({ err: error, council: id }, "could not reconcile it"),
      ),
  );
  await new PQueue({ concurrency: AT_ONCE }).addAll(tasks);
}

async function requeue(
  { store, dispatcher }: WorkerContext,
  id: string,
  held: Set<string>,
): Promise<void> {
  const record = await openIfDue(store, await store.councils.load(id));
  if (!record.charter.needsPosts && !isBusy(record)) {
    await store.queries.rest(id, record.revision, sealEndsAt(record));
  } else {
    await dispatcher.advance(record, (step) => held.has(leaseKey(id, step.key)));
  }
}

export async function sweep({ store }: WorkerContext, config: Config): Promise<void> {
  const now = Date.now();
  await enforceRetention(store, config);
  await store.images.sweep(now - ORPHAN_MS);
  await store.charges.release({ before: now - ORPHAN_MS });
  // Platforms redeliver a message for minutes, never for a day.
  await store.inbox.sweep(now - DAY_MS);
  await store.alerts.sweep(now);
  await store.leases.sweep(now - DAY_MS);
  await store.offers.sweep(now - OFFER_DAYS * DAY_MS);
  // Always, because another reader may have kept an earlier purge from finishing.
  await store.purge();
}
