import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { onEachPlatform, SHORT_LEASE } from "./scene.ts";
import { WAIT } from "./thread.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);

onEachPlatform(
  (scene) => {
    test("a decision is found, counted and remembered in its own channel", async () => {
      const channel = "platform";
      const { thread } = await scene.convene(QUESTION, { channel });
      await thread.decide({ choice: SAID.paths[0], reason: "One server fewer." });
      const { id } = (await thread.record()).charter;

      const found = await scene
        .say("@council what did we decide about the queue?", { channel })
        .whisper("Decided by Ada");
      expect(found.text).toMatch(
        `${SAID.paths[0]}\nWhy: One server fewer.\nReferee leans to Claude and Gemini: “${SAID.majority}”\nDissent: GPT: “${SAID.dissent}”`,
      );
      expect(found.text).toContain(`Council ${id}`);
      await scene
        .say("@council stats", { channel })
        .whisper(/1 council · 7 calls.*1 stayed split.*lean in 1 of 1/s);

      scene.panel.clear();
      const again = await scene.convene(
        "should the job processor move from its Postgres table to Redis?",
        { channel },
      );
      expect(again.card.text).toContain(`The referee was told the decision of council ${id}`);
      expect(scene.panel.calls({ prompt: "One server fewer." }).map(({ kind }) => kind)).toEqual([
        "referee",
      ]);
    });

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

    test("a revisit in the future sleeps until its date", async () => {
      const { thread } = await scene.convene(QUESTION);
      await thread.decide({ choice: SAID.paths[0], revisit: "2099-03-01" });
      const { id } = (await thread.record()).charter;
      const { queries } = scene.store;
      await vi.waitFor(
        async () => expect(await queries.awake(Date.parse("2099-03-01"))).not.toContain(id),
        WAIT,
      );
      expect(await queries.awake(Date.parse("2099-03-02"))).toContain(id);
      expect(thread.posts()).toHaveLength(3);
    });
  },
  { env: SHORT_LEASE },
);
