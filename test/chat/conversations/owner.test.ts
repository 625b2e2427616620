import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { nextDueReminder, nextWake } from "../../../src/engine/reminders.ts";
import { SAID } from "../../fakes/panel.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
const pingsIn = (thread) => thread.posts().flatMap(({ pinged }) => pinged);

function settings(chat) {
  return {
    access: {
      decide: { people: ["Ada", "Cy"].map(chat.idOf) },
      admins: { people: [chat.idOf("Root")] },
    },
    channels: { [chat.channelId("hasty")]: { nudgeDays: 0.00001 } },
  };
}

inEachChat(
  (scene) => {
    async function convene(channel?: string) {
      const { thread } = await scene.convene(QUESTION, channel ? { channel } : {});
      return { thread, id: (await thread.record()).charter.id };
    }
    const json = async (...args) => JSON.parse((await scene.council(...args, "--json")).stdout);
    const isOpen = async (id, user?: string) => {
      const { place } = (await scene.store.councils.load(id)).charter;
      const open = await scene.store.queries.open(
        place,
        99,
        Date.now(),
        user && scene.chat.idOf(user),
      );
      return open.some((it) => it.id === id);
    };
    async function assign(thread, line, values) {
      await (
        await thread.openForm(await thread.whisper(line), "Owner and due date")
      ).submit(values);
    }

    test("each new owner is told once, whatever else changes and across a restart", async () => {
      const { thread, id } = await convene();
      await scene.council("decide", id, "--other", "Use Postgers", "--by", "Ada");
      await assign(thread, "Ada decided", { owner: "Bo" });
      await thread.whisper("Bo: Ada made you the owner of this decision: Use Postgers");
      await scene.restart();
      await assign(thread, "Ada decided", { due: "2099-01-22" });
      await thread.whisper(/made you the owner.*Due 2099-01-22/s);
      expect(pingsIn(thread)).toEqual(["Bo"]);

      const same = ["--other", "Use Postgers", "--by", "Ada", "--owner", "bo"];
      await scene.council("decide", id, ...same, "--reason", "We run it");
      await thread.whisper("Ada recorded the decision anew");
      await assign(thread, "anew", { owner: "Ada" });
      await assign(thread, "anew", { owner: "Di" });
      await thread.whisper("Di: Ada made you the owner");
      expect(pingsIn(thread)).toEqual(["Bo", "Di"]);
    });

    test("a command pings an owner whom the thread knows, and says so when it cannot", async () => {
      const { thread, id } = await convene();
      const decide = (owner) =>
        scene.council("decide", id, "--path", "A", "--by", "Cy", "--owner", owner);
      expect((await decide("Zed")).stderr).toContain("nobody is pinged");
      expect((await decide("@ada")).stderr).toBe("");
      await thread.whisper("Ada: You own this decision.");
      expect(pingsIn(thread)).toEqual(["Ada"]);
    });

    test("a later decision tells the earlier decider and owner, but not its maker", async () => {
      const { thread, id } = await convene();
      await thread.decide({ choice: SAID.paths[0] });
      await assign(thread, "Ada decided", { owner: "Bo" });
      await thread.whisper("made you the owner");
      await thread.decide({ choice: "Something else", other: "Buy a service" }, "Cy");
      const post = await thread.whisper("Ada: Cy changed your decision to: Buy a service");
      expect(post.text).toContain(`It was: ${SAID.paths[0]}`);
      expect(post.pinged).toEqual(["Ada", "Bo"]);
      await scene.council("decide", id, "--other", "Build it", "--by", "Cy");
      expect((await thread.whisper("Cy changed the decision")).pinged).not.toContain("Cy");
    });

    test.each(["Bo", "Ada", "Root"])("%s can press Done, and nobody else", async (user) => {
      const { thread, id } = await convene();
      await thread.decide({ choice: SAID.paths[0] });
      await assign(thread, "Ada decided", { owner: "Bo", due: "2099-01-22" });
      const post = await thread.whisper("made you the owner");
      expect((await thread.press(post, "Done", "Cy")).shown.text).toContain("Only its owner");
      expect(await isOpen(id, "Bo")).toBe(true);

      await scene.chat.press(post, "Done", user);
      await scene.chat.press(post, "Done", "Bo");
      await thread.card(`Done, said ${user} on`);
      expect(await isOpen(id, "Bo")).toBe(false);
      expect(nextDueReminder(await thread.record())).toBeNull();
      expect((await json("show", id)).decisions).toMatchObject([{ done: { by: user } }]);
      const { stdout } = await scene.council("export", id, "--format", "adr");
      const adr = await readFile(join(scene.cwd, stdout.trim()), "utf8");
      expect(adr).toContain(`Done, said ${user}`);
    });

    test("Done outlasts a mended reason, but not another choice", async () => {
      const { id } = await convene();
      await scene.council("decide", id, "--path", "A", "--reason", "Chaep");
      await scene.council("decide", id, "--done", "--by", "Bo");
      await scene.council("decide", id, "--path", "A", "--reason", "Cheap");
      const { decisions } = await json("decide", id, "--path", "B");
      expect(decisions.map(({ done }) => done?.by)).toEqual(["Bo", "Bo", undefined]);
    });

    test("the outcome outlasts a mended reason or remark, and other words say what they reopen", async () => {
      const { thread, id } = await convene();
      await thread.decide({ choice: SAID.paths[0], other: "form May", owner: "Bo" });
      await scene.council("decide", id, "--done", "--by", "Bo");
      await scene.council("review", id, "--result", "well", "--by", "Cy");
      const change = async (values) =>
        (await thread.openForm(await thread.card(), "Change decision")).submit(values);
      await change({ other: "from May", reason: "Cheap" });
      await thread.card(/Why: Cheap.*Done, said Bo.*It turned out well, said Cy/s);
      const [first, copy] = (await thread.record()).outcomeReviews;
      expect(copy).toEqual({ ...first, decision: 1 });

      const { stderr } = await scene.council("decide", id, "--other", "Use a table", "--by", "Ada");
      const post = await thread.whisper("changed the decision to: Use a table");
      for (const text of [stderr, post.text])
        expect(text).toMatch(/This one is open until.*outcome stays with the earlier/s);
      await scene.chat.press(post, "Done", "Bo");
      expect((await thread.whisper(/Use a table.*Done, said/s)).text).not.toContain("is open");
    });

    test("Done keeps the revisit, which asks whether the dissent was right", async () => {
      const { thread, id } = await convene();
      const [by, done] = [
        { id: scene.chat.idOf("Ada"), name: "Ada" },
        { type: "done", decision: 0 },
      ];
      const decision = { by, kind: "other", choice: "Wait", cites: [], reason: "", source: "s" };
      await scene.store.councils.update(id, () => ({
        events: [
          { type: "decided", decision: { ...decision, revisitOn: YESTERDAY, dueOn: "2020-01-01" } },
          { ...done, by },
        ],
      }));
      const form = await thread.openForm(
        await thread.whisper("How did it turn out?"),
        "Record the outcome",
      );
      expect(scene.chat.everything()).not.toContain("This is due");
      await form.submit({ result: "badly", dissent: "partly" });
      await thread.card("The dissent was partly right. It turned out badly");
      const { decisions } = await json(
        "review",
        id,
        "--result",
        "well",
        "--dissent-was-right",
        "no",
      );
      expect(decisions[0].review).toMatchObject({ result: "well", dissentWasRight: "no" });
    });

    test("an owner whom an earlier release assigned is not told on upgrade", async () => {
      const { thread, id } = await convene();
      await thread.decide({ choice: SAID.paths[0] });
      await thread.whisper("Ada decided");
      const owner = { id: scene.chat.idOf("Bo"), name: "Bo" };
      await scene.store.councils.append(id, { type: "assigned", decision: 0, owner });
      await thread.whisper(/Ada decided.*Owner: Bo/s);
      expect(thread.posts()).toHaveLength(3);
      expect(pingsIn(thread)).toEqual([]);
    });

    test("a matter tells an owner once, and is done on every card", async () => {
      const { thread } = await convene();
      await thread.decide({ choice: SAID.paths[0] });
      await assign(thread, "Ada decided", { owner: "Bo" });
      const post = await thread.whisper("made you the owner");
      thread.say("@council redo: we already run Redis");
      await thread.card("Owner: Bo", 1);
      await scene.chat.press(post, "Done", "Bo");
      await Promise.all([0, 1].map((nth) => thread.card("Done, said Bo", nth)));
      expect(pingsIn(thread)).toEqual(["Bo"]);
    });

    test("the nudge closes a council, and a decision may still follow", async () => {
      const { thread, id } = await convene("hasty");
      const nudge = await thread.whisper("Ada: No decision is on record yet");
      expect((await thread.press(nudge, "No decision needed", "Eve")).shown.text).toContain(
        "not among",
      );
      expect(await isOpen(id)).toBe(true);
      await scene.chat.press(nudge, "No decision needed", "Cy");
      await thread.card("No decision needed, said Cy on");
      await vi.waitFor(() => expect(thread.posts().at(-1).buttons).toEqual([]), WAIT);
      expect(await isOpen(id)).toBe(false);
      expect(await json("show", id)).toMatchObject({ decisions: [], closed: { by: "Cy" } });
      expect((await json("list")).councils[0]).toMatchObject({ id, decided: false });

      await scene.council("decide", id, "--path", "A", "--by", "Ada");
      expect((await thread.card("Decided by Ada")).text).not.toContain("No decision needed");
      expect((await thread.press(nudge, "No decision needed")).shown.text).toContain("it stands");
      await expect(scene.council("decide", id, "--not-needed")).rejects.toThrow("it stands");
    });

    test("the form closes a council that was put off, which ends its reminder", async () => {
      const { thread, id } = await convene();
      await scene.council("decide", id, "--not-yet", "--revisit", "2099-01-22");
      const form = await thread.openForm(await thread.card("Put off"), "Record decision");
      const choice = "No decision needed";
      expect((await form.submit({ choice, revisit: "2099-01-22" })).error).toContain(
        "no owner or date",
      );
      await form.submit({ choice, revisit: "", reason: "It was an incident" });
      await thread.card(/No decision needed, said Ada.*Why: It was an incident/s);
      expect(nextWake(await thread.record(), [])).toBeNull();
    });
  },
  { settings },
);
