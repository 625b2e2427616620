import { expect, test } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { inEachChat } from "./scene.ts";

const ASK =
  "@council convene a council, ask the team first: should our job processor use Redis queues or a Postgres table?";

inEachChat((scene) => {
  test("an objection can be withdrawn, but not removed", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    thread.say("@council object: it will not scale");
    await thread.card("Ada objected");
    thread.say("@council my view");
    expect((await thread.whisper("never removed")).buttons).toEqual(["Change my view"]);
    thread.say(scene.panel.reads("@council I withdraw my objection", { intent: "view" }));
    await (await thread.openForm(await thread.whisper("your own view?"), "Add my view")).submit({});
    await thread.card("Ada: “I withdraw my objection”");
    expect((await thread.record()).stances).toHaveLength(2);
  });

  test("only an objector is offered a withdrawal, and the record shows it", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    const { id } = (await thread.record()).charter;
    const objected = `Bo objected to “${SAID.majority}”`;
    thread.say("@council object: it will not scale", { user: "Bo" });
    const card = await thread.card(objected);
    expect(JSON.stringify(await thread.openForm(card, "Add my view"))).not.toContain("withdraw");
    const form = await thread.openForm(card, "Add my view", "Bo");
    void form.submit({ choice: "I withdraw my objection", other: "The load test passed." });
    const after = await thread.card("Bo: “I withdraw my objection” · Why: “The load test passed.”");
    expect(after.text).not.toContain(objected);
    expect((await scene.council("show", id)).stdout).toContain(`Earlier: ${objected}`);
  });

  test("someone whose new view ends their objection is told so", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    thread.say("@council object: it will not scale");
    await thread.card("Ada objected");
    thread.say("@council my view: measure it first");
    await thread.whisper("takes the place of your objection");
  });

  test("an objection outlasts a decision that goes its way, and can be made to that", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    const { id } = (await thread.record()).charter;
    thread.say("@council object: it will not scale", { user: "Bo" });
    await thread.card("Bo objected");
    await thread.decide({ choice: SAID.dissent });
    await scene.council("view", id, "--bottom-line", "2", "--object", "--by", "Cy");
    const card = await thread.card(`Cy objected to “${SAID.dissent}”`);
    expect(card.text).toContain(`Bo objected to “${SAID.majority}”: “it will not scale”`);
  });

  test("views keep their aim on a redo's card, where only their author ends them", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    const first = await thread.card();
    await (await thread.openForm(first, "Add my view", "Bo")).submit({ choice: SAID.dissent });
    await (await thread.openForm(first, "Add my view", "Cy")).submit({ choice: SAID.majority });
    thread.say("@council redo: we already run Redis");
    const objection = `Bo objected to “${SAID.majority}” (before the redo): “${SAID.dissent}”`;
    const card = await thread.card(objection, 1);
    await (await thread.openForm(card, "Record decision")).submit({ choice: SAID.dissent });
    const decided = await thread.card("Decided by Ada", 1);
    expect(decided.text).toContain(objection);
    expect(decided.text).toContain(`Cy (before the redo): “${SAID.majority}”`);

    const form = await thread.openForm(decided, "Add my view", "Bo");
    await form.submit({ choice: "I withdraw my objection" });
    for (const nth of [0, 1])
      expect((await thread.card("I withdraw my objection", nth)).text).not.toContain("objected");
  });

  test.for<[string, { isObjection?: true; sure?: false }, boolean]>([
    ["for the record I don't agree", { isObjection: true }, true],
    ["I vote no", { isObjection: true }, true],
    ["I veto this", { isObjection: true }, true],
    ["between us, I object", { isObjection: true, sure: false }, true],
    ["I disagree with the dissent", {}, false],
    ["if the load test passes I withdraw my objection", { sure: false }, false],
  ])(
    "“%s” counts as the reader took it, once its writer confirms",
    async ([text, read, objects]) => {
      const { thread } = await scene.convene("Redis queues or a Postgres table?");
      thread.say(scene.panel.reads(`@council ${text}`, { intent: "view", ...read }));
      if (read.sure === false) await thread.press(await thread.whisper("not sure"), "Add my view");
      const offer = await thread.whisper("your own view?");
      expect(scene.chat.everything()).not.toContain(text);
      expect((await thread.record()).stances).toEqual([]);
      void (await thread.openForm(offer, "Add my view")).submit({});
      expect((await thread.card(`: “${text}”`)).text.includes("Ada objected")).toBe(objects);
    },
  );

  test("an opinion goes on the card only when its author confirms it", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    thread.say(scene.panel.reads("@council that seems too risky", { intent: "view" }));
    const form = await thread.openForm(await thread.whisper("your own view?"), "Add my view");
    expect((await thread.record()).stances).toEqual([]);
    void form.submit({ choice: "I object, in my own words" });
    await thread.card(`Ada objected to “${SAID.majority}”: “that seems too risky”`);
  });

  test("a guided council cannot be sealed", async () => {
    await scene
      .say(ASK.replace("a council", "a guided council"))
      .whisper("cannot ask the team first");
    expect(scene.panel.calls()).toEqual([]);
  });

  test("a council whose time runs out opens by itself", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    const { charter } = await thread.record();
    await scene.store.councils.create({ ...charter, id: "timed1", sealMs: 1 }, "timed");
    await thread.status("It opened on time", 1);
    await thread.card(SAID.majority, 1);
  });
});
