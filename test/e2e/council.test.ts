import { expect, test } from "vitest";
import { localTime, machineTimeZone } from "../../src/text/dates.ts";
import { replyTo, SAID } from "../fakes/panel.ts";
import { onEachPlatform } from "./scene.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const ASK = `@council convene a council: ${QUESTION}`;
const DISSENT = new RegExp(`GPT dissents: ${SAID.dissent}\\W+“${SAID.objection}”`);
const SETTLER = "What would settle it, says the referee: A load test.";

onEachPlatform((scene, platform) => {
  convening(scene, platform);
  reading(scene, platform);
  deciding(scene);
  followingUp(scene);
  failing(scene);
});

function convening(scene, platform) {
  const earlier = platform === "discord" ? ["Decided before?"] : [];
  test("a question gets a live status, then a card, then a decision that keeps the dissent", async () => {
    const release = scene.panel.hold({ kind: "opening", lens: "Skeptic" });
    const thread = scene.say(`Convene a council — ${QUESTION}`);
    const status = await thread.status("Blind round 2/3");
    expect(status.text).toMatch(/✓ Pragmatist \(Claude\)\s+✓ Visionary \(GPT\)\s+… Skeptic/);
    expect(status.text).not.toContain(SAID.majority);
    expect(status.buttons).toEqual(["Continue without it", "Stop", ...earlier]);
    expect(scene.panel.calls({ kind: "critique" })).toEqual([]);

    const releaseCritiques = scene.panel.hold({ kind: "critique" });
    release();
    await thread.status(`Visionary: “${SAID.dissent}”`);
    expect(thread.cards()).toEqual([]);

    releaseCritiques();
    const card = await thread.card(
      new RegExp(`^${SAID.majority}\\n.*GPT dissents: “${SAID.dissent}”`),
    );
    expect(card.text).toMatch(
      new RegExp(`${SAID.majorityClaim}\\W+GPT disputes this: “${SAID.why}”`),
    );
    expect(card.text).toContain(SAID.majorityPlan);
    expect(card.text).not.toContain(QUESTION);
    expect(card.text).toMatch(DISSENT);
    expect(card.text).toContain(SAID.agreed);
    expect(card.text).toMatch(/7 calls · \$0\.0\d/);
    expect(await thread.status("Done")).toMatchObject({ id: status.id, buttons: earlier });
    expect(scene.panel.calls()).toHaveLength(7);

    const form = await thread.openForm(card, "Record decision");
    const labels = form.fields[0].options.map(({ label }) => label);
    const [first, second] = SAID.paths;
    expect(labels).toEqual([
      SAID.majority,
      SAID.dissent,
      first,
      second,
      "Something else",
      "Not yet",
      "No decision needed",
    ]);
    void form.submit({ choice: first, reason: "One server fewer.", revisit: "2099-03-01" });
    const decided = await thread.card("Decided by Ada");
    expect(decided.text).toContain(`${first}\nWhy: One server fewer.\nRevisit on 2099-03-01`);
    expect(decided.text).toMatch(DISSENT);
    expect((await thread.record()).decisions).toMatchObject([{ chosen: { path: first } }]);
    const line = await thread.whisper("Ada decided");
    expect(thread.posts().map(({ id }) => id)).toEqual([status.id, card.id, line.id]);
  });

  test("a slow seat can be left behind, and is named first on the card", async () => {
    scene.panel.hold({ lens: "Skeptic" });
    const thread = scene.say(ASK);
    const status = await thread.status("Blind round 2/3");
    void scene.chat.press(status, "Continue without it");
    await thread.card(/^Gemini is missing: Ada chose to continue without it/);
    expect(scene.panel.calls({ lens: "Skeptic" })).toHaveLength(1);
  });

  test("a direct message convenes a council too", async () => {
    const thread = scene.say(`convene a council: ${QUESTION}`, { channel: "dm" });
    expect((await thread.card()).text).toMatch(DISSENT);
    expect((await thread.decide({ choice: "Not yet" })).text).toContain("Put off by Ada");
  });

  test("a redelivered message starts no second council", async () => {
    const thread = scene.say(ASK);
    await scene.chat.redeliver(thread.messageId);
    await thread.card();
    await scene.chat.redeliver(thread.messageId);
    // Once a later message has its card, the repeats before it have been dealt with.
    await scene.convene("should we hire?");
    expect(thread.posts()).toHaveLength(2);
    expect(scene.panel.calls({ question: "job processor" })).toHaveLength(7);
  });

  test("Stop ends the council, with no card and no further call", async () => {
    const release = scene.panel.hold({ kind: "opening" });
    const thread = scene.say(ASK);
    const status = await thread.status();
    await expect.poll(() => scene.panel.calls()).toHaveLength(3);
    void scene.chat.press(status, "Stop", "Ada");
    expect((await thread.status("Stopped by Ada")).buttons).toEqual([]);
    release();
    await scene.convene("should we hire?");
    expect(scene.panel.calls({ question: "job processor" })).toHaveLength(3);
    expect(thread.cards()).toEqual([]);
  });
}

