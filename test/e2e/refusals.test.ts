import { describe, expect, onTestFinished, test } from "vitest";
import { replyTo } from "../fakes/panel.ts";
import { SHORT_LEASE, useScene } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "Redis queues or a Postgres table?";
const OPTIONS = { serverless: true, env: SHORT_LEASE };
const eventually = (read) => expect.poll(read, WAIT);
const textOf = (posts) => posts.map(({ text }) => text).join("\n");

/** A refusal is logged as an error, and nothing else may be. */
function takeRefusals(scene) {
  const errors = scene.takeComplaints().filter(({ level }) => level !== "warn");
  expect(errors.filter(({ msg }) => !msg.endsWith("was refused"))).toEqual([]);
}

function deletedCard(scene) {
  test("a deleted card is posted again when someone decides", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const form = await thread.openForm(card, "Record decision");
    scene.chat.deletePost(card.id);
    void form.submit({ choice: "Something else", other: "Use cron" });
    expect((await thread.card(/Decided by Ada/)).id).not.toBe(card.id);
    await thread.whisper("Ada decided");
    expect(thread.cards()).toHaveLength(1);
  });
}

describe("on Slack", () => {
  const scene = useScene("slack", OPTIONS);
  const refuse = (method, code) => {
    const undo = scene.chat.disturb(method, code);
    onTestFinished(undo);
    return undo;
  };
  const told = (text) => scene.chat.privates().filter((it) => it.text.includes(text));
  const pending = () => scene.store.inbox.reclaim("slack", Date.now() + 1);

  deletedCard(scene);

  test("a refused card arrives after a restart, and its asker is told once", async () => {
    const stopListening = scene.chat.onPost(({ buttons }) => {
      if (!buttons.includes("Stop")) return;
      stopListening();
      refuse("chat.postMessage", "not_in_channel");
    });
    const thread = scene.say(`@council convene a council: ${QUESTION}`);
    await thread.whisper(/could not post or update the card.*not_in_channel/s);
    await thread.status("could not be posted");
    const calls = scene.panel.calls().length;
    await scene.restart();
    const tries = scene.chat.calls("chat.postMessage");
    await eventually(() => scene.chat.calls("chat.postMessage")).toBeGreaterThan(tries);
    refuse("chat.postMessage", "not_in_channel")();

    await thread.card();
    await eventually(async () => (await thread.record()).backlog).toBeNull();
    expect(textOf(thread.statuses())).not.toContain("could not be posted");
    expect([thread.cards().length, told("update the card").length]).toEqual([1, 1]);
    expect(scene.panel.calls()).toHaveLength(calls);
    takeRefusals(scene);
  });

  test("a card that an earlier release left refused is posted by its button", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const { id } = (await thread.record()).charter;
    await eventually(() => scene.store.queries.awake(Date.now())).not.toContain(id);
    scene.chat.deletePost(card.id);
    const post = { state: "refused", problem: "not_in_channel" };
    const { revision } = await scene.store.councils.append(id, {
      type: "post",
      slot: "card",
      post,
    });
    await scene.store.queries.rest(id, revision, null);
    void scene.chat.pressForged(await thread.status(), `repost:${id}`);
    expect((await thread.card()).id).not.toBe(card.id);
  });

  test("a refused first status spends nothing, and the asker hears why", async () => {
    const allow = refuse("chat.postMessage", "restricted_action");
    const thread = scene.say(`@council convene a council: ${QUESTION}`);
    await thread.whisper(/could not start your council.*restricted_action/s);
    allow();
    await thread.status("nothing was spent");
    expect(scene.panel.calls()).toEqual([]);
    takeRefusals(scene);
  });

  test("a deleted status is posted again while its council waits for a person", async () => {
    const thread = scene.say(
      `@council convene a council seats=skeptic@paste,visionary@paste: ${QUESTION}`,
    );
    const status = await thread.status("Blind round 0/2");
    const { shown } = await thread.press(status, "Prompt: Skeptic");
    const form = await thread.openForm(shown, "Paste the reply");
    scene.chat.deletePost(status.id);
    void form.submit({ reply1: replyTo(String(scene.chat.files().at(-1).content)) });
    const again = await thread.status("Blind round 1/2");
    expect(again.id).not.toBe(status.id);
    expect(again.buttons).toContain("Prompt: Visionary");
    expect(thread.statuses()).toHaveLength(1);
  });

  test("a message whose look-up must wait is told so once, and answered later", async () => {
    const allow = refuse("users.info", { retryAfter: 60 });
    const tries = scene.chat.calls("users.info");
    const thread = scene.say(`@council convene a council: ${QUESTION}`, { user: "Newcomer" });
    await eventually(() => scene.chat.calls("users.info")).toBeGreaterThan(tries + 1);
    allow();
    await thread.card();
    expect(scene.chat.privates("Newcomer").map(({ text }) => text)).toEqual([
      expect.stringMatching(/Could not look up.*I have kept your message/s),
    ]);
  });

  test("forget says what it could not clear, and clears it later", async () => {
    const { thread } = await scene.convene("Should we sell the zebra?");
    const { id } = (await thread.record()).charter;
    const allow = refuse("chat.update", "is_archived");
    const left = /Not yet cleared.*the card.*is_archived/s;
    expect((await scene.council("forget", id)).stderr).toMatch(left);
    expect((await scene.council("show", id)).stderr).toMatch(left);
    allow();
    await eventually(async () => (await scene.store.councils.load(id)).backlog).toBeNull();
    expect(scene.chat.everything()).not.toContain("zebra");
    takeRefusals(scene);
  });

  test("a message that is taken up again forgets one note, not two", async () => {
    const thread = scene.say("@council remember: we close on Mondays", { channel: "notes" });
    await thread.whisper("note 1");
    scene.say("@council remember: we have no night shift", { channel: "notes" });
    await thread.whisper("note 2");
    const replies = scene.chat.calls("chat.postEphemeral");
    const allow = refuse("chat.postEphemeral", new Promise(() => {}));
    scene.say("@council forget note 1", { channel: "notes" });
    await eventually(() => scene.chat.calls("chat.postEphemeral")).toBe(replies + 1);
    await scene.bots[0].kill();
    allow();
    await scene.start();
    await thread.whisper("That note has been removed");
    scene.say("@council notes", { channel: "notes" });
    await thread.whisper("1. Ada: we have no night shift");
  });

  test("a form that has closed survives a crash, with its secrets masked", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const form = await thread.openForm(card, "Go deeper");
    const allow = refuse("conversations.replies", new Promise(() => {}));
    const reads = scene.chat.calls("conversations.replies");
    void form.submit({ question: `Is sk-${"a1".repeat(20)} safe in a queue?` });
    await eventually(() => scene.chat.calls("conversations.replies")).toBeGreaterThan(reads);
    await scene.bots[0].kill();
    expect(await pending()).toMatchObject([
      { message: { values: { question: "Is [secret masked] safe in a queue?" } } },
    ]);
    allow();
    await scene.start();
    await thread.card("", 1);
    expect(await pending()).toEqual([]);
  });
});

