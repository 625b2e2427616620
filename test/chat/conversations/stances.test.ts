import { expect, test } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { inEachChat } from "./scene.ts";

const ASK =
  "@council convene a council, ask the team first: should our job processor use Redis queues or a Postgres table?";

inEachChat((scene) => {
  test("an objection can be withdrawn, but not removed", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    thread.say("@council object: it will not scale");
    await thread.card("Ada objects");
    thread.say("@council my view");
    expect((await thread.whisper("never removed")).buttons).toEqual(["Change my view"]);
    thread.say(scene.panel.reads("@council I withdraw my objection", { intent: "view" }));
    await (await thread.openForm(await thread.whisper("your own view?"), "Add my view")).submit({});
    await thread.card("Ada: “I withdraw my objection”");
    expect((await thread.record()).stances).toHaveLength(2);
  });

  test("an opinion goes on the card only when its author confirms it", async () => {
    const { thread } = await scene.convene("Redis queues or a Postgres table?");
    thread.say(scene.panel.reads("@council that seems too risky", { intent: "view" }));
    const form = await thread.openForm(await thread.whisper("your own view?"), "Add my view");
    expect((await thread.record()).stances).toEqual([]);
    void form.submit({ choice: "I object, in my own words" });
    await thread.card("Ada objects: “that seems too risky”");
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