function reading(scene, platform) {
  test("“on this” reads a paged thread, with names hidden from models and back on the card", async () => {
    const thread = scene.say("Our jobs are slow.", { user: "Grace" });
    for (let n = 1; n <= 110; n++) thread.say(`Note ${n}.`, { user: "Linus" });
    thread.say("I side with @Grace, and Linus does not.");
    scene.panel.override({ kind: "referee" }, ({ prompt }) =>
      replyTo(prompt).replace("A load test.", "Let Person 1 run the load test."),
    );
    thread.say("@council convene a council on this");

    expect((await thread.card("Read 112 messages")).text).toContain("Let Grace run the load test.");
    const context = scene.panel.calls()[0].context.replaceAll(/(?<=^\[S\d+\] )\(.*?\) /gm, "");
    const { timeZone, sources } = (await thread.record()).charter;
    // Slack knows where the asker is, and Discord does not.
    expect(timeZone).toBe(platform === "slack" ? "Asia/Tokyo" : machineTimeZone());
    const time = localTime(sources[0].at, timeZone, "short");
    expect(scene.panel.calls()[0].context).toContain(`[S1] (${time}) Person 1:`);
    expect(sources.filter(({ at }) => at > Date.UTC(2020) && at < Date.UTC(2100))).toHaveLength(
      112,
    );
    expect(context).toContain("Person 1: Our jobs are slow.\n[S2] Person 2: Note 1.\n");
    expect(context).toContain(
      "Note 110.\n[S112] Person 3: I side with Person 1, and Linus does not.",
    );
    expect(scene.panel.calls(({ prompt }) => /Grace|Ada\b/.test(prompt))).toEqual([]);
  });

  if (platform === "discord") {
    test("a new thread's title has people's names, not their labels", async () => {
      const { thread } = await scene.convene("should @Grace lead the migration?");
      expect(scene.chat.nameOf(thread.id)).toBe("Council: should Grace lead the migration?");
    });
  }

  test("Full record opens privately, and gives the whole as a file", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const { shown } = await thread.press(card, "Full record");
    expect(shown.text).toContain(SAID.agreed);
    const seat = shown.buttons.find((label) => label.includes("Visionary"));
    expect((await thread.press(shown, seat)).shown.text).toContain(SAID.dissentClaim);
    expect(thread.posts()).toHaveLength(2);

    await thread.press((await thread.press(shown, "Export")).shown, "Markdown file");
    const { name, content } = scene.chat.files().at(-1);
    expect(name).toBe(`council-${(await thread.record()).charter.id}.md`);
    for (const words of [QUESTION, SAID.majority, SAID.dissent, SAID.dispute]) {
      expect(String(content)).toContain(words);
    }
  });
}

function deciding(scene) {
  test("“something else” with nothing written is sent back", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const form = await thread.openForm(card, "Record decision");
    const { error, shown } = await form.submit({ choice: "Something else" });
    expect(error ?? shown.text).toContain("Say what you decided instead.");
    expect((await thread.record()).decisions).toEqual([]);
  });

  test("a decision reaches the card in an archived thread, after a restart", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    await thread.status("Done");
    scene.chat.archive(thread.id);
    await scene.restart();
    const decided = await thread.decide({ choice: "Something else", other: "Buy a hosted queue." });
    expect(decided.id).toBe(card.id);
    expect(decided.text).toContain("Buy a hosted queue.");
    expect(decided.text).toMatch(DISSENT);
    expect(scene.panel.calls()).toHaveLength(7);
  });
}

function followingUp(scene) {
  const inWords = (thread) =>
    thread.say(
      scene.panel.reads("@council go deeper on the disputed point about polling", {
        intent: "follow-up",
        disputeId: "D1",
      }),
    );
  async function byForm(thread) {
    const form = await thread.openForm(await thread.card(), "Go deeper");
    void form.submit({ dispute: SAID.dispute });
  }

  test.each([
    ["in words", inWords],
    ["by the form", byForm],
  ])("a follow-up %s gets the context and the sides, not the lean", async (_, goDeeper) => {
    const thread = scene.say("We run 40 jobs a second.");
    thread.say(ASK);
    const parent = (await thread.record()).charter.id;
    await goDeeper(thread);

    await thread.card(`Follow-up to council ${parent}`, 1);
    await thread.card(`Followed up in council ${(await thread.record(1)).charter.id}`);
    const openings = scene.panel.calls({ kind: "opening", question: SAID.dispute });
    expect(openings).toHaveLength(3);
    for (const { prompt } of openings) {
      const holds = (text) => prompt.includes(text);
      const given = ["40 jobs a second", QUESTION, SAID.majorityView, SAID.dissentView];
      expect(given.filter(holds)).toEqual(given);
      expect([SAID.advice, SAID.majority, "Referee leans"].filter(holds)).toEqual([]);
    }
  });
}

function failing(scene) {
  test("with no referee the card still has the camps, and Retry edits that card", async () => {
    const mend = scene.panel.override({ kind: "referee" }, "I would rather write prose.");
    const { thread, card } = await scene.convene(QUESTION);
    expect(card.text).toContain("The referee failed");
    expect(card.text).toContain(SAID.majority);
    expect(card.text).toContain(SAID.dissent);
    expect(card.text).not.toContain(SETTLER);

    mend();
    const { shown } = await thread.press(card, "Retry the referee");
    expect(shown.text).toContain("The referee is trying again");
    const mapped = await thread.card(SETTLER);
    expect(mapped.buttons).not.toContain("Retry the referee");
    expect(thread.cards().map(({ id }) => id)).toEqual([card.id]);
    expect(scene.panel.calls(({ kind }) => kind !== "referee")).toHaveLength(6);
  });

  test("a card that was accepted before the connection dropped is not posted again", async () => {
    const release = scene.panel.hold({ kind: "referee" });
    const thread = scene.say(ASK);
    await thread.status();
    scene.chat.failNextPost("drop-after-accept");
    release();
    await thread.status("Done");
    expect(thread.cards()).toHaveLength(1);
    expect((await thread.record()).posts.card.messageId).toBe(thread.cards()[0].id);
  });
}
