// The scene fails each of these tests on stray English, or on a payload over a platform's limit.
import { expect, test, vi } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { formFrom, WAIT } from "../support/thread.ts";
import { onEachPlatform } from "./scene.ts";

// Few of its words are the bot's own, so that it hides few strays.
const QUESTION = "Redis queues versus Postgres table?";
const YESTERDAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);

onEachPlatform(
  (scene, platform) => {
    councils(scene);
    forms(scene);
    lists(scene, platform);
  },
  { serverless: true, pseudo: true, env: { LEASE_SECONDS: "2" } },
);

onEachPlatform(
  (scene) => {
    test("with no language set, the welcome is in the language of the channel or the server", async () => {
      const channel = scene.chat.channelId("general");
      await scene.chat.invite("general");
      await vi.waitFor(() => expect(scene.chat.roots(channel)).toHaveLength(1), WAIT);
    });
  },
  { serverless: true, pseudo: true, panel: { settings: { language: undefined } } },
);

function councils(scene) {
  test("a council, its answers, each page of its record, and an export", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    expect(card.text).toContain(SAID.dissent);
    expect((await thread.press(card, "All answers")).shown.text).toContain(SAID.agreed);
    const { shown: record } = await thread.press(card, "Full record");
    const pages = record.buttons.filter((label) => !["Invert", "Export"].includes(label));
    expect(pages.length).toBeGreaterThan(2);
    for (const label of pages) await thread.press(record, label);
    const { shown: formats } = await thread.press(record, "Export");
    void scene.chat.press(formats, "Briefing");
    await vi.waitFor(() => expect(scene.chat.files()).toHaveLength(1), WAIT);
  });

  test("someone who reads English gets an English form, which counts as stray", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    scene.chat.setLocale("Eve", "en-GB");
    await thread.openForm(card, "Record decision");
    expect(scene.takeStrays()).toEqual([]);
    const { title } = await thread.openForm(card, "Record decision", "Eve");
    expect(scene.takeStrays()).toContainEqual(expect.stringContaining(title));
  });
}

function forms(scene) {
  test("both forms that convene, and a refusal of what was chosen", async () => {
    const first = await scene.summon(QUESTION);
    const second = await formFrom(scene.chat, await first.submit({ more: "yes" }));
    const { error, shown } = await second.submit({ panel: "panel:review", flow: "dual" });
    expect(error ?? shown.text).toContain("two groups");
  });

  test("the forms for a view, a decision, its owner and going deeper", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    void (await thread.openForm(card, "Add my view", "Bo")).submit({ choice: SAID.dissent });
    await thread.card("Bo objected");
    await thread.decide({ choice: SAID.majority, owner: "Bo" });
    const form = await thread.openForm(await thread.whisper("Ada decided"), "Owner and due date");
    expect((await form.submit({ due: "2020-01-22" })).error).toMatch("is in the past");
    void form.submit({ due: YESTERDAY });
    await thread.whisper("This is due");
    await thread.openForm(card, "Go deeper");
  });

  test("the form for an outcome", async () => {
    const { thread } = await scene.convene(QUESTION);
    const { id } = (await thread.record()).charter;
    await scene.council("decide", id, "--path", "A", "--revisit", YESTERDAY, "--by", "Ada");
    await thread.openForm(await thread.whisper("How did it turn out?"), "Record the outcome");
  });

  test("the forms for a fact and for a pasted reply", async () => {
    const guided = scene.say(`@council convene a council flow=guided: ${QUESTION}`);
    await guided.openForm(await guided.status(SAID.ask), "Add a fact and open");
    const pasted = scene.say(
      `@council convene a council seats=skeptic@paste,visionary: ${QUESTION}`,
    );
    const { shown } = await pasted.press(await pasted.status("Blind round 1/2"), "Prompt: Skeptic");
    await pasted.openForm(shown, "Paste the reply");
  });

  test("a sealed council", async () => {
    const thread = scene.say(`@council convene a council, ask the team first: ${QUESTION}`);
    const status = await thread.status("ready, and sealed");
    const form = await thread.openForm(status, "Add my view", "Bo");
    expect((await form.submit({ other: "Zeppelins" })).shown.text).toContain("saved");
    void scene.chat.press(status, "Open the answers");
    await thread.card("Zeppelins");
  });
}

function lists(scene, platform) {
  test("each list, empty and with a council in it", async () => {
    const channel = "lists";
    const show = async (text) => (await scene.chat.command(text, { channel })).shown.text;
    const showAll = async () => {
      const texts = [];
      for (const text of ["help", "open", "decisions", "search Redis", "usage", "stats", "notes"])
        texts.push(await show(text));
      return texts;
    };
    await showAll();
    const { thread } = await scene.convene(QUESTION, { channel });
    const { id } = (await thread.record()).charter;
    expect(await show("open")).toContain(id);
    await thread.decide({ choice: SAID.majority });
    expect((await showAll()).join("\n")).toContain(id);
    expect(await show(`show ${id}`)).toContain(id);
  });

  test.runIf(platform === "slack")("the Home tab", async () => {
    expect((await scene.chat.openHome()).buttons).toContain("Convene a council");
  });

  test.runIf(platform === "discord")("the commands, in each locale that has a catalogue", () => {
    const [slash, shortcut] = scene.chat.commands();
    expect([slash.name, slash.name_localizations]).toEqual(["council", undefined]);
    expect(slash.options[0].description_localizations["sv-SE"]).toMatch(/^⟦Your question.*…$/);
    expect(shortcut.name_localizations["sv-SE"]).toMatch(/^⟦Convene a council/);
    expect(shortcut.name_localizations).not.toHaveProperty("en-GB");
  });
}
