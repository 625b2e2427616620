import { describe, expect, test, vi } from "vitest";
import { onEachPlatform, useScene } from "./scene.ts";
import { formFrom, Thread, WAIT } from "./thread.ts";

const QUESTION = "Do we move the bakery?";
const seatsOf = ({ charter }) => charter.seats.map(({ id }) => id);

function settings(chat) {
  // On Discord the system channel comes first, and is not served.
  chat.channelId("general");
  const [served, frugal] = [chat.channelId("served"), chat.channelId("frugal")];
  return {
    panel: "strong",
    rounds: 1,
    panels: { strong: ["builder@heavy", "critic"] },
    channels: { [frugal]: { maxTier: "medium" } },
    access: {
      channels: [served, frugal, chat.channelId("dm")],
      convene: { people: [chat.idOf("Ada")] },
    },
  };
}

onEachPlatform(
  (scene, platform) => {
    welcoming(scene);
    asking(scene, platform);
    if (platform === "slack") home(scene);
  },
  { serverless: true, settings },
);

function welcoming(scene) {
  test("the bot says hello once, and only where it is served", async () => {
    const { chat } = scene;
    const hellos = (name) => chat.roots(chat.channelId(name)).map(({ text }) => text);
    await chat.invite("general");
    await chat.invite("served");
    await vi.waitFor(() => expect(hellos("served")).toHaveLength(1), WAIT);
    await scene.restart();
    await chat.invite("served");
    await chat.invite("frugal", "Grace");
    await chat.command("help", { channel: "served" });
    expect(["general", "served", "frugal"].map(hellos)).toEqual([
      [],
      [expect.stringContaining("/council help")],
      [],
    ]);
  });

  test("someone who may not convene gets help and lists from /council, but no form", async () => {
    const answerTo = async (text) =>
      (await scene.chat.command(text, { channel: "served", user: "Bo" })).shown.text;
    expect(await answerTo("Help!")).toMatch(/convene a council/i);
    expect(await answerTo("usage")).toMatch(/\$/);
    for (const text of ["open", "decisions", "search ovens"])
      expect(await answerTo(text)).not.toContain("may convene");
    expect(await answerTo("help desk: build or buy?")).toContain("may convene");
  });
}

function asking(scene, platform) {
  test("“Ask the team first” outlasts the second form", async () => {
    const form = await scene.summon("Do we bake rye?", { channel: "served" });
    const second = await formFrom(scene.chat, await form.submit({ sealed: "yes", more: "yes" }));
    void second.submit({ verdict: "map" });
    const { workspaceId: workspace, channelId } = scene.chat;
    await vi.waitFor(async () => {
      const thread = form.roots().at(-1).id;
      expect(scene.chat.posts(thread)).not.toEqual([]);
      const place = { platform, workspace, channel: channelId("served"), thread };
      const [id] = await scene.store.queries.inThread(place);
      const { charter } = await scene.store.councils.load(id);
      expect(charter.options).toMatchObject({ sealed: true, verdict: "map" });
    }, WAIT);
  });

  test("a council takes the defaults, and its thread is never left unanswered", async () => {
    const { thread } = await scene.convene(QUESTION, { channel: "served" });
    const record = await thread.record();
    expect([seatsOf(record), record.charter.rounds]).toEqual([["builder", "critic"], 1]);
    const { shown } = await scene.chat.command("open", { channel: "served" });
    expect(shown.text).toContain(record.charter.id);

    const before = scene.chat.privates("Cy").length;
    for (const text of ["help", "go deeper on cost", "help", "help", "go deeper on rent"])
      thread.say(`@council ${text}`, { user: "Cy" });
    await vi.waitFor(() => expect(scene.chat.privates("Cy")).toHaveLength(before + 5), WAIT);
  });

  test("a default panel that a channel cannot seat gives way, and says so", async () => {
    const { thread } = await scene.convene(QUESTION, { channel: "frugal" });
    const record = await thread.record();
    expect(seatsOf(record)).toEqual(["pragmatist", "visionary", "skeptic"]);
    expect(record.charter.remarks.join()).toMatch(/default panel was not seated.*heavy tier/);
  });
}

function home(scene) {
  test("the Home tab convenes in the direct message, and then lists that council", async () => {
    const { chat } = scene;
    const form = await formFrom(chat, await chat.press(await chat.openHome(), "Convene a council"));
    void form.submit({ question: "Do we open on Sundays?" });
    const roots = () => chat.roots(chat.channelId("dm"));
    await vi.waitFor(() => expect(roots()).toHaveLength(1), WAIT);
    const thread = new Thread(scene, chat, { id: roots()[0].id, thread: roots()[0].id });
    await thread.card();
    expect((await chat.openHome()).text).toContain((await thread.record()).charter.id);
  });

  test("the Home tab shows only a refusal where the bot is not served", async () => {
    const { text, buttons } = await scene.chat.openHome("Bo");
    expect([text, buttons]).toEqual([expect.stringContaining("not switched on"), []]);
  });
}

describe("an app installed from the first manifest", () => {
  const scene = useScene("slack", {
    serverless: true,
    chat: { firstManifest: true },
    settings: () => ({ searchOpenChannels: true }),
  });

  test("convenes, and searches its own channel alone", async () => {
    const { thread } = await scene.convene(QUESTION, { channel: "bakers" });
    const { id } = (await thread.record()).charter;
    const search = async (channel) =>
      (await scene.chat.command("search bakery", { channel })).shown.text;
    expect(await search("bakers")).toContain(id);
    expect(await search("other")).not.toContain(id);
  });
});
