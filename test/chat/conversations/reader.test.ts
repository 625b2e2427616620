import { expect, onTestFinished, test, vi } from "vitest";
import { addCatalogue } from "../../../src/words/catalogues.ts";
import { SAID } from "../../fakes/panel.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const READER = { kind: "reader" };
const KEY = `sk-${"a1B2".repeat(10)}`;

function settings(chat) {
  const channel = (name) => chat.channelId(name);
  return {
    budget: { councilsPerPersonPerDay: 1_000, readingsPerPersonPerDay: 60 },
    access: { bots: [chat.idOf("Pager")] },
    channels: {
      [channel("google")]: { providers: ["google"] },
      [channel("poor")]: { budget: { perDayUsd: 0.0001 } },
      [channel("auto")]: { tier: "auto" },
      [channel("strict")]: { access: { convene: { people: [chat.idOf("Ada")] } } },
    },
  };
}

inEachChat(
  (scene, platform) => {
    const reads = (text, reading) => scene.panel.reads(`@council ${text}`, reading);
    const spentIn = async (name) => {
      const { workspaceId: workspace, channelId } = scene.chat;
      const place = { platform, workspace, channel: channelId(name), thread: null };
      const spender = { key: "", place, person: null, fingerprint: null };
      return (await scene.store.charges.use(spender)).channelDay.usd;
    };

    test("a sure request starts a council, with the reader's options and title", async () => {
      const question = "lease or buy the van?";
      const reading = { intent: "convene", question, rounds: 1, title: "The van" };
      const thread = scene.say(reads(`quick one, get the gang on it: ${question}`, reading));
      const { charter } = await thread.record();
      expect(charter).toMatchObject({ question, rounds: 1, title: "The van" });
      expect(scene.panel.calls(READER)).toHaveLength(1);

      await scene.council("forget", charter.id);
      expect((await scene.store.councils.load(charter.id)).charter.title).toBeUndefined();
    });

    test("exact words, other bots and overheard talk get no reader", async () => {
      const { thread } = await scene.convene(QUESTION);
      thread.say("@council tl;dr");
      thread.say("what a council that was");
      thread.say("@council is the disk full?", { user: "Pager", bot: true });
      await scene.chat.settled();
      expect(scene.panel.calls(READER)).toEqual([]);
    });

    test("the reader gets labels and masks from an allowed provider, and costs what it used", async () => {
      const said = `@council did @Grace leak ${KEY}`;
      await scene.say(said, { channel: "google" }).whisper("did not answer");
      const [{ prompt, message, model }] = scene.panel.calls(READER);
      expect(model).toBe("gemini-3.8-flash");
      expect(message).toMatch(/did Person \d leak/);
      expect(prompt).not.toMatch(new RegExp(`Grace|${KEY}`));
      expect(await spentIn("google")).toBe(0);

      scene.panel.clear();
      await scene.say(reads("how dear?", { intent: "usage" }), { channel: "google" }).whisper("$");
      const inputUsd = (Math.ceil(scene.panel.calls(READER)[0].prompt.length / 4) * 2) / 1e6;
      expect(await spentIn("google")).toBeCloseTo(inputUsd, 3);
    });

    test("a mention in a question is a name again, and a label to the seats", async () => {
      scene.panel.reads("@council get opinions: is Person 2 right about rye?", {
        intent: "convene",
        question: "is Person 2 right about rye?",
      });
      const { charter } = await scene
        .say("@council get opinions: is @Grace right about rye?")
        .record();
      const { label } = charter.aliases.find(({ name }) => name === "Grace");
      expect(charter.question).toBe(`is ${label} right about rye?`);
    });

    test("an unsure reading gives buttons that only its writer can press", async () => {
      const reading = { intent: "convene", sure: false, others: ["search"] };
      const thread = scene.say(reads("rye or spelt for the winter menu", reading));
      const offer = await thread.whisper("I am not sure what you meant");
      expect(offer.buttons).toEqual(["Convene a council", "Search past councils"]);
      expect((await thread.press(offer, "Convene a council", "Bo")).shown.text).toContain(
        "Only Ada",
      );
      expect(scene.panel.calls()).toEqual([]);
      await scene.chat.press(offer, "Convene a council");
      expect((await thread.record()).charter.question).toBe("rye or spelt for the winter menu");
    });

    test("a reader that is slow gives way to buttons", async () => {
      const { timing } = scene.config;
      const { readerMs } = timing;
      timing.readerMs = 50;
      onTestFinished(() => void (timing.readerMs = readerMs));
      scene.panel.hold(READER);
      const offer = await scene
        .say(reads("oven or hob?", { intent: "help" }))
        .whisper("did not answer");
      expect(offer.buttons).toEqual(["Convene a council", "Search past councils", "Show help"]);
    });

    test("a flood of mentions stops at the daily cap, and exact commands go on", async () => {
      const said = reads("ping", { intent: "none" });
      for (let count = 0; count < 65; count++) scene.say(said, { user: "Flo" });
      await scene.chat.settled();
      expect(scene.panel.calls(READER)).toHaveLength(60);
      expect(scene.chat.privates("Flo")).toHaveLength(5);
      expect(scene.chat.privates("Flo")[0].text).toContain("reached today's limit");
      await scene.convene(QUESTION, { user: "Flo" });
    });

    test("a full budget calls no reader", async () => {
      await scene.say("@council rye?", { channel: "poor" }).whisper("The budget has no room");
      expect(scene.panel.calls(READER)).toEqual([]);
    });

    test("the right for what was read is checked", async () => {
      scene.say(reads("get them on rye", { intent: "convene" }), { channel: "strict", user: "Bo" });
      await scene.chat.settled();
      expect(scene.chat.privates("Bo").at(-1).text).toContain("may convene");
      expect(scene.panel.calls()).toEqual([]);
    });

    test("an option that Council has not got is said, and the council waits", async () => {
      const reading = { intent: "convene", question: "rye or oats?", unhonoured: ["in verse"] };
      const offer = await scene
        .say(reads("answer in verse, rye or oats?", reading))
        .whisper("“in verse”");
      expect([offer.buttons, scene.panel.calls()]).toEqual([["Start"], []]);
    });

    test("an inferred objection is shown to its writer first, and to nobody else", async () => {
      const { thread } = await scene.convene(QUESTION);
      thread.say(
        reads("between us, I vote no", { intent: "view", text: "I vote no", isObjection: true }),
      );
      const offer = await thread.whisper("your own view?");
      expect(/“I vote no”\s+It would count as an objection/.test(offer.text)).toBe(
        platform === "slack",
      );
      expect(scene.chat.everything()).not.toContain("I vote no");
      const form = await thread.openForm(offer, "Add my view");
      expect((await thread.record()).stances).toEqual([]);
      await form.submit({});
      await thread.card(/Ada objected to “[^”]+”: “I vote no”/);
    });

    test("an inferred note is saved, and removed, only by a press", async () => {
      const channel = "noted";
      const notes = async () => (await scene.chat.command("notes", { channel })).shown.text;
      const saying = scene.say(
        reads("fyi we shut at six", { intent: "remember", note: "we shut at six" }),
        { channel },
      );
      const toSave = await saying.whisper(/Save this as a note[^]*we shut at six/);
      expect(await notes()).not.toContain("six");
      await saying.press(toSave, "Save note");

      saying.say(reads("drop the closing time", { intent: "forget-note", which: "shut" }));
      const toRemove = await saying.whisper("Remove note 1, by Ada?");
      expect(await notes()).toContain("six");
      await saying.press(toRemove, "Remove note");
      expect(await notes()).not.toContain("six");
    });

    test("the reader picks the dispute of a follow-up", async () => {
      const { thread } = await scene.convene(QUESTION);
      thread.say(reads("dig into the polling thing", { intent: "follow-up", disputeId: "D1" }));
      expect((await thread.record(1)).charter.question).toBe(SAID.dispute);
    });

    test("no sealed answer reaches the reader", async () => {
      const thread = scene.say(`@council convene a council, ask the team first: ${QUESTION}`);
      await thread.status("ready, and sealed");
      thread.say(reads("any hints?", { intent: "ask" }));
      await thread.whisper("that waits until Ada");
      const [{ prompt }] = scene.panel.calls(READER);
      for (const sealed of [SAID.majority, SAID.dissent, SAID.title, SAID.dispute])
        expect(prompt).not.toContain(sealed);
    });

    test("tier: auto asks the reader for the stakes of an exact request", async () => {
      const channel = "auto";
      scene.panel.reads("convene a council: sell the firm?", { intent: "convene", stakes: "high" });
      const weighed = await scene.convene("sell the firm?", { channel });
      expect((await weighed.thread.record()).charter.tier).toBe("heavy");
      const unread = await scene.convene("sell the van?", { channel });
      expect(JSON.stringify((await unread.thread.record()).charter.remarks)).toContain("by size");
    });

    test("a council is in the language that the reader names", async () => {
      const thread = scene.say(reads("Roggen oder Dinkel", { intent: "convene", language: "nl" }));
      expect((await thread.record()).charter.language).toBe("nl");
    });

    test("a reply is in the message's language, or else in its writer's", async () => {
      const key = "There is no council here. Say that in the council's own thread.";
      addCatalogue("is", { [key]: "Ekkert ráð hér." });
      addCatalogue("cy", { [key]: "Dim cyngor yma." });
      scene.chat.port.locale = async () => "cy";
      onTestFinished(() => void Reflect.deleteProperty(scene.chat.port, "locale"));
      await scene.say(reads("hættu", { intent: "cancel", language: "is" })).whisper("Ekkert ráð");
      await scene.say("@council stop").whisper("Dim cyngor");
    });

    test("a thread is read once, while the reader is at work on a trigger phrase", async () => {
      const readThread = vi.spyOn(scene.chat.port, "readThread");
      onTestFinished(() => readThread.mockRestore());
      const thread = scene.say("The oven is failing.");
      thread.say(reads("nice oven", { intent: "none" }));
      await scene.chat.settled();
      expect(readThread).not.toHaveBeenCalled();

      const release = scene.panel.hold(READER);
      thread.say(reads("convene a council about the oven", { intent: "convene", useThread: true }));
      await expect.poll(() => scene.panel.calls(READER)).toHaveLength(2);
      expect(readThread).toHaveBeenCalledOnce();
      release();
      await thread.card();
      expect(readThread).toHaveBeenCalledOnce();
      expect(scene.panel.calls({ kind: "opening", context: "oven is failing" })).toHaveLength(3);
    });

    test("/council takes the commands that a mention takes", async () => {
      const channel = "slash";
      const answerTo = async (text) => (await scene.chat.command(text, { channel })).shown.text;
      await scene.convene(QUESTION, { channel });
      expect(await answerTo("stats")).toContain("1 council");
      expect(await answerTo("remember: we shut at six")).toContain("Saved as note 1");
      expect(await answerTo("stop")).toContain("There is no council here");
      for (const text of [
        "",
        "stats or stories?",
        "open a second office?",
        "search or browse?",
        "show prices online?",
      ])
        expect((await scene.chat.command(text, { channel })).form, text).toBeDefined();
      expect(scene.panel.calls(READER)).toEqual([]);
    });
  },
  { settings },
);
