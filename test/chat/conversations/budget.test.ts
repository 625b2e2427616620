import { expect, test, vi } from "vitest";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const ask = (subject, options = "") =>
  `@council convene a council ${options}: should we change ${subject}?`;

inEachChat(
  (scene, platform) => {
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
