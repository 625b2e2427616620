import { contextText, numbered } from "../../src/engine/record/source.ts";
import { expect, test } from "vitest";
import { onEachPlatform } from "./scene.ts";
import { formFrom } from "../support/thread.ts";

const QUESTION = "Should R&D keep batches < 10 or > 50?";
const fieldOf = (form, name) => form.fields.find((field) => field.name === name);
const problemIn = ({ error, shown }) => error ?? shown.text;

onEachPlatform((scene, platform) => {
  commanding(scene, platform);
  refusing(scene);
  shortcuts(scene, platform);
});

function commanding(scene, platform) {
  test("/council opens a form whose choices make the council, under one root message", async () => {
    const form = await scene.summon(QUESTION);
    const names = form.fields.map(({ name }) => name);
    expect(names).toEqual(["question", "sealed", "more"]);
    expect(JSON.stringify(form.raw)).not.toMatch(/sequential|dual|guided|paste|practitioner/i);
    expect(fieldOf(form, "question").value).toBe(QUESTION);

    const second = await formFrom(scene.chat, await form.submit({ more: "yes" }));
    expect(form.roots()).toEqual([]);
    void second.submit({ panel: "panel:review", flow: "debate", rounds: "1", tier: "medium" });
    const thread = await form.thread();
    const { charter } = await thread.record();
    expect(charter).toMatchObject({ question: QUESTION, flow: "debate", rounds: 1 });
    expect(charter.options).toMatchObject({ tier: "medium" });
    expect(charter.seats.map(({ id }) => id)).toEqual(["builder", "critic", "user-advocate"]);
    expect(form.roots().map(({ text }) => text)).toEqual([`Ada asks a council: ${QUESTION}`]);
  });

  test("a lost reply and a second delivery still make one root and one council", async () => {
    const form = await scene.summon();
    scene.chat.failNextPost("drop-after-accept");
    void form.submit({ question: QUESTION });
    const thread = await form.thread();
    await scene.chat.redeliverSubmission();
    await thread.card();
    expect([form.roots().length, thread.cards().length]).toEqual([1, 1]);
    expect(scene.panel.calls()).toHaveLength(7);
  });

  test.runIf(platform === "slack")("each seat can have a lens and a model", async () => {
    const form = await scene.summon(QUESTION);
    const [model1, model2] = ["google/gemini-3.8-flash", "openai/gpt-6.1-sol"];
    const second = await formFrom(scene.chat, await form.submit({ more: "yes" }));
    void second.submit({ lens1: "skeptic", model1, model2, verdict: "map" });
    const { charter } = await (await form.thread()).record();
    expect(charter.verdict).toBe("map");
    expect(charter.seats).toMatchObject([
      { lens: { id: "skeptic" }, model: { provider: "google" } },
      { lens: null, model: { provider: "openai" } },
    ]);
  });
}

function refusing(scene) {
  test("impossible options post nothing, and the form keeps what was typed", async () => {
    const form = await scene.summon();
    const first = await form.submit({ question: QUESTION, more: "yes" });
    const second = await formFrom(scene.chat, first);
    const typed = { panel: "panel:review", flow: "dual" };
    const answer = await second.submit(typed);
    expect(problemIn(answer)).toContain("A dual council always has two groups");
    expect([form.roots(), scene.panel.calls()]).toEqual([[], []]);

    // Slack's form stays open when the refusal is quick. Otherwise a button brings it back.
    const again = answer.shown ? await formFrom(scene.chat, answer) : second;
    void again.submit({ ...(!answer.shown && typed), flow: "parallel" });
    const { charter } = await (await form.thread()).record();
    expect(charter).toMatchObject({ question: QUESTION, options: { seats: ["review"] } });
  });

  test("in a channel without the bot, the answer says how to let it in", async () => {
    const form = await scene.summon("", { channel: "uninvited" });
    const answer = await form.submit({ question: QUESTION });
    expect(problemIn(answer)).toMatch(/\/invite @council|Edit Channel, Permissions/);
    expect([form.roots(), scene.panel.calls()]).toEqual([[], []]);
  });
}

function shortcuts(scene, platform) {
  const formOn = async (id) => formFrom(scene.chat, await scene.chat.shortcut(id));

  test("the shortcut needs no question, and reads the message and its file", async () => {
    const files = [{ name: "plan.md", mimeType: "text/markdown", content: "Lease ends in May." }];
    const thread = scene.say("Do we move the bakery?", { files });
    void (await formOn(thread.messageId)).submit({});
    const { charter } = await thread.record();
    expect(charter.question).toBe("Do we move the bakery?");
    expect(contextText(numbered(charter.sources))).toContain("Lease ends in May.");
  });

  test.each(["first", "later"])("on a thread's %s message it reads the thread", async (which) => {
    const thread = scene.say("The oven is failing.");
    const reply = thread.say("A new one costs 9,000.", { user: "Grace" });
    const form = await formOn(which === "first" ? thread.messageId : reply.id);
    void form.submit({ question: "Repair or replace?" });
    const { charter } = await thread.record();
    expect(charter.question).toBe("Repair or replace?");
    expect(contextText(numbered(charter.sources))).toMatch(/oven is failing[^]*costs 9,000/);
  });

  test.runIf(platform === "discord")("/council in a thread convenes there", async () => {
    const thread = scene.say("The oven is failing.");
    void (await scene.summon("", { thread: thread.id })).submit({});
    expect(contextText(numbered((await thread.record()).charter.sources))).toContain(
      "oven is failing",
    );
    expect(thread.posts()).toHaveLength(2);
  });
}
