import { describe, expect, test, vi } from "vitest";
import { hasServers } from "../support/servers.ts";
import { onEachPlatform, useScene } from "./scene.ts";
import { WAIT } from "./thread.ts";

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
      const thread = scene.say(ask("the queue", "in debate mode"));
      const offer = await thread.whisper(/about 10 calls and could cost up to \$2\.\d\d/);
      if (platform === "discord")
        expect((await thread.press(offer, "Start", "Grace")).shown.text).toContain("Only Ada");
      expect(scene.panel.calls()).toEqual([]);
      void scene.chat.press(offer, "Start", "Ada");
      await thread.card("A debate");
    });

    test("a request over a limit is told what would fit", async () => {
      await scene
        .say(ask("the cache", "with 5 rounds"))
        .whisper(/limit for one council is \$2\.40\. It would fit with 2 rounds/);
      await scene
        .say(ask("the cache"), { channel: "frugal" })
        .whisper(/this channel's budget for today.*Nothing smaller fits/);
      expect(scene.panel.calls()).toEqual([]);
    });

    test("a person has so many councils a day, follow-ups included, and can see the usage", async () => {
      const { thread } = await scene.convene("should we hire?", { user: "Lin" });
      thread.say("go deeper on polling", { user: "Lin" });
      await thread.card("Follow-up", 1);
      const said = () =>
        scene.chat
          .privates("Lin")
          .map(({ text }) => text)
          .join() + scene.chat.everything();
      scene.say(ask("anything"), { user: "Lin" });
      await vi.waitFor(() => expect(said()).toContain("You have convened 2 councils today"), WAIT);
      scene.say("@council usage", { user: "Lin" });
      await vi.waitFor(
        () =>
          expect(said()).toMatch(
            /\$0\.\d\d of \$20\.00: the budget for today.*2 of your 2 councils/s,
          ),
        WAIT,
      );
    });

    test("forty people pasting one request get one council and at most a few replies", async () => {
      const users = Array.from({ length: 40 }, (_, index) => `Guest${index}`);
      const threads = users.map((user) => scene.say(ask("the logo"), { user, channel: "crowd" }));
      await vi.waitFor(() => expect(threads.flatMap((it) => it.cards())).toHaveLength(1), WAIT);
      await scene.convene("has the crowd been dealt with?", { user: "Max" });
      expect(scene.panel.calls({ question: "the logo" })).toHaveLength(7);
      const aloud = scene.chat.everything().match(/That was put to a council here/g) ?? [];
      expect(aloud).toHaveLength(platform === "discord" ? 3 : 0);
    });
  },
  {
    settings: (chat) => ({
      budget: { perCouncilUsd: 2.4, confirmAboveUsd: 1.8, councilsPerPersonPerDay: 2 },
      channels: { [chat.channelId("frugal")]: { budget: { perDayUsd: 0.05 } } },
    }),
  },
);
