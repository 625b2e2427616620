import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { timingForLease } from "../../src/config/timing.ts";
import { createLog } from "../../src/lib/log.ts";
import { openStore } from "../../src/store/store.ts";
import { LeaseKeeper } from "../../workers/lease-keeper.ts";

async function twoKeepers() {
  const dataDir = await mkdtemp(join(tmpdir(), "council-leases-"));
  const store = await openStore({ databaseUrl: null, dataDir });
  vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
  onTestFinished(async () => {
    vi.useRealTimers();
    await store.close();
    await rm(dataDir, { recursive: true });
  });
  return [1, 2].map(() => new LeaseKeeper(store.leases, timingForLease(8), createLog("silent")));
}

/** The clock moves on and no renewal runs, as in a process that was frozen. */
const standStill = () => vi.setSystemTime(Date.now() + 60_000);

test("a process that wakes keeps a lapsed lease, and does not take it from itself", async () => {
  const [ours, theirs] = await twoKeepers();
  const seen = await ours.hold("key", async () => {
    standStill();
    const again = await ours.hold("key", async () => "taken");
    return [again, await ours.confirm("key"), await theirs.hold("key", async () => "taken")];
  });
  expect(seen).toEqual([undefined, true, undefined]);
});

test("a process that wakes finds out that another has taken its lease", async () => {
  const [ours, theirs] = await twoKeepers();
  const seen = await ours.hold("key", async (signal) => {
    standStill();
    return [
      await theirs.hold("key", async () => "taken"),
      await ours.confirm("key"),
      signal.aborted,
    ];
  });
  expect(seen).toEqual(["taken", false, true]);
});
