import { expect, test } from "vitest";
import { UsageError } from "../../../src/lib/errors.ts";
import { connect, startBot, startFake, viewOf } from "./bot.ts";

test("a bad token is a usage error that names the variable", async () => {
  const error = await connect(await startFake(), "wrong").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain("DISCORD_TOKEN");
});

test("a missing intent is a usage error that names the switch", async () => {
  const error = await connect(await startFake({ messageContent: false })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain("turn on Message Content Intent");
});

test("messages sent between login and listen arrive in order", async () => {
  const discord = await startFake();
  const connecting = connect(discord);
  await discord.connected();
  discord.say({ text: "one" });
  const gateway = await connecting;
  discord.say({ text: "two" });
  const heard = [];
  await gateway.listen({ onMessage: async ({ text }) => void heard.push(text) });
  await expect.poll(() => heard).toEqual(["one", "two"]);
});

test("only the bot's user, its own role and a direct message address it", async () => {
  const { hear } = await startBot();
  expect(await hear({ text: "@council hi" })).toMatchObject({
    addressed: true,
    text: "@council hi",
    mentions: [],
  });
  expect(await hear({ text: "@&council hi" })).toMatchObject({
    addressed: true,
    text: "@council hi",
  });
  expect(await hear({ text: "@&team hi" })).toMatchObject({ addressed: false, text: "@team hi" });
  expect(await hear({ text: "@everyone hi", raw: { mention_everyone: true } })).toMatchObject({
    addressed: false,
  });
  expect(await hear({ text: "hi", channel: "dm" })).toMatchObject({
    addressed: true,
    direct: true,
    place: { workspace: "" },
  });
});

test("markup is undone, and a reply names its message", async () => {
  const { hear } = await startBot();
  const first = await hear({ text: "hello" });
  const text = `ask @Grace in <#${first.place.channel}> <a:wave:123> by <t:0:R>`;
  expect(await hear({ text, replyTo: first.id })).toMatchObject({
    text: "ask @Grace in #general :wave: by 1970-01-01T00:00:00Z",
    mentions: [{ name: "Grace" }],
    author: { name: "Ada" },
    replyTo: first.id,
  });
});

test("the handler hears redeliveries, but neither our own posts nor Discord's notes", async () => {
  const { discord, chat, heard, hear, openThread } = await startBot();
  const place = await openThread({ text: "first" });
  await chat.post(place, viewOf("ours"), "m");
  discord.say({ text: "pinned", raw: { type: 6 } });
  discord.redeliver(place.thread);
  await hear({ text: "last" });
  expect(heard.map(({ text }) => text)).toEqual(["first", "first", "last"]);
});

test("a message sent while the socket is down arrives after the resume", async () => {
  const { discord, gateway, hear } = await startBot();
  discord.dropSocket();
  expect(await hear({ text: "still there?" })).toMatchObject({ text: "still there?" });
  await expect.poll(() => gateway.isConnected()).toBe(true);
  await gateway.close();
  expect(gateway.isConnected()).toBe(false);
});

test("after a restart, an archived thread can be edited, searched and heard", async () => {
  const { discord, gateway, chat, openThread } = await startBot();
  const place = await openThread();
  const id = await chat.post(place, viewOf("card"), "card-1");
  for (let n = 0; n < 150; n++) discord.say({ text: `reply ${n}`, thread: place.thread });
  await gateway.close();
  discord.archive(place.thread);

  const restarted = await connect(discord);
  const heard = [];
  await restarted.listen({ onMessage: async (message) => void heard.push(message) });
  discord.say({ text: "back again", thread: place.thread });
  await expect.poll(() => heard).toMatchObject([{ place }]);

  discord.archive(place.thread);
  expect(await restarted.chat.find(place, "card-1")).toBe(id);
  expect(await restarted.chat.find(place, "card-2")).toBeNull();
  await restarted.chat.edit(place, id, viewOf("decided"));
  expect(discord.posts(place.thread)).toMatchObject([{ text: "decided", edits: 1 }]);
});
