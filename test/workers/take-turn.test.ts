import { expect, onTestFinished, test, vi } from "vitest";
import { timingForLease } from "../../src/config/timing.ts";
import { dueSteps } from "../../src/engine/steps.ts";
import { createLog } from "../../src/lib/log.ts";
import { Dispatcher } from "../../workers/dispatch.ts";
import { OTHER_LANE, providerLane, TurnRouter } from "../../workers/lanes.ts";
import { LeaseKeeper } from "../../workers/lease-keeper.ts";
import { createMemoryQueue } from "../../workers/queue/memory.ts";
import { takeTurn } from "../../workers/take-turn.ts";
import { convene, Failed, model } from "../support/council.ts";
import { open, scratchFolder } from "../support/stores.ts";

/** A worker with only the first seat's provider, which has retired that seat's model. */
async function workerOfRetiredSeat({ elsewhere, here = [] }) {
  const [log, timing] = [createLog("silent"), timingForLease(8)];
  const store = await open({ databaseUrl: null, dataDir: scratchFolder() });
  const queue = createMemoryQueue(log);
  const ours = [OTHER_LANE, ...["claude-api", ...here].map(providerLane)];
  for (const lane of ours) await queue.work(lane, async () => {}, { concurrency: 1 });
  vi.spyOn(queue, "workedLanes").mockResolvedValue([...ours, ...elsewhere.map(providerLane)]);
  const add = vi.spyOn(queue, "add").mockResolvedValue();
  const keeper = new LeaseKeeper(store.leases, timing, log);
  onTestFinished(() => keeper.close());
  const dispatcher = new Dispatcher(queue, new TurnRouter(queue, 0), log);
  const context = { store, queue, dispatcher, keeper, timing, log };

  const record = convene({ standIns: [model("Mistral")] });
  await store.councils.create(record.charter, "key");
  const [{ key }] = dueSteps(record);
  const asked = [];
  async function answer(request) {
    asked.push(request.model.provider);
    return new Failed("unknown-model").result;
  }
  return {
    asked,
    takeJob: (lane = providerLane("claude-api")) =>
      takeTurn(context, answer, record.charter.id, key, lane),
    lanes: () => add.mock.calls.filter(([, job]) => job.step === key).map(([lane]) => lane),
  };
}

test("a stand-in's job goes to its own provider's lane", async () => {
  const worker = await workerOfRetiredSeat({ elsewhere: ["mistral-api"] });
  await worker.takeJob();
  expect(worker.lanes()).toEqual([providerLane("mistral-api")]);
});

test("a job from before the stand-in was chosen is passed on to a worker that has it", async () => {
  const worker = await workerOfRetiredSeat({ elsewhere: ["mistral-api"] });
  await worker.takeJob();
  await worker.takeJob();
  expect(worker.asked).toEqual(["claude-api"]);
  expect(worker.lanes()).toEqual([providerLane("mistral-api"), providerLane("mistral-api")]);
});

test("a stand-in that no worker has is still tried, so that its turn ends", async () => {
  const worker = await workerOfRetiredSeat({ elsewhere: [] });
  await worker.takeJob();
  expect(worker.lanes()).toEqual([OTHER_LANE]);
  await worker.takeJob(OTHER_LANE);
  expect(worker.asked).toEqual(["claude-api", "mistral-api"]);
});

test.each([providerLane("claude-api"), OTHER_LANE])(
  "a stand-in is not called from %s, which lacks its provider's limits",
  async (lane) => {
    const worker = await workerOfRetiredSeat({ elsewhere: [], here: ["mistral-api"] });
    await worker.takeJob();
    await worker.takeJob(lane);
    expect(worker.asked).toEqual(["claude-api"]);
    await worker.takeJob(worker.lanes().at(-1));
    expect(worker.asked).toEqual(["claude-api", "mistral-api"]);
  },
);
