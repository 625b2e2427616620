import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chatActor } from "../../src/chat/access.ts";
import { TEAM_TERMS } from "../../src/chat/contract.ts";
import { decidedElsewhere, homeView } from "../../src/chat/find.ts";
import { answerPress } from "../../src/chat/on-button.ts";
import { answerCommand } from "../../src/chat/on-command.ts";
import { answerMessage, answerPrivately } from "../../src/chat/on-message.ts";
import { loadConfig } from "../../src/config/config.ts";
import { readAction } from "../../src/view/buttons.ts";
import { ASKER, convene, run, scripted } from "../support/council.ts";
import { keep, onEachDatabase, open, scratchFolder } from "../support/stores.ts";

const plain = run(convene(), scripted());

async function commandView(context, text) {
  const command = { ...context.actor, id: "2.2", text, messageId: null };
  return (await answerCommand(context, command)).view;
}
const at = (channel, workspace = "T1") => ({ platform: "slack", workspace, channel, thread: null });
const PLACES = {
  here: at("C1"),
  lobby: at("C2"),
  board: at("G1"),
  direct: at("D1"),
  thread: at("C2/private"),
  foreign: at("C2", "T2"),
};
const textOf = (view) => JSON.stringify(view);
/** A council that has just started. */
const asking = (question, place = PLACES.here) => convene({ question, place, id: "new" });
const shownIn = (view) => Object.keys(PLACES).filter((it) => textOf(view).includes(`in-${it}`));

