import { expect, test } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { OPEN_CHANNELS, onEachPlatform, SHORT_LEASE } from "./scene.ts";

const QUESTION = "should the webhook rewrite use Redis queues or a Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);

onEachPlatform(
  (scene, platform) => {
    test("a team asks, corrects, redoes, objects, decides, finds it again and is reminded", async () => {
      const { thread } = await scene.convene(QUESTION);
      scene.panel.clear();
      thread.say("I wonder why the skeptic thinks that", { user: "Bo" });
      thread.say(
        scene.panel.reads("@council why does the skeptic think that?", {
          intent: "ask",
          seatId: "skeptic",
        }),
      );
      const answer = await thread.whisper(SAID.response);
      expect(answer.text).toMatch(/^Skeptic \(Gemini\).*Gemini: “Add the table.*\$0\.0/s);
      expect(scene.panel.calls().map(({ lens }) => lens)).toEqual(["Skeptic"]);
      thread.say("@council tl;dr");
      await thread.whisper("at no cost");

      thread.say(
        scene.panel.reads("@council you missed that we already run Redis", {
          intent: "redo",
          sure: false,
          fact: "we already run Redis",
        }),
      );
      const offer = await thread.whisper("I am not sure");
      expect(scene.panel.calls()).toHaveLength(1);
      void scene.chat.press(offer, "Redo", "Ada");
      await thread.card(/What changed\nTold: .*we already run Redis/, 1);
      const { id } = (await thread.record(1)).charter;
      await thread.card(`Redone in council ${id}`);
      const shown = await scene.council("show", (await thread.record()).charter.id);
      expect(shown.stdout).not.toContain("Followed up");
      const openings = scene.panel.calls({ kind: "opening", context: "already run Redis" });
      expect(openings).toHaveLength(3);
      for (const { prompt } of openings) {
        expect(prompt).toContain("I wonder why");
        expect(prompt).not.toContain(SAID.majorityPlan);
      }

      thread.say("@council object: a table will not scale", { user: "Bo" });
      const card = await thread.card(/Bo.*objected.*a table will not scale/, 1);
      const decision = { choice: SAID.majority, owner: "Cy", revisit: YESTERDAY };
      void (await thread.openForm(card, "Record decision")).submit(decision);
      await thread.card(/Decided by Ada.*Cy.*Bo.*objected/s, 1);
      const reminder = await thread.whisper("How did it turn out?");
      expect([reminder.pinged, reminder.text]).toEqual([
        ["Cy"],
        expect.stringMatching(/Dissent: GPT.*Bo.*will not scale/s),
      ]);

      const elsewhere = scene.say(
        scene.panel.reads("@council what did we decide about webhooks?", {
          intent: "search",
          question: "webhooks",
        }),
      );
      if (platform === "slack") await elsewhere.whisper("Decided by Ada");
      else {
        const reply = await elsewhere.whisper("No council");
        expect((await elsewhere.press(reply, "Look in other channels")).shown.text).toContain(
          "Decided by Ada",
        );
      }
    });
  },
  {
    env: SHORT_LEASE,
    settings: OPEN_CHANNELS,
  },
);
