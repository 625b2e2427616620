import { beginAttempt, endAttempt } from "../src/engine/attempts.ts";
import type { CallResult } from "../src/engine/record/model.ts";
import { type CouncilRecord, type Event, inFlight } from "../src/engine/record/record.ts";
import { withRetry } from "../src/lib/async.ts";
import type { CallModel } from "../src/models/call.ts";
import { maskSecrets } from "../src/service/secrets.ts";
import { leaseKey } from "../src/store/leases.ts";
import type { Store } from "../src/store/store.ts";
import type { WorkerContext } from "./context.ts";

/** A reply that has been paid for is worth holding on to through a restart of the database. */
const SAVE_TRIES = 120;
const SAVE_PAUSE_MS = 500;

export type Answerer = (request: Parameters<CallModel>[0], step: string) => Promise<CallResult>;

/** Makes one attempt at a step, stores how it went, and queues what the record then calls for. */
export async function takeTurn(
  context: WorkerContext,
  answer: Answerer,
  councilId: string,
  step: string,
  lane: string,
): Promise<void> {
  const lease = leaseKey(councilId, step);
  const record = await context.keeper.hold(lease, async (signal) => {
    const { record: begun, call } = await context.store.councils.update(councilId, (it, now) => {
      // We hold the lease, so whoever began an attempt that is still open has lost it.
      const lost = inFlight(it, step);
      if (lost) return { events: endAttempt(it, lost, null, now), call: null };
      const next = beginAttempt(it, step, now);
      // The step may have moved to a stand-in since its job was queued. It is then queued afresh.
      const isOurs = !next.call || context.dispatcher.belongsIn(lane, next.call.model.provider);
      return isOurs ? next : { events: [], call: null };
    });
    if (!call) return begun;

    // If the lease went while this process was frozen, the signal aborts and nothing is sent.
    await context.keeper.confirm(lease);
    const result = await (call.hasImage
      ? readImage(context, answer, councilId, step, { ...call, signal })
      : answer({ ...call, signal }, step));
    const { usage, costUsd, failure } = result;
    const facts = { council: councilId, step, model: call.model.id, usage, costUsd };
    if (failure) context.log.warn({ ...facts, cause: failure.message }, "a model call failed");
    else context.log.info(facts, "a model answered");
    return savePatiently(context.store, councilId, (it, now) =>
      endAttempt(it, { step, number: call.number }, result, now),
    );
  });
  if (record) await context.dispatcher.advance(record);
}

/** No secret in an image can be masked, but one in its reading can. */
async function readImage(
  { store }: WorkerContext,
  answer: Answerer,
  councilId: string,
  step: string,
  request: Parameters<CallModel>[0],
): Promise<CallResult> {
  const image = await store.images.find(councilId, step);
  // It is gone only if the council has ended meanwhile.
  const signal = image ? request.signal : AbortSignal.abort();
  const result = await answer({ ...request, image, signal }, step);
  return { ...result, raw: await maskSecrets(result.raw) };
}

export async function savePatiently(
  store: Store,
  councilId: string,
  eventsFor: (record: CouncilRecord, now: number) => Event[],
): Promise<CouncilRecord> {
  const { record } = await withRetry(
    () => store.councils.update(councilId, (it, now) => ({ events: eventsFor(it, now) })),
    (_error, tries) => (tries < SAVE_TRIES ? SAVE_PAUSE_MS : null),
  );
  return record;
}
