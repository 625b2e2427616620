import { expect, test, vi } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const ASK = `@council convene a council: ${QUESTION}`;

/** Ada may convene. Grace may too, and decide, through her group. Root is an admin, and Eve is nobody. */
function settings(chat) {
  chat.joinGroup("Grace", "S0LEADS");
  return {
    access: {
      convene: { people: [chat.idOf("Ada")], groups: ["S0LEADS"] },
      decide: { groups: ["S0LEADS"] },
      admins: { people: [chat.idOf("Root")] },
    },
    channels: { [chat.channelId("legal")]: { providers: ["openai"] } },
  };
}

inEachChat(
  (scene) => {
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

    test("messages, commands, buttons and forms are held to the same lists", async () => {
      const channel = "open";
      scene.say(ASK, { channel, user: "Eve" });
      await told("Eve", "not among those who may convene");
      expect(await refusal(scene.chat.command("", { channel, user: "Eve" }))).toContain(
        "may convene",
      );
      expect(scene.panel.calls()).toEqual([]);

      const { thread, card } = await scene.convene(QUESTION, { channel });
      const { shown: page } = await thread.press(card, "Full record", "Eve");
      expect(await refusal(thread.press(page, "Invert", "Eve"))).toContain("may convene");
      expect(await refusal(thread.press(card, "Record decision", "Ada"))).toContain(
        "may record decisions",
      );
      expect(await refusal(thread.press(card, "Full record", "Eve"))).toContain(SAID.dissent);

      const form = await thread.openForm(card, "Record decision", "Grace");
      expect(await refusal(scene.chat.submit(form, { choice: "not-yet" }, "Eve"))).toContain(
        "may record decisions",
      );
      await thread.decide({ choice: SAID.paths[0] }, "Grace");
      expect((await thread.record()).decisions).toHaveLength(1);
    });

    test("only the asker or an admin can stop a council", async () => {
      scene.panel.hold();
      const thread = scene.say(ASK, { channel: "stops" });
      const status = await thread.status();
      // A call that was still on its way would be counted in the next test.
      await expect.poll(() => scene.panel.calls()).toHaveLength(3);
      expect(await refusal(thread.press(status, "Stop", "Grace"))).toContain(
        "Only Ada, who asked, or an admin",
      );
      void scene.chat.press(status, "Stop", "Root");
      await thread.status("Stopped by Root");
    });

    test("a channel's provider list holds for the referee and every fallback", async () => {
      scene.panel.override({ kind: "referee" }, { status: 402 });
      const { thread, card } = await scene.convene("should we settle?", { channel: "legal" });
      expect(card.text).toContain("The referee failed");
      expect(new Set(scene.panel.calls().map(({ model }) => model))).toEqual(
        new Set(["gpt-6.1-sol"]),
      );
      thread.say("@council convene a council seats=skeptic@paste,critic: should we appeal?");
      await thread.whisper("limited to openai, and this council would use paste");
    });
  },
  { settings },
);
