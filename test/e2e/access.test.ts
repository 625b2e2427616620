import { expect, test, vi } from "vitest";
import { onEachPlatform } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const ASK = `@council convene a council: ${QUESTION}`;
/** A Slack group and a Discord role. */
const LEADS = ["S0LEADS", "900000000000000001"];
const SERVED = ["private-board", "lobby", "quiet", "shared", "bots"];

/** Ada may convene. Grace may too, and decide, through her group. Root is an admin. */
function settings(chat) {
  chat.joinGroup("Grace", LEADS[chat.env.DISCORD_TOKEN ? 1 : 0]);
  return {
    access: {
      channels: SERVED.map((name) => chat.channelId(name)),
      convene: { people: [chat.idOf("Ada"), chat.idOf("Guest")], groups: LEADS },
      decide: { groups: LEADS },
      admins: { people: [chat.idOf("Root")] },
    },
    channels: { [chat.channelId("quiet")]: { access: { mentionOnly: true } } },
  };
}

onEachPlatform(
  (scene, platform) => {
    const told = (user, text) =>
      vi.waitFor(
        () =>
          expect(
            scene.chat
              .privates(user)
              .map((it) => it.text)
              .join() + scene.chat.everything(),
          ).toContain(text),
        WAIT,
      );
    const refusal = async (press) => (await press).shown.text;

    test("other channels, direct messages, outsiders and bots get no council", async () => {
      scene.say(`Convene a council: ${QUESTION}`, { channel: "quiet" });
      scene.say(ASK, { channel: "bots", user: "Guest", bot: true });
      await scene.say(ASK, { channel: "unlisted" }).whisper("not switched on here");
      await scene.say(ASK, { channel: "dm" }).whisper("not switched on in direct messages");
      if (platform === "slack") {
        scene.chat.makeOutsider("Visitor");
        scene.say(ASK, { channel: "shared", user: "Visitor" });
        await told("Visitor", "only members of the organisation");
      }
      await scene.convene("is a mention enough?", { channel: "quiet" });
      expect(scene.panel.calls({ question: "job processor" })).toEqual([]);
    });

    test.for(platform === "discord" ? ["channel", "thread"] : ["channel"])(
      "a private %s's council cannot be reached from outside",
      async (kind) => {
        const where =
          kind === "channel"
            ? { channel: "private-board" }
            : { channel: "lobby", privateThread: true };
        const secret = `should we sell the ${kind} division to zebracorp?`;
        const { thread } = await scene.convene(secret, where);
        await thread.decide({ choice: "Something else", other: "Sell to zebracorp" }, "Grace");
        const { id } = (await thread.record()).charter;

        const outside = { channel: "lobby" };
        await scene
          .say(
            scene.panel.reads("@council what did we decide about zebracorp?", {
              intent: "search",
              question: "zebracorp",
            }),
            outside,
          )
          .whisper("No council here matches");
        if (kind === "channel")
          await scene.say("@council stats", outside).whisper("no council yet");
        await scene.say("@council export", outside).whisper("There is no council here");
        scene.panel.clear();
        const like = await scene.convene(secret.replace("zebracorp", "a rival"), outside);
        expect(scene.panel.calls({ prompt: "zebracorp" })).toEqual([]);
        expect(like.card.text).not.toContain(id);

        for (const verb of [
          "record",
          "download",
          "export",
          "decide",
          "deeper",
          "invert",
          "stop",
          "review",
          "prompt",
        ]) {
          expect(await refusal(scene.chat.pressForged(like.card, `${verb}:${id}`, "Root"))).toBe(
            "There is no such council in this channel.",
          );
        }
      },
    );
  },
  { settings, chat: { withScopes: ["usergroups:read"] } },
);

onEachPlatform(
  (scene) => {
    test("in mention-only mode a thread is not read, and the asker is told", async () => {
      const thread = scene.say("Our queue is slow.");
      thread.say("@council convene a council on this");
      await thread.whisper("mention-only mode");
      thread.say(ASK);
      await thread.card("Not read: the thread");
    });
  },
  { settings: () => ({ access: { mentionOnly: true } }), chat: { mentionOnly: true } },
);
