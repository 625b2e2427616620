import { describe, expect, test, vi } from "vitest";
import { hasServers } from "../support/servers.ts";
import { onEachPlatform, useScene } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const ask = (subject, options = "") =>
  `@council convene a council ${options}: should we change ${subject}?`;
/** The panel's default council reserves between a third and a quarter of this. */
const FOR_THREE = 4.8;

describe.each([
  ["two gateways on PostgreSQL", { roles: ["gateway", "gateway", "worker"] }],
  ["one process on SQLite", { serverless: true }],
])("%s", (_, options) => {
  describe.skipIf(!hasServers && !options.serverless)("with budget left for three", () => {
    const scene = useScene("slack", {
      ...options,
      settings: () => ({ budget: { perDayUsd: FOR_THREE, councilsPerPersonPerDay: 100 } }),
    });
    const spent = async () =>
      (
        await scene.store.charges.use({
          key: "",
          place: { channel: "" },
          person: null,
          fingerprint: null,
        })
      ).day.usd;

    test("fifty requests at once start three councils, with one warning", async () => {
      const release = scene.panel.hold();
      const threads = Array.from({ length: 50 }, (_, index) => scene.say(ask(`part ${index}`)));
      await vi.waitFor(() => expect(scene.chat.privates()).toHaveLength(47), WAIT);
      for (const { text } of scene.chat.privates())
        expect(text).toMatch(
          /could cost up to \$1\.\d\d, and \$0\.\d\d is left of the budget for today/,
        );
      await vi.waitFor(() => expect(scene.panel.calls()).toHaveLength(9), WAIT);
      expect(await spent()).toBeLessThanOrEqual(FOR_THREE);

      release();
      const started = threads.filter((thread) => thread.statuses().length > 0);
      await Promise.all(started.map((thread) => thread.card()));
      expect(await scene.store.queries.latest(50)).toHaveLength(3);
      expect(started.filter((it) => it.statuses()[0].text.includes("Over 80%"))).toHaveLength(1);
      expect(await spent()).toBeCloseTo((await scene.store.stats(null, 0)).total.usd, 5);
      await scene.convene("is there room again?");
    });
  });
});

onEachPlatform(
  (scene, platform) => {
    test("a dear council waits for its asker", async () => {
      const thread = scene.say(ask("the queue", "debate mode"));
      const offer = await thread.whisper(/about 10 calls and could cost up to \$2\.\d\d/);
      if (platform === "discord")
        expect((await thread.press(offer, "Start", "Grace")).shown.text).toContain("Only Ada");
      expect(scene.panel.calls()).toEqual([]);
      void scene.chat.press(offer, "Start", "Ada");
      await thread.card("A debate");
    });
  },
  { settings: () => ({ budget: { confirmAboveUsd: 1.8 } }) },
);
