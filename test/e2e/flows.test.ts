import { expect, test, vi } from "vitest";
import { replyTo, SAID } from "../fakes/panel.ts";
import { onEachPlatform } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const ask = (options = "") => `@council convene a council ${options}: ${QUESTION}`;

onEachPlatform((scene) => {
  test("a guided council pauses, survives a restart and takes a fact", async () => {
    const thread = scene.say(ask("flow=guided"));
    const paused = await thread.status(SAID.ask);
    expect(paused.text).toContain(SAID.neutral);
    await scene.restart();
    expect(scene.panel.calls()).toHaveLength(1);

    void (await thread.openForm(paused, "Add a fact and open")).submit({ fact: "Peak is 900." });
    const open = async (label) => {
      await vi.waitFor(() => expect(thread.statuses()[0].buttons).toContain(label), 25_000);
      void scene.chat.press(thread.statuses()[0], label, "Ada");
    };
    await thread.status(`Visionary: “${SAID.dissent}”`);
    expect(scene.panel.calls({ context: "Peak is 900." })).toHaveLength(3);
    await open("Open: Critique");
    await open("Open: Referee");
    await thread.card("People added 1 fact");
  });

  test("“invert that” shows both outcomes, once", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    thread.say("invert that");
    await thread.card(/As first asked.*from the other side/s, 1);
    expect(scene.panel.calls({ question: SAID.inverted })).toHaveLength(7);
    const { shown: page } = await thread.press(card, "Full record");
    expect((await thread.press(page, "Invert")).shown.text).toContain("already inverts");
  });

  test("a pasted seat gets its prompt privately, and joins API seats", async () => {
    const thread = scene.say(ask("seats=skeptic@paste,visionary rounds=1"));
    const status = await thread.status("Blind round 1/2");
    const { shown } = await thread.press(status, "Prompt: Skeptic");
    const file = scene.chat.files().at(-1);
    expect(file.thread).not.toBe(thread.id);

    const reply = JSON.stringify(JSON.parse(replyTo(String(file.content))), null, 1);
    const cut = reply.indexOf("\n", 100);
    const form = await thread.openForm(shown, "Paste the reply");
    void form.submit({
      reply1: reply.slice(0, cut),
      reply2: reply.slice(cut + 1),
      model: "Le Chat",
    });
    await thread.card(/Skeptic was pasted in, so blindness is unverified.*2 calls · 1 pasted/s);
  });

  test("text files are read, and the status names what was not", async () => {
    const files = [
      { name: "load.md", mimeType: "text/markdown", content: "\ufeffPeak: 900 jobs\r\nCafé hours" },
      { name: "chart.png", mimeType: "image/png", content: "PNG" },
    ];
    const release = scene.panel.hold();
    const thread = scene.say(`${ask()} See https://example.com/plan?key=1`, { files });
    await thread.status(
      /Read load.md\nNot read: chart.png \(images are off\) and example.com\/plan \(links are off\)\n/,
    );
    release();
    await thread.card("Not read: chart.png");
    expect(scene.panel.calls({ context: "Peak: 900 jobs\n  Café hours" })).toHaveLength(7);
  });
});
