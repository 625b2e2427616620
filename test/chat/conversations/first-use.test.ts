import { expect, test, vi } from "vitest";
import { inWords } from "../../../src/words/words.ts";
import { formFrom, WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "Do we move the bakery?";
const seatsOf = ({ charter }) => charter.seats.map(({ id }) => id);

function settings(chat) {
  const [served, frugal] = [chat.channelId("served"), chat.channelId("frugal")];
  return {
    panel: "strong",
    rounds: 1,
    panels: { strong: ["builder@heavy", "critic"] },
    channels: { [frugal]: { maxTier: "medium" } },
    access: {
      channels: [served, frugal, chat.channelId("dm")],
      convene: { people: [chat.idOf("Ada")] },
    },
  };
}

inEachChat(
  (scene, platform) => {
    test("someone who may not convene gets help and lists from /council, but no form", async () => {
      const answerTo = async (text) =>
        (await scene.chat.command(text, { channel: "served", user: "Bo" })).shown.text;
      expect(await answerTo("Help!")).toMatch(/convene a council/i);
      expect(await answerTo("usage")).toMatch(/\$/);
      for (const text of ["open", "decisions", "search ovens"])
        expect(await answerTo(text)).not.toContain("may convene");
      expect(await answerTo("help desk: build or buy?")).toContain("may convene");
    });

    test("“Ask the team first” outlasts the second form", async () => {
      const form = await scene.summon("Do we bake rye?", { channel: "served" });
      const second = await formFrom(scene.chat, await form.submit({ sealed: "yes", more: "yes" }));
      void second.submit({ verdict: "map" });
      const { workspaceId: workspace, channelId } = scene.chat;
      await vi.waitFor(async () => {
        const thread = form.roots().at(-1).id;
        expect(scene.chat.posts(thread)).not.toEqual([]);
        const place = { platform, workspace, channel: channelId("served"), thread };
        const [id] = await scene.store.queries.inThread(place);
        const { charter } = await scene.store.councils.load(id);
        expect(charter.options).toMatchObject({ sealed: true, verdict: "map" });
      }, WAIT);
    });

    test("a council takes the defaults, and its thread is never left unanswered", async () => {
      const { thread } = await scene.convene(QUESTION, { channel: "served" });
      const record = await thread.record();
      expect([seatsOf(record), record.charter.rounds]).toEqual([["builder", "critic"], 1]);
      const { shown } = await scene.chat.command("open", { channel: "served" });
      expect(shown.text).toContain(record.charter.id);

      const before = scene.chat.privates("Cy").length;
      for (const text of ["help", "go deeper on cost", "help", "help", "go deeper on rent"])
        thread.say(`@council ${text}`, { user: "Cy" });
      await vi.waitFor(() => expect(scene.chat.privates("Cy")).toHaveLength(before + 5), WAIT);
    });

    test("a default panel that a channel cannot seat gives way, and says so", async () => {
      const { thread } = await scene.convene(QUESTION, { channel: "frugal" });
      const record = await thread.record();
      expect(seatsOf(record)).toEqual(["pragmatist", "visionary", "skeptic"]);
      expect(record.charter.remarks.map(inWords).join()).toMatch(
        /default panel was not seated.*heavy tier/,
      );
    });

    test("/council refresh names the models", async () => {
      const { shown } = await scene.chat.command("Refresh", { channel: "served" });
      expect(shown.text).toMatch(/3 models[^]*openai: gpt-6\.1-sol/);
    });
  },
  { settings },
);
