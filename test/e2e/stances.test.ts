import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { OPEN_CHANNELS, onEachPlatform, SHORT_LEASE } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const ASK =
  "@council convene a council, ask the team first: should our job processor use Redis queues or a Postgres table?";
const VIEW = "Rent a zeppelin";
const SECRETS = [
  VIEW,
  "Gasbags scale",
  SAID.majority,
  SAID.dissent,
  SAID.majorityPlan,
  SAID.agreed,
  SAID.dispute,
  SAID.advice,
  SAID.title,
];

async function sealedWithView(scene, channel) {
  const thread = scene.say(ASK, { channel });
  const status = await thread.status(/ready, and sealed.*Nobody has answered.*until Ada opens it/s);
  const form = await thread.openForm(status, "Add my view", "Bob");
  const saved = await form.submit({ other: VIEW, reason: "Gasbags scale." });
  expect(saved.shown.text).toContain("saved, and hidden until Ada");
  return { thread, form, status: await thread.status("Answered so far: Bob.") };
}

onEachPlatform(
  (scene) => {
    test("a sealed answer or view shows by no route, until the asker opens it", async () => {
      const channel = "sealed";
      const { thread, form, status } = await sealedWithView(scene, channel);
      const [{ id }] = await scene.store.queries.latest(1);
      await scene.restart();
      scene.panel.clear();

      for (const words of [
        "tl;dr",
        scene.panel.reads("why does the skeptic think that?", { intent: "ask" }),
        "redo",
        "go deeper: the cost",
      ]) {
        const waits = () =>
          JSON.stringify([scene.chat.privates(), thread.posts()]).split("that waits until Ada")
            .length;
        const before = waits();
        thread.say(`@council ${words}`);
        await vi.waitFor(() => expect(waits(), words).toBeGreaterThan(before), WAIT);
      }
      await scene
        .say(
          scene.panel.reads("@council what did we decide about the job processor?", {
            intent: "search",
            question: "job processor",
          }),
          { channel },
        )
        .whisper(id);
      thread.say("@council export as zip");
      await vi.waitFor(() => expect(scene.chat.files()).toHaveLength(1), WAIT);
      const files = Object.values(unzipSync(scene.chat.files()[0].content));
      const commands = await Promise.all([
        scene.council("show", id),
        scene.council("show", id, "--json"),
        scene.council("show", id, "--turn", "referee"),
        scene.council("decide", id),
        scene.council("search", "zeppelin", "--json"),
      ]);
      expect(commands.at(-1).stdout).not.toContain(id);
      const refused = await thread.press(status, "Open the answers", "Bob");
      expect(refused.shown.text).toContain("Only Ada");
      const home = await scene.chat.openHome?.();
      const seen = JSON.stringify([
        home,
        scene.panel.calls({ kind: "reader" }),
        thread.posts(),
        scene.chat.privates(),
        form,
        commands,
        files.map((it) => Buffer.from(it).toString()),
      ]);
      expect(SECRETS.filter((it) => seen.includes(it))).toEqual([]);
      expect(scene.panel.calls()).toEqual([]);

      thread.say("@council object: neither is needed");
      await thread.whisper("not marked as given unseen");
      void scene.chat.press(status, "Open the answers", "Ada");
      const card = await thread.card(`Bob (given unseen): “${VIEW}” · Why: “Gasbags scale.”`);
      expect(card.text).toMatch(
        /Ada objected before anything was chosen: “[^”]*neither is needed”.*Bob/s,
      );
      expect((await scene.council("search", "zeppelin")).stdout).toContain(id);

      void (await thread.openForm(card, "Add my view", "Bob")).submit({ choice: SAID.dissent });
      await thread.card(
        `Bob objected to “${SAID.majority}”: “${SAID.dissent}” · Earlier, given unseen: “${VIEW}”`,
      );
      expect((await thread.decide({ choice: SAID.majority })).text).toContain("Bob objected");
    });
  },
  { env: SHORT_LEASE, settings: OPEN_CHANNELS },
);
