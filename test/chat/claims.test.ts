import { expect, onTestFinished, test, vi } from "vitest";
import { Claims } from "../../src/service/inbox.ts";
import { timingForLease } from "../../src/config/timing.ts";
import { openStore } from "../../src/store/store.ts";
import { scratchFolder } from "../support/stores.ts";

test("a slow message is taken up by nobody until its process lets go", async () => {
  const store = await openStore({ databaseUrl: null, dataDir: scratchFolder() });
  onTestFinished(() => store.close());
  vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const service = { store, config: { timing: timingForLease(8) } };
  const [ours, theirs] = [new Claims(service, "slack"), new Claims(service, "slack")];
  const message = { id: "1", place: { platform: "slack", workspace: "T", channel: "C" } };

  expect([await ours.take(message), await theirs.take(message)]).toEqual([true, false]);
  await vi.advanceTimersByTimeAsync(20_000);
  expect([await theirs.takeAbandoned(), await ours.takeAbandoned()]).toEqual([[], []]);
  ours.release(message);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await theirs.takeAbandoned()).toMatchObject([{ event: message }]);
});
