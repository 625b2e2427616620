import { expect, test, vi } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const pingsIn = (thread) => thread.posts().flatMap(({ pinged }) => pinged);

inEachChat(
  (scene) => {
    test("an announcement fills in the form, and records nothing by itself", async () => {
      const { thread } = await scene.convene(QUESTION);
      thread.say(
        scene.panel.reads("@council we're going with Postgres, due 2099-01-22", {
          intent: "decide",
          choice: "Postgres",
          choiceId: "C1",
          due: "2099-01-22",
        }),
      );
      const form = await thread.openForm(
        await thread.whisper("I have filled in"),
        "Record decision",
      );
      expect((await thread.record()).decisions).toEqual([]);
      void form.submit({});
      await thread.whisper(/Ada decided: Use a Postgres table\s+Due 2099-01-22/);

      thread.say(scene.panel.reads("@council undo the decision", { intent: "decide" }));
      await vi.waitFor(() => {
        const buttons = [...thread.posts(), ...scene.chat.privates()].map((it) => it.buttons);
        expect(buttons).toContainEqual(["Change decision", "Owner and due date"]);
      }, WAIT);
    });

    test("an undecided council is nudged once", async () => {
      const { thread } = await scene.convene(QUESTION, { channel: "hasty" });
      const nudge = await thread.whisper("No decision is on record yet");
      void (await thread.openForm(nudge, "Record decision")).submit({ choice: "Not yet" });
      await thread.whisper("Ada put this off");
      await thread.whisper("was waiting for a decision");
      expect(thread.posts()).toHaveLength(4);
      expect(pingsIn(thread)).toEqual(["Ada"]);
    });

    test("two people who decide at once both stay, and the later one is told", async () => {
      const { thread, card } = await scene.convene(QUESTION);
      const people = ["Barbara", "Edsger"];
      const forms = await Promise.all(
        people.map((it) => thread.openForm(card, "Record decision", it)),
      );
      forms.forEach((form, index) => void form.submit({ choice: SAID.paths[index] }));

      const { text } = await thread.card("Before, by");
      const { decisions } = await thread.record();
      const [earlier, later] = decisions.map(({ by }) => by.name);
      expect(new Set(decisions.map(({ choice }) => choice))).toEqual(new Set(SAID.paths));
      expect(text).toMatch(new RegExp(`Decided by ${later}[^]*Before, by ${earlier}`));
      await expect
        .poll(() => scene.chat.privates(later).at(-1)?.text)
        .toContain(`${earlier} recorded a decision while your form was open`);
      expect(scene.chat.privates(earlier).at(-1)?.text ?? "").not.toContain("recorded a decision");
    });

    test("a bottom line can be chosen, and is stored as its camp", async () => {
      const { thread } = await scene.convene(QUESTION);
      await thread.decide({ choice: SAID.dissent });
      expect((await thread.record()).decisions).toMatchObject([
        { choice: SAID.dissent, chosen: { camp: "K2" } },
      ]);
    });
  },
  {
    settings: (chat) => ({ channels: { [chat.channelId("hasty")]: { nudgeDays: 0.00001 } } }),
  },
);
