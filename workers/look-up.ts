import {
  beginLookUps,
  endLookUp,
  endLostLookUps,
  isLookUpStep,
  lookUpStage,
} from "../src/engine/look-ups.ts";
import { runLookUp } from "../src/service/look-ups/run.ts";
import { screenPlan } from "../src/service/look-ups/screen.ts";
import type { Service } from "../src/service/service.ts";
import { leaseKey } from "../src/store/leases.ts";
import type { WorkerContext } from "./context.ts";
import { savePatiently } from "./take-turn.ts";

export async function hasLookUpsLeft(
  { store }: WorkerContext,
  councilId: string,
  step: string,
): Promise<boolean> {
  return isLookUpStep(step) && lookUpStage(await store.councils.load(councilId), step) !== null;
}

/** Runs the look-ups in a step's plan at once, under that step's lease, and stores each as it ends. */
export async function runLookUps(
  { store, keeper, dispatcher }: WorkerContext,
  service: Service,
  councilId: string,
  step: string,
): Promise<void> {
  const lease = leaseKey(councilId, step);
  const ended = await keeper.hold(lease, async (signal) => {
    const requests = await screenPlan(await store.councils.load(councilId), step);
    const { record } = await store.councils.update(councilId, (it) => ({
      // We hold the lease, so whoever began a look-up that is still open has lost it.
      events:
        lookUpStage(it, step) === "running" ? endLostLookUps(it) : beginLookUps(it, step, requests),
    }));
    if (lookUpStage(record, step) !== "running") return record;

    // The status shows the queries while they run.
    await dispatcher.advance(record);
    await keeper.confirm(lease);
    const runs = record.lookUps.map(async (lookUp, index) => {
      if (lookUp.endedAt !== null) return;
      const result = await runLookUp(service, record, lookUp, signal);
      await savePatiently(store, councilId, (it) => endLookUp(it, index, result));
    });
    await Promise.all(runs);
    return store.councils.load(councilId);
  });
  if (ended) await dispatcher.advance(ended);
}
