import { expect, test, vi } from "vitest";
import { nextNudge } from "../../../src/engine/reminders.ts";
import { SAID } from "../../fakes/panel.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";

inEachChat(
  (scene) => {
    async function decided(...flags) {
      const { thread } = await scene.convene(QUESTION);
      const { id } = (await thread.record()).charter;
      await scene.council("decide", id, "--other", "Wiat a month", "--by", "Ada", ...flags);
      return { thread, card: await thread.card("Wiat a month") };
    }

    test("changing a decision opens it filled in, and keeps what is not changed", async () => {
      const dates = ["--due", "2099-01-22", "--revisit", "2099-03-01"];
      const { thread, card } = await decided("--reason", "Busy", "--owner", "Zed", ...dates);
      const form = await thread.openForm(card, "Change decision");
      expect(form.fields.slice(0, 4).map(({ value }) => value)).toEqual([
        "other",
        "Wiat a month",
        "Busy",
        "2099-03-01",
      ]);
      void form.submit({ other: "Wait a month" });
      const mended = await thread.card("Wait a month");
      const kept = { owner: { name: "Zed" }, dueOn: "2099-01-22", revisitOn: "2099-03-01" };
      expect((await thread.record()).decisions[1]).toMatchObject({ ...kept, reason: "Busy" });

      const again = await thread.openForm(mended, "Change decision");
      const { shown } = await again.submit({ choice: SAID.dissent, revisit: "" });
      expect(shown.text).toContain("Recorded without the reason");
      await thread.card("and 1 before that");
      expect((await thread.record()).decisions[2]).toMatchObject({
        ...kept,
        choice: SAID.dissent,
        reason: "",
        revisitOn: null,
      });
    });

    test("a decision and an objection outlast a redo, and either card changes both", async () => {
      const { thread } = await decided();
      thread.say("@council object: it will not scale", { user: "Bo" });
      await thread.card("it will not scale");
      thread.say("@council redo: we already run Redis");
      const redo = await thread.card(/Decided by Ada on \S+ \(before the redo\)\s+Wiat a month/, 1);
      expect(redo.text).toMatch(/Bo objected to “Wiat a month” \(before the redo\): “it will not/);
      thread.say("@council tl;dr");
      await thread.whisper(/Wiat a month[^]*it will not scale[^]*at no cost/);

      void (await thread.openForm(redo, "Change decision")).submit({ other: "Buy one" });
      const old = await thread.card(/\(on the card of council \w+\)\s+Buy one/);
      void (await thread.openForm(old, "Change decision")).submit({ other: "Build one" });
      await thread.card(/Build one[^]*Before, by Ada: Buy one/, 1);
      await thread.whisper("changed the decision to: Build one");
      expect(thread.posts().filter(({ text }) => text.startsWith("Ada decided:"))).toHaveLength(1);
    });

    test("“what did we decide?” gives the thread's one decision, and elsewhere the latest", async () => {
      const { thread } = await decided("--owner", "Zed");
      thread.say("@council redo: we already run Redis");
      const { id } = (await thread.record(1)).charter;
      await scene.council("decide", id, "--other", "Rent one", "--by", "Cy");
      const channel = "elsewhere";
      for (const question of ["what did we decide?", ""]) {
        thread.say(
          scene.panel.reads("@council what did we decide?", { intent: "search", question }),
        );
        await scene.chat.settled();
        const { text } = scene.chat.privates().at(-1);
        expect(text.match(/Decided by.*/g)).toEqual([expect.stringMatching(/Cy.*Rent one/)]);
        expect(text).toContain("Owner: Zed");
        expect(text).toContain(`Council ${id}`);
      }
      await scene.say("@council what did we decide?", { channel }).whisper("Recent decisions");
    });

    test("a redo that is asked in reply to an old card redoes the latest", async () => {
      const { thread, card } = await decided();
      thread.say("@council redo: we already run Redis");
      const { id } = (await thread.record(1)).charter;
      thread.say("@council redo: the load has doubled", { replyTo: card.id });
      expect((await thread.card(`Redo of council ${id}`, 2)).text).toContain("Wiat a month");
      await thread.card("Redone in council", 1);
    });

    test("a redo that was stopped or failed is called no follow-up", async () => {
      const { thread } = await decided();
      const release = scene.panel.hold({ kind: "opening" });
      thread.say("@council redo: we already run Redis");
      await thread.status("", 1);
      thread.say("@council stop");
      await thread.card("did not replace this one");
      release();
      scene.panel.override({ kind: "opening" }, { status: 400 });
      thread.say("@council redo: the load has doubled");
      const { text } = await thread.card(/(did not replace this one.*){2}/s);
      expect(text).not.toMatch(/Followed up|Redone/);
    });

    test("a matter is nudged once, for its last redo", async () => {
      const { thread } = await scene.convene(QUESTION);
      thread.say("@council redo: we already run Redis");
      await thread.card("", 1);
      const nudged = async (nth) => nextNudge(await thread.record(nth), []) !== null;
      await expect.poll(() => Promise.all([0, 1].map(nudged)), WAIT).toEqual([false, true]);
    });

    test("a redo of a matter that has been nudged is not nudged again", async () => {
      const { thread } = await scene.convene(QUESTION, { channel: "hasty" });
      await thread.whisper("I will not ask again");
      thread.say("@council redo: we already run Redis");
      await thread.card("", 1);
      expect((await thread.record(1)).charter.nudgeMs).toBeUndefined();
    });

    test("a decision that comes back when a redo is forgotten says that it had been changed", async () => {
      const { thread } = await decided();
      thread.say("@council redo: we already run Redis");
      const { id } = (await thread.record(1)).charter;
      await scene.council("decide", id, "--other", "Rent one");
      await scene.council("forget", id);
      await thread.card(/changed later, in a council that has been forgotten\)\s+Wiat a month/);
      const { text } = await thread.decide({ other: "Wait a month" });
      expect(text).not.toContain("changed later");
    });

    test("forgetting a redo takes its words from the first council's objections, prompts and posts", async () => {
      const { thread, card } = await decided("--owner", "Zed");
      thread.say("@council redo: we already run Redis");
      const { id } = (await thread.record(1)).charter;
      await scene.council("decide", id, "--other", "Buy Zorb", "--reason", "Zorb is cheap");
      const replyTo = card.id;
      thread.say("@council object: too dear", { user: "Bo", replyTo });
      await thread.card("Bo objected to “Buy Zorb”: “too dear”");
      thread.say(scene.panel.reads("@council why that?", { intent: "ask" }), { replyTo });
      await thread.whisper(SAID.response);
      thread.say("@council tl;dr", { replyTo });
      await thread.whisper(/Buy Zorb.*at no cost/s);
      await scene.council("decide", (await thread.record()).charter.id, "--other", "Build one");
      await thread.whisper("It was: Buy Zorb");
      expect(JSON.stringify((await thread.record()).attempts)).toContain("Zorb");

      await scene.council("forget", id);
      await vi.waitFor(() => expect(scene.chat.everything()).not.toContain("Zorb"), WAIT);
      expect(JSON.stringify(await thread.record())).not.toContain("Zorb");
      await thread.card(/Build one.*Bo objected.*too dear/s);
    });
  },
  { settings: (chat) => ({ channels: { [chat.channelId("hasty")]: { nudgeDays: 0.00001 } } }) },
);
