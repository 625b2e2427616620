import { describe, expect, onTestFinished, test } from "vitest";
import { People } from "../chaos/people.ts";
import { openStage } from "../chaos/stage.ts";
import { hasServers } from "../support/servers.ts";

/** Two gateways and two workers. `north` has the limits, and the referee sits elsewhere. */
async function open(limits, fateOf) {
  const stack = new AsyncDisposableStack();
  onTestFinished(() => stack.disposeAsync());
  const settings = ({ providers, referee }) => ({
    providers: { ...providers, north: { ...providers.north, ...limits } },
    referee: { ...referee, provider: "west" },
    // Less than the limits, so that only both workers together can reach them.
    workerConcurrency: 2,
  });
  const stage = await openStage(stack, { mode: "servers", settings, fateOf });
  const people = new People(stage);
  const at = (provider) => stage.vendors.received.filter((it) => it.provider === provider);
  const answered = () => [...at("south"), ...at("west")].filter((it) => it.closedAt);
  return { people, at, answered };
}

describe.skipIf(!hasServers)("a provider's limits, across two workers", () => {
  test("concurrency holds, and calls that hang delay no other provider", async () => {
    const { people, at, answered } = await open({ concurrency: 3 }, ({ provider }) => ({
      delayMs: 50,
      fault: provider === "north" ? "hang" : undefined,
    }));
    for (let asked = 0; asked < 10; asked++) people.ask();
    await expect.poll(() => answered().length).toBe(20);
    await expect.poll(() => at("north").length).toBeGreaterThanOrEqual(3);
    expect(at("north").map(({ closedAt }) => closedAt)).toEqual([null, null, null]);
    expect(new Set(at("north").map(({ sender }) => sender)).size).toBe(2);
  });

  test("perMinute holds", async () => {
    // Slow enough that the first worker is full, and the second has to take a share.
    const { people, at, answered } = await open({ perMinute: 5 }, () => ({ delayMs: 1_000 }));
    for (let asked = 0; asked < 10; asked++) people.ask();
    await expect.poll(() => answered().length).toBeGreaterThanOrEqual(30);
    const [first] = at("north");
    expect(at("north").filter(({ openedAt }) => openedAt < first.openedAt + 50_000)).toHaveLength(
      5,
    );
  });
});
