import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { onEachPlatform, SHORT_LEASE } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);

onEachPlatform(
  (scene) => {
    test("an export arrives as a zip file", async () => {
      const { thread } = await scene.convene(QUESTION);
      const before = scene.chat.files().length;
      thread.say("@council export as zip");
      await vi.waitFor(() => expect(scene.chat.files()).toHaveLength(before + 1), WAIT);
      const names = Object.keys(unzipSync(scene.chat.files().at(-1).content));
      expect(names.filter((name) => /summary\.html$|votes\.md$/.test(name))).toHaveLength(2);
    });

    test("a revisit that fell due while the bot was down is asked once, and its answer recorded", async () => {
      const { thread } = await scene.convene(QUESTION);
      await thread.status("Done");
      const { id } = (await thread.record()).charter;
      await Promise.all(scene.bots.map((bot) => bot.kill()));
      await scene.council("decide", id, "--path", "A", "--revisit", YESTERDAY, "--by", "Ada");
      await scene.start();

      const asked = await thread.whisper("How did it turn out?");
      expect(asked.text).toContain(`Dissent: GPT: “${SAID.dissent}”`);
      await scene.restart();
      void (await thread.openForm(asked, "Record the outcome")).submit({
        result: "badly",
        reason: "Lock waits grew.",
      });
      await thread.card(/It turned out badly, said Ada on .*: Lock waits grew/);
      await thread.whisper(/How did it turn out.*Lock waits grew/s);
      expect(thread.posts()).toHaveLength(4);
    });
  },
  { env: SHORT_LEASE },
);
