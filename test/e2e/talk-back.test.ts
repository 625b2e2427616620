import { expect, test, vi } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { onEachPlatform, SHORT_LEASE } from "./scene.ts";
import { WAIT } from "./thread.ts";

const QUESTION = "should the webhook rewrite use Redis queues or a Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);

onEachPlatform(
  (scene, platform) => {
    test("a team asks, corrects, redoes, objects, decides, finds it again and is reminded", async () => {
      const { thread } = await scene.convene(QUESTION);
      scene.panel.clear();
      thread.say("I wonder why the skeptic thinks that", { user: "Bo" });
      thread.say("@council why does the skeptic think that?");
      const answer = await thread.whisper(SAID.response);
      expect(answer.text).toMatch(/^Skeptic \(Gemini\).*Gemini: “Add the table.*\$0\.0/s);
      expect(scene.panel.calls().map(({ lens }) => lens)).toEqual(["Skeptic"]);
      thread.say("@council tl;dr");
      await thread.whisper("at no cost");

      thread.say("@council you missed that we already run Redis");
      const offer = await thread.whisper("Nothing is spent");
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

      thread.say("@council for the record I object: a table will not scale", { user: "Bo" });
      const card = await thread.card(/Bo.*objects.*a table will not scale/, 1);
      const decision = { choice: SAID.majority, owner: "Cy", revisit: YESTERDAY };
      void (await thread.openForm(card, "Record decision")).submit(decision);
      await thread.card(/Decided by Ada.*Cy.*Bo.*objects/s, 1);
      const reminder = await thread.whisper("How did it turn out?");
      expect([reminder.pinged, reminder.text]).toEqual([
        ["Cy"],
        expect.stringMatching(/Dissent: GPT.*Bo.*will not scale/s),
      ]);

      const elsewhere = scene.say("@council what did we decide about webhooks?");
      if (platform === "slack") await elsewhere.whisper("Decided by Ada");
      else {
        const reply = await elsewhere.whisper("No council");
        expect((await elsewhere.press(reply, "Look in other channels")).shown.text).toContain(
          "Decided by Ada",
        );
      }
    });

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
      const [{ context }] = scene.panel.calls({ question: SAID.dispute });
      expect(context.match(/peak is 900|every 50 ms/g)).toEqual(["peak is 900", "every 50 ms"]);
    });

    test("questions have a daily cap of their own", async () => {
      const { thread } = await scene.convene("should we hire?", { user: "Lin" });
      const answers = () => thread.posts().filter(({ text }) => text.includes(SAID.response));
      for (const count of [1, 2]) {
        thread.say("@council what about option C?", { user: "Lin" });
        await vi.waitFor(() => expect(answers()).toHaveLength(count), WAIT);
      }
      thread.say("@council and option D?", { user: "Lin" });
      const told = () =>
        scene.chat
          .privates("Lin")
          .map(({ text }) => text)
          .join() + scene.chat.everything();
      await vi.waitFor(() => expect(told()).toContain("You have asked 2 questions today"), WAIT);
      expect(scene.panel.calls({ kind: "question" })).toHaveLength(2);
    });
  },
  {
    env: SHORT_LEASE,
    settings: () => ({ searchOpenChannels: true, budget: { questionsPerPersonPerDay: 2 } }),
  },
);
