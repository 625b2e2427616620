import { expect, test } from "vitest";
import { onEachPlatform } from "./scene.ts";

const ASK = "@council convene a council: should we use Redis queues or a Postgres table?";
const file = (name, content) => ({ files: [{ name, mimeType: "text/plain", content }] });
onEachPlatform(
  (scene) => {
    const sent = () =>
      scene.panel
        .calls()
        .map(({ prompt }) => prompt)
        .join("\n");

    test("an inversion keeps the file that came with the first message of a thread", async () => {
      const thread = scene.say(ASK, file("asked.txt", "Polling is every 50 ms."));
      await thread.card();
      scene.panel.clear();
      thread.say("@council invert that");
      await thread.card("", 1);
      expect(sent()).toContain("50 ms");
    });

    test("a message from before the thread is not read again once it is deleted", async () => {
      const where = { channel: "before" };
      scene.say("Our jobs are slow.", where);
      const deleted = scene.say("I may quit.", where);
      const thread = scene.say("@council convene a council on this", where);
      const offer = await thread.whisper(/last 2 messages/);
      void scene.chat.press(offer, offer.buttons[0], "Ada");
      await thread.card();
      scene.chat.deletePost(deleted.messageId);
      scene.panel.clear();
      thread.say("@council redo");
      await thread.card("", 1);
      expect(sent()).toContain("jobs are slow");
      expect(sent()).not.toContain("I may quit");
    });
  },
  { serverless: true },
);