onEachDatabase((fresh) => {
  async function team(places = PLACES) {
    const store = await open(await fresh());
    const add = (place, question, decision, charter) =>
      keep(store, plain, { place: { ...place, thread: "0.1" }, question, ...charter }, decision);
    const ids = [];
    for (const [name, place] of Object.entries(places)) {
      await add(place, `Hire a designer in-${name}?`, null);
      const decided = await add(place, `Kafka or a table in-${name}?`, { choice: "A table" });
      ids.push(decided.charter.id);
    }

    /** The platform says yes to the private thread and the foreign workspace: the service must not. */
    function visit({ settings = "", readable = ["C1", "C2"], isPublic = false, ...event } = {}) {
      const folder = scratchFolder();
      writeFileSync(join(folder, "council.yaml"), settings);
      const replies = [];
      const checked = [];
      const chat = {
        terms: TEAM_TERMS,
        fits: () => true,
        link: () => null,
        privateRepliesArePublic: isPublic,
        canRead: async ({ channel }) =>
          checked.push(channel) && readable.some((it) => channel.startsWith(it)),
        replyPrivately: async (_place, _to, view) =>
          replies.push(view) && (isPublic ? "ref" : null),
      };
      const message = {
        id: "1.1",
        author: ASKER,
        sender: "person",
        text: "",
        place: PLACES.here,
        mentions: [],
        attachments: [],
        parts: [],
        replyTo: null,
        ...event,
      };
      const service = { config: loadConfig({}, folder), store, advance: async () => {} };
      const context = { service, chat, actor: chatActor(chat, message) };
      const say = async (intent) =>
        (await answerMessage(context, message, intent)) ?? replies.pop();
      const press = async ({ action }) => (await answerPress(context, readAction(action))).view;
      return { context, say, press, checked };
    }
    return { store, add, ids, visit };
  }

  test("no search or list shows what the asker cannot read", async () => {
    const { ids, visit } = await team();
    const cases = [
      [{}, ["here", "lobby"]],
      [{ settings: "searchOpenChannels: false" }, ["here"]],
      [{ readable: [] }, ["here"]],
      [{ settings: "access: { channels: [C1] }" }, ["here"]],
      [{ settings: "access: { outsiders: true }", outsider: true }, ["here"]],
      [{ place: PLACES.direct, direct: true, readable: ["C2"] }, ["lobby", "direct"]],
    ];
    for (const [who, expected] of cases) {
      const { context, say } = visit(who);
      const each = (ask) =>
        Promise.all(Object.keys(PLACES).map((it, index) => ask(it, ids[index])));
      const routes = {
        search: await say({ intent: "search", question: "kafka" }),
        pending: await say({ intent: "pending" }),
        show: await each((_, id) =>
          answerPrivately(context, { ...context.actor, id: "2.2" }, { intent: "show", id }),
        ),
        revisit: await each((it) => say({ intent: "revisit", question: `kafka ${it}` })),
        offer: await each((it) => say({ intent: "offer", question: `kafka ${it}?`, options: {} })),
        open: await commandView(context, "open"),
        decisions: await commandView(context, "decisions"),
        command: await commandView(context, "search kafka"),
        home: await homeView(context),
      };
      for (const [route, view] of Object.entries(routes))
        expect({ who, route, shown: shownIn(view) }).toEqual({ who, route, shown: expected });
    }
  });

  test("a new council's asker is told only of another channel's decision that they can read", async () => {
    const { add, visit } = await team();
    const told = async (who) => {
      const { context, press } = visit(who);
      const [notices, pressed] = [[], []];
      for (const name of Object.keys(PLACES)) {
        const question = `Kafka in-${name}?`;
        const place = { ...PLACES.here, thread: "9.9" };
        const { id } = (await add(place, question, null, { place })).charter;
        notices.push(await decidedElsewhere(context, asking(question)));
        pressed.push(await press({ action: `earlier:${id}` }));
      }
      return [shownIn(notices), shownIn(pressed)];
    };
    expect(await told({})).toEqual([["lobby"], ["here", "lobby"]]);
    expect(await told({ isPublic: true })).toEqual([[], ["here", "lobby"]]);
    for (const who of [
      { readable: [] },
      { settings: "searchOpenChannels: false" },
      { settings: "access: { outsiders: true }", outsider: true },
    ])
      expect(await told(who)).toEqual([[], ["here"]]);
  });

  test("a channel that became private, another private one and a direct message might as well not exist", async () => {
    const { add, visit } = await team({});
    const readable = ["C1", "C2"];
    const { context, say, press } = visit({ readable });
    const place = { ...PLACES.here, thread: "9.9" };
    const question = "Sell the zebra farm?";
    const asked = await add(place, "Sell the zebra farm now?", null, { place });
    const seen = async () => [
      await say({ intent: "search", question: "giraffe", alsoCalled: ["okapi"] }),
      await say({ intent: "search", question: "zebra" }),
      await say({ intent: "revisit", question: "zebra" }),
      await say({ intent: "offer", question, options: {} }),
      await say({ intent: "pending" }),
      await say({ intent: "decisions" }),
      await homeView(context),
      await decidedElsewhere(context, asked),
      await press({ action: `earlier:${asked.charter.id}` }),
    ];
    const before = await seen();
    for (const it of [PLACES.lobby, PLACES.board, PLACES.direct])
      await add(it, question, { choice: "Buy an okapi", owner: ASKER, dueOn: "2999-01-22" });
    for (const view of await seen()) expect(textOf(view)).toContain("Buy an okapi");
    readable.pop();
    expect(await seen()).toEqual(before);
  });

  test("the platform is asked only about channels that would be shown", async () => {
    const { add, visit } = await team();
    for (let n = 10; n < 30; n++) await add(at(`C${n}`), "Paint the shed?", { choice: "Red" });
    const { context, say, checked } = visit();
    expect(await decidedElsewhere(context, asking("Paint the office door?"))).toBeNull();
    expect(checked).toEqual([]);
    await say({ intent: "search", question: "shed" });
    expect(checked.filter((it) => it !== PLACES.here.channel)).toHaveLength(3);
  });

  test("a check that fails reads the same whether or not another channel has a match", async () => {
    const { add, visit } = await team({});
    const question = "Sell the zebra farm?";
    const place = { ...PLACES.here, thread: "9.9" };
    const { id } = (await add(place, question, null, { place })).charter;
    const seen = async (fails) => {
      const { context, say, press } = visit();
      context.service.log = { warn() {} };
      context.chat.canRead = async ({ channel }) => {
        if (fails(channel)) throw new Error("Slack is down");
        return true;
      };
      return [
        await say({ intent: "search", question: "zebra" }),
        await say({ intent: "decisions" }),
        await press({ action: `earlier:${id}` }),
        await say({ intent: "offer", question, options: {} }),
      ];
    };
    const both = async () => [await seen(() => true), await seen((it) => it !== place.channel)];
    const before = await both();
    await add(PLACES.board, question, { choice: "Sell" });
    expect(await both()).toEqual(before);
    const [outage] = before;
    expect(textOf(outage[0])).toContain(question);
    for (const view of outage.slice(0, 3)) expect(textOf(view)).toContain("I could not check");
  });

  test("a public reply is the same whatever other channels hold, and its button serves the presser", async () => {
    const { ids, visit } = await team();
    const [member, guest] = [visit({ isPublic: true }), visit({ isPublic: true, readable: [] })];
    const reply = await member.say({ intent: "search", question: "lobby" });
    const ofNothing = await guest.say({ intent: "search", question: "absent" });
    expect(textOf(reply)).toBe(textOf(ofNothing).replace("absent", "lobby"));
    await member.say({ intent: "search", question: "lobby" });
    expect(shownIn(await member.press(reply.buttons[0]))).toEqual(["lobby"]);
    expect(shownIn(await guest.press(reply.buttons[0]))).toEqual([]);
    await expect(visit({ place: PLACES.lobby }).press(reply.buttons[0])).rejects.toThrow(/again/);

    expect(await member.say({ intent: "show", id: ids[1] })).toEqual(
      await member.say({ intent: "show", id: "absent" }),
    );
    for (const intent of ["pending", "revisit", "offer"]) {
      const view = await member.say({ intent, question: "kafka", options: {} });
      expect(shownIn(view)).toEqual(["here"]);
    }
  });

  test("another channel's council can be read from here, but not acted on", async () => {
    const { ids, visit } = await team();
    const { say, press } = visit();
    expect((await say({ intent: "revisit", question: "kafka here" })).buttons).toHaveLength(1);
    expect((await say({ intent: "revisit", question: "kafka lobby" })).buttons).toEqual([]);
    for (const verb of ["review", "decide", "view", "export", "record"])
      await expect(press({ action: `${verb}:${ids[1]}:0` })).rejects.toThrow(/no such council/);
  });

  test("matches that cannot be read crowd out none that can", async () => {
    const { store, visit } = await team();
    const decision = { by: ASKER, kind: "other", choice: "Kafka", reason: "", revisitOn: null };
    const stop = { type: "stopped", by: ASKER };
    for (let n = 0; n < 200; n++) {
      const charter = { ...plain.charter, id: `b${n}`, question: "Kafka?", place: PLACES.board };
      await store.councils.create(charter, charter.id);
      await store.councils.update(charter.id, () => ({
        events: [stop, { type: "decided", decision }],
      }));
    }
    const { context } = visit();
    for (const text of ["search kafka", "decisions"])
      expect(shownIn(await commandView(context, text))).toEqual(["here", "lobby"]);
  });

  test("a decision comes before the offer only if it is about the question", async () => {
    const { say } = (await team()).visit({ settings: "searchOpenChannels: false" });
    const ask = (question) => say({ intent: "offer", question, options: {} });
    const view = await ask("Why aren't we using Kafka?");
    expect(textOf(view)).toMatch(/decided already.*A table.*Put this to a council/);
    expect(view.buttons).toMatchObject([{ label: "Start" }]);
    for (const question of ["Should the canteen get a bigger table?", "Hire a designer?"])
      expect(shownIn(await ask(question))).toEqual([]);
  });

  test("Home charts only the councils that its reader may read", async () => {
    const { visit } = await team();
    const charted = async (who) =>
      textOf(await homeView(visit({ place: PLACES.direct, direct: true, ...who }).context)).match(
        /claude-1: \d+ of (\d+)/,
      )?.[1];
    expect(await charted({})).toBe("6");
    expect(await charted({ readable: ["C2"] })).toBe("4");
    expect(await charted({ settings: "searchOpenChannels: false" })).toBe("2");
    expect(await charted({ place: at("D2"), readable: [] })).toBeUndefined();
  });

  test("what waits for a person is what they asked, own or must revisit", async () => {
    const { add, visit } = await team();
    const bob = { id: "UBOB", name: "Bob" };
    const decide = (question, more) => add(PLACES.lobby, question, { choice: "Yes", ...more });
    await add(PLACES.lobby, "Asked about tea?", null, { asker: bob });
    await decide("Owns coffee?", { owner: bob, dueOn: "2999-01-22" });
    await decide("Revisit cocoa?", { by: bob, revisitOn: "2020-01-01" });
    await decide("Settled milk?", { by: bob });
    const home = await homeView(visit({ author: bob, place: at("D2"), direct: true }).context);
    const [waiting] = textOf(home).split("Recent decisions");
    expect(waiting.match(/tea\b|coffee|cocoa|milk|designer/g)).toEqual(["cocoa", "coffee", "tea"]);
  });
});
