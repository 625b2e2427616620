import { expect, test } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";

inEachChat((scene) => {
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
    void again.submit({ choice: SAID.dissent, revisit: "" });
    await thread.card("and 1 before that");
    expect((await thread.record()).decisions[2]).toMatchObject({
      ...kept,
      choice: SAID.dissent,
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
});
