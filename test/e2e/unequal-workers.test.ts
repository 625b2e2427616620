import { describe, expect, test } from "vitest";
import { hasServers } from "../support/servers.ts";
import { SHORT_LEASE, useScene } from "./scene.ts";

const QUESTION = "Redis queues or a Postgres table?";

describe.skipIf(!hasServers)("a worker without a key", () => {
  const scene = useScene("slack", { roles: ["gateway", "worker"], env: SHORT_LEASE });

  test("warns and takes no turn, and once it is alone a council ends with the cause", async () => {
    const [, keyed] = scene.bots;
    delete scene.env.PANEL_API_KEY;
    const [keyless] = await scene.start(["worker"]);
    const logged = (text) => keyless.logs.filter(({ msg }) => msg.includes(text));

    const { card } = await scene.convene(QUESTION);
    expect(card.text).toContain("7 calls");
    expect(logged("a model")).toEqual([]);
    expect(logged("takes no turns for openai")).toMatchObject([
      { level: "warn", msg: expect.stringContaining("Set PANEL_API_KEY") },
    ]);

    await keyed.stop();
    const thread = scene.say(`@council convene a council: ${QUESTION}`);
    await expect
      .poll(
        () =>
          thread
            .posts()
            .map(({ text }) => text)
            .join("\n"),
        { timeout: 60_000 },
      )
      .toContain("has no key. An admin can fix that.");
    const status = async () => (await scene.store.queries.latest(2)).map((it) => it.status);
    await expect.poll(status, { timeout: 30_000 }).not.toContain("running");
  }, 120_000);
});
