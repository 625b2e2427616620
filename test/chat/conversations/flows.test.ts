import { expect, test } from "vitest";
import { inEachChat } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const ask = (options = "") => `@council convene a council ${options}: ${QUESTION}`;

inEachChat((scene) => {
  test.for([
    ["debate mode", 10, /A debate/],
    ["with 5 rounds", 10, /Round 3 changed nothing/],
    ["flow=sequential", 4, /Not blind/],
    ["dual flow", 9, /dissents: Use Redis queues.*Dual: /s],
    ["verdict=map", 7, /No recommendation/],
    ["no synthesis", 6, /No referee was asked for/],
    ["with fowler and beck", 5, /Simulated Fowler/],
    ["seats=plain,plain", 5, /(Claude|GPT) wrote this. (Claude|GPT) chose the same independently/],
  ])("a council %s makes %i calls, within its ceiling", async ([options, calls, says]) => {
    const release = scene.panel.hold();
    const thread = scene.say(ask(options));
    const [, announced] = /about (\d+) calls/.exec((await thread.status()).text);
    release();
    await thread.card(says);
    expect(scene.panel.calls()).toHaveLength(calls);
    expect(calls).toBeLessThanOrEqual(Number(announced));
  });

  test("an impossible option is told what is allowed", async () => {
    await scene.say(ask("with 9 rounds")).whisper(/1 to 5/);
    expect(scene.panel.calls()).toEqual([]);
  });

  test.for([
    [
      `what do the other vendors think: ${QUESTION}`,
      /\w+ wrote this. \w+ and \w+ chose the same independently/,
    ],
    ["@council is it wise to rewrite the billing system?", /GPT dissents: Use Redis queues/],
  ])("“%s” waits for Start", async ([text, says]) => {
    const thread = scene.say(scene.panel.reads(text, { intent: "offer" }));
    const offer = await thread.whisper("Nothing is spent until you start it");
    expect(scene.panel.calls()).toEqual([]);
    void scene.chat.press(offer, "Start", "Ada");
    await thread.card(says);
  });

  test("notes reach every seat of their own channel until they are removed", async () => {
    const channel = "noted";
    await scene
      .say("@council remember: nobody is on call at night", { channel })
      .whisper("Saved as note 1");
    await scene.say("@council notes", { channel }).whisper("1. Ada: nobody is on call");
    await scene.convene(QUESTION, { channel });
    await scene.convene(QUESTION);
    await scene.say("@council forget note 1", { channel }).whisper("Removed");
    await scene.convene("should we add a night shift?", { channel });
    expect(scene.panel.calls({ context: "nobody is on call" })).toHaveLength(7);
  });

  test("an empty question is told so, and costs nothing", async () => {
    const thread = scene.say("@council convene a council");
    await thread.whisper("There is no question to put to the council");
    expect(scene.panel.calls()).toEqual([]);
  });

  test("“on this” outside a thread asks before it reads the channel", async () => {
    scene.say("The queue backs up every night.", { channel: "ops", user: "Grace" });
    const thread = scene.say("@council convene a council on this", { channel: "ops" });
    const offer = await thread.whisper("on the last 1 message here?");
    expect(scene.panel.calls()).toEqual([]);
    void scene.chat.press(offer, "Start");
    await thread.card();
    expect(scene.panel.calls({ context: "backs up every night" })).toHaveLength(7);
  });

  test("a seat whose key is refused is named first, with the cause", async () => {
    scene.panel.override({ model: "gemini" }, { status: 401, message: "API key not valid." });
    const { card } = await scene.convene(QUESTION);
    expect(card.text).toMatch(/^Gemini is missing: .*An admin can fix that/);
  });
});
