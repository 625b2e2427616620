import { describe, expect, test, vi } from "vitest";
import { OPEN_CHANNELS, onEachPlatform, useScene } from "./scene.ts";
import { formFrom, Thread, WAIT } from "../support/thread.ts";

const QUESTION = "Do we move the bakery?";

function settings(chat) {
  // On Discord the system channel comes first, and is not served.
  chat.channelId("general");
  const [served, frugal] = [chat.channelId("served"), chat.channelId("frugal")];
  return {
    access: {
      channels: [served, frugal, chat.channelId("dm")],
      convene: { people: [chat.idOf("Ada")] },
    },
  };
}

onEachPlatform(
  (scene, platform) => {
    welcoming(scene);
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
    const { text } = await chat.openHome();
    expect(text).toContain((await thread.record()).charter.id);
    expect(text).toMatch(/Whose answer was shown.*: \d+ of \d+/s);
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
    settings: OPEN_CHANNELS,
  });

  test("convenes, and searches its own channel alone", async () => {
    const { thread } = await scene.convene(QUESTION, { channel: "bakers" });
    const { id } = (await thread.record()).charter;
    const search = async (channel) =>
      (await scene.chat.command("search bakery", { channel })).shown.text;
    expect(await search("bakers")).toContain(id);
    const elsewhere = await search("other");
    expect(elsewhere).not.toContain(id);
    expect(elsewhere).toMatch(/in no other channel.*channels:read scope/s);
  });
});
