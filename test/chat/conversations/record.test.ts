import { expect, test, vi } from "vitest";
import { SAID } from "../../fakes/panel.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";

inEachChat((scene) => {
  test("a decision is found, counted and remembered in its own channel", async () => {
    const channel = "platform";
    const { thread } = await scene.convene(QUESTION, { channel });
    await thread.decide({ choice: SAID.paths[0], reason: "One server fewer." });
    const { id } = (await thread.record()).charter;

    const found = await scene
      .say(
        scene.panel.reads("@council what did we decide about the queue?", {
          intent: "search",
          question: "queue",
        }),
        { channel },
      )
      .whisper("Decided by Ada");
    expect(found.text).toMatch(
      `${SAID.paths[0]}\nWhy: One server fewer.\nReferee leans to Claude and Gemini: “${SAID.majority}”\nDissent: GPT: “${SAID.dissent}”`,
    );
    expect(found.text).toContain(`Council ${id}`);
    await scene
      .say("@council stats", { channel })
      .whisper(/1 council · 7 calls.*1 stayed split.*lean in 1 of 1/s);

    scene.panel.clear();
    const again = await scene.convene(
      "should the job processor move from its Postgres table to Redis?",
      { channel },
    );
    expect(again.card.text).toContain(`The referee was told the decision of council ${id}`);
    expect(scene.panel.calls({ prompt: "One server fewer." }).map(({ kind }) => kind)).toEqual([
      "referee",
    ]);
  });

  test("the track record reaches no prompt, even from the thread that shows it", async () => {
    const { thread } = await scene.convene(QUESTION);
    await thread.decide({ choice: SAID.dissent });
    thread.say("@council stats");
    await thread.whisper(/track record.*answer shown: 1 of 1.*decided its way: 1 of 1/s);
    scene.panel.clear();
    thread.say("@council convene a council: should the mailer use Redis queues too?");
    await thread.card(undefined, 1);
    const prompts = scene.panel.calls().map(({ prompt }) => prompt);
    expect(prompts.join()).toContain("mailer");
    expect(prompts.filter((it) => /track record|answer shown|\d of \d · /i.test(it))).toEqual([]);
  });

  test("a revisit in the future sleeps until its date", async () => {
    const { thread } = await scene.convene(QUESTION);
    await thread.decide({ choice: SAID.paths[0], revisit: "2099-03-01" });
    const { id } = (await thread.record()).charter;
    const { queries } = scene.store;
    await vi.waitFor(
      async () => expect(await queries.awake(Date.parse("2099-03-01"))).not.toContain(id),
      WAIT,
    );
    expect(await queries.awake(Date.parse("2099-03-02"))).toContain(id);
    expect(thread.posts()).toHaveLength(3);
  });
});
