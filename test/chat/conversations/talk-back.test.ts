import { expect, test, vi } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";

inEachChat(
  (scene) => {
    test("a thread with a new fact is no repeat, and a follow-up reads what was said since", async () => {
      const thread = scene.say("Our jobs are slow.");
      thread.say("@council convene a council on this");
      await thread.card();
      thread.say("@council convene a council on this");
      await thread.whisper("That was put to a council here");
      thread.say("The peak is 900 a second.", { user: "Bo" });
      thread.say("@council convene a council on this");
      await thread.card("", 1);

      thread.say("Polling is every 50 ms.", { user: "Bo" });
      thread.say("go deeper on polling");
      await thread.card("Follow-up", 2);
      const [{ context }] = scene.panel.calls({ question: "about polling" });
      expect(context.match(/peak is 900|every 50 ms/g)).toEqual(["peak is 900", "every 50 ms"]);
    });

    test("questions have a daily cap of their own", async () => {
      const { thread } = await scene.convene("should we hire?", { user: "Lin" });
      const answers = () => thread.posts().filter(({ text }) => text.includes(SAID.response));
      for (const count of [1, 2]) {
        thread.say(scene.panel.reads("@council what about option C?", { intent: "ask" }), {
          user: "Lin",
        });
        await vi.waitFor(() => expect(answers()).toHaveLength(count), WAIT);
      }
      thread.say(scene.panel.reads("@council and option D?", { intent: "ask" }), { user: "Lin" });
      const told = () =>
        scene.chat
          .privates("Lin")
          .map(({ text }) => text)
          .join() + scene.chat.everything();
      await vi.waitFor(() => expect(told()).toContain("You have asked 2 questions today"), WAIT);
      expect(scene.panel.calls({ kind: "question" })).toHaveLength(2);
    });

    test("a seat is asked by its model's family", async () => {
      const { thread } = await scene.convene(QUESTION);
      scene.panel.clear();
      thread.say(
        scene.panel.reads("@council why does Gemini think that?", {
          intent: "ask",
          seatId: "skeptic",
        }),
      );
      await thread.whisper(SAID.response);
      expect(scene.panel.calls().map(({ model }) => model)).toEqual(["gemini-3.8-flash"]);
    });

    test("after a follow-up is stopped, a reply still reaches the council that has a verdict", async () => {
      const { thread } = await scene.convene(QUESTION);
      const release = scene.panel.hold({ kind: "opening" });
      thread.say("go deeper on the disputed point about polling");
      await thread.status("", 1);
      thread.say("@council stop");
      await thread.status("Stopped by Ada", 1);
      release();
      thread.say("go deeper on the disputed point about polling");
      await thread.card(`Follow-up to council ${(await thread.record()).charter.id}`, 1);
    });
  },
  { settings: () => ({ budget: { questionsPerPersonPerDay: 2 } }) },
);
