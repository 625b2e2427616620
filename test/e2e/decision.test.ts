import { expect, test, vi } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { onEachPlatform, SHORT_LEASE } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
const pingsIn = (thread) => thread.posts().flatMap(({ pinged }) => pinged);

onEachPlatform(
  (scene) => {
    test("an owner is reminded, an overruled decider is told, and forgetting clears it all", async () => {
      const { thread } = await scene.convene(QUESTION);
      await thread.decide({ choice: SAID.paths[0], owner: "Bo" });
      const line = await thread.whisper(/Ada decided: Start on a table.*Owner: Bo/s);
      expect(line.text).toContain("You own this decision.");
      expect(pingsIn(thread)).toEqual(["Bo"]);

      const form = await thread.openForm(line, "Owner and due date");
      expect((await form.submit({ owner: "@council" })).error).toMatch("An app cannot own");
      expect((await form.submit({ due: "2020-01-22" })).error).toMatch("is in the past");
      void form.submit({ due: YESTERDAY });
      const due = await thread.whisper("This is due");
      expect(due.text).toContain(`Owner: Bo · Due ${YESTERDAY}`);
      expect(due.text).toContain(SAID.dissent);
      expect(pingsIn(thread)).toEqual(["Bo", "Bo"]);
      void scene.chat.press(due, "Done", "Bo");
      await thread.card("Done, said Bo on");

      await thread.decide({ choice: "Something else", other: "Ask <@123> @everyone" }, "Cy");
      await thread.whisper("Cy changed your decision to: Ask <@123> @everyone");
      await thread.whisper("Changed since");
      expect((await form.submit({ owner: "Di" })).shown.text).toMatch("has been changed since");
      const changed = await thread.whisper("Cy changed");
      void (await thread.openForm(changed, "Owner and due date")).submit({ owner: "Di" });
      await thread.whisper(/^Ada: Cy changed.*Owner: Di/s);
      await thread.whisper("Ada made you the owner");
      expect(pingsIn(thread)).toEqual(["Bo", "Bo", "Ada", "Bo", "Di"]);

      await scene.council("forget", (await thread.record()).charter.id);
      await vi.waitFor(
        () =>
          expect(thread.posts().map(({ text }) => /forgotten/.test(text))).toEqual(
            Array(6).fill(true),
          ),
        WAIT,
      );
    });

    test("the nudge pings the asker and closes the council, and a later review judges the dissent", async () => {
      const { thread } = await scene.convene(QUESTION, { channel: "hasty" });
      const nudge = await thread.whisper("No decision is on record yet");
      expect(pingsIn(thread)).toEqual(["Ada"]);
      void scene.chat.press(nudge, "No decision needed");
      await thread.card("No decision needed, said Ada on");

      await thread.decide({ choice: SAID.paths[0], revisit: YESTERDAY });
      const revisit = await thread.whisper("How did it turn out?");
      const form = await thread.openForm(revisit, "Record the outcome");
      void form.submit({ result: "badly", dissent: "was right" });
      await thread.card("The dissent was right. It turned out badly");
    });
  },
  {
    settings: (chat) => ({ channels: { [chat.channelId("hasty")]: { nudgeDays: 0.00001 } } }),
    env: SHORT_LEASE,
  },
);