describe("on Discord", () => {
  const scene = useScene("discord", OPTIONS);
  const restrict = (options) => {
    const undo = scene.chat.restrict(options);
    onTestFinished(undo);
    return undo;
  };

  deletedCard(scene);

  test.for([
    ["a direct message", { deny: ["sendInThreads"] }, () => textOf(scene.chat.directPosts())],
    [
      "the channel",
      { deny: ["sendInThreads"], closedDirectMessages: true },
      (id) => textOf(scene.chat.roots(scene.chat.channelOf(id))),
    ],
    [
      "a reaction",
      { deny: ["sendInThreads", "send"], closedDirectMessages: true },
      (id) => scene.chat.reactionsTo(id).join(),
    ],
  ])("without the right to post in threads, the asker is told by %s", async ([, limits, read]) => {
    const allow = restrict(limits);
    const thread = scene.say(`@council convene a council: ${QUESTION}`);
    await eventually(() => read(thread.messageId)).toMatch(/could not start.*permission|^⚠️$/s);
    allow();
    await thread.status("nothing was spent");
    expect(scene.panel.calls()).toEqual([]);
    takeRefusals(scene);
  });

  test("without Read Message History, an answer is a plain message", async () => {
    restrict({ deny: ["history"] });
    const { text } = await scene.say("@council help").whisper("Start a council");
    expect(text).toContain("Under a card");
  });
});
