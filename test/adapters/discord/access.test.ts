import { expect, it } from "vitest";
import { startBot, viewOf } from "./bot.ts";

const ROLE = "900000000000000077";

it("knows roles from the latest event, and asks about someone who has sent none", async () => {
  const { discord, chat, hear } = await startBot();
  const { place, author } = await hear({ text: "Hi" });
  expect(await chat.isInGroup(place, author, [ROLE])).toBe(false);
  discord.joinGroup("Ada", ROLE);
  discord.joinGroup("Bo", ROLE);
  await hear({ text: "Again" });
  expect(await chat.isInGroup(place, author, ["S0SLACK", ROLE])).toBe(true);
  expect(await chat.isInGroup(place, { id: discord.idOf("Bo"), name: "Bo" }, [ROLE])).toBe(true);
  expect(await chat.isInGroup(place, { id: "5", name: "Gone" }, [ROLE])).toBe(false);
  const direct = await hear({ text: "Hi", channel: "dm" });
  expect(await chat.isInGroup(direct.place, author, [ROLE])).toBe(false);
});

it("names another bot by its user id", async () => {
  const { discord, hear } = await startBot();
  const id = discord.idOf("Pager");
  const alert = await hear({ text: "@council hi", user: "Pager", bot: true });
  expect(alert).toMatchObject({ sender: "bot", author: { id } });
});

it("treats a private thread as a channel of its own", async () => {
  const acts = [];
  const note = async (act) => (acts.push(act), { kind: "done" });
  const { discord, chat, hear } = await startBot({}, { onPress: note, onCommand: note });
  const outside = await hear({ text: "In the parent" });
  const { place, id } = await hear({ text: "Secret", privateThread: true });
  expect(place.channel).toBe(`${discord.channelId("general")}/${place.thread}`);
  expect(await chat.openThread(place, id, "Title")).toEqual(place);
  const postId = await chat.post(place, viewOf("One"), "marker");
  expect(await chat.find(place, "marker")).toBe(postId);
  await chat.edit(place, postId, viewOf("Two"));
  expect(await chat.readThread(place, 10)).toMatchObject([
    { text: "Secret" },
    { parts: [{ text: "Two" }] },
  ]);
  expect(await chat.readRecent(place, postId, 5)).toMatchObject([{ id }]);
  expect(await chat.readMessage(place, outside.id)).toBeNull();
  expect(await chat.readMessage(outside.place, id)).toBeNull();
  expect(chat.link(place, id)).toContain(`/${place.workspace}/${place.thread}/${id}`);
  await discord.pressForged(discord.posts(place.thread)[0], "forged");
  await discord.command("", { thread: place.thread });
  await discord.shortcut(id);
  expect(acts.map((act) => act.place)).toEqual([place, place, place]);
});

it("removes its reply, its file and its thread's name, even once archived", async () => {
  const { discord, chat, hear } = await startBot();
  const { place: channel, id, author } = await hear({ text: "Hi" });
  const place = await chat.openThread(channel, id, "zebra");
  const refs = [
    await chat.replyPrivately(channel, author, viewOf("zebra"), id),
    await chat.upload(place, { name: "r.md", content: "zebra" }),
  ];
  expect(discord.everything().match(/zebra/g)).toHaveLength(3);
  discord.archive(place.thread);
  await chat.retitle(place, "Forgotten");
  discord.archive(place.thread);
  for (const ref of [...refs, ...refs]) await chat.remove(ref);
  expect(discord.everything()).toBe("Forgotten");
});

it("leaves the name of someone else's thread", async () => {
  const { discord, chat, hear } = await startBot();
  const { place } = await hear({ text: "Reply", thread: discord.say({ text: "Hi" }).id });
  await chat.retitle(place, "Forgotten");
  expect(discord.nameOf(place.thread)).toBe("Hi");
});

it("hears mentions without the privileged intent, and says what it cannot read", async () => {
  const { discord, chat, heard, hear, openThread } = await startBot({ mentionOnly: true });
  const { id } = discord.say({ text: "Redis or Postgres?" });
  const { place } = await hear({ text: "@council convene a council on this", thread: id });
  expect(heard.map(({ text }) => text)).toEqual(["@council convene a council on this"]);
  await expect(chat.readThread(place, 10)).rejects.toThrow(/cannot read this thread/);
  const own = await openThread({ text: "@council Tabs?" });
  expect(await chat.readThread(own, 10)).toMatchObject([{ text: "@council Tabs?" }]);
});

it("lets a member read only open channels and their public threads", async () => {
  const { discord, chat, hear, openThread } = await startBot();
  const { place, author } = await hear({ text: "Hi" });
  discord.overwrite("private-hr", { user: "Ada", allow: ["view"] });
  const closed = [
    (await hear({ text: "Hi", channel: "private-hr" })).place,
    (await hear({ text: "Hi", channel: "dm" })).place,
    (await hear({ text: "Hi", privateThread: true })).place,
    { ...place, thread: discord.say({ text: "Hi", privateThread: true }).thread },
    { ...place, channel: discord.channelId("uninvited") },
    { ...place, workspace: "900000000000000099" },
  ];
  for (const open of [place, await openThread()])
    expect(await chat.canRead(open, author)).toBe(true);
  for (const other of closed) expect(await chat.canRead(other, author)).toBe(false);
  expect(await chat.canRead(place, { id: "5", name: "Gone" })).toBe(false);
});

it("follows a channel's overwrites as they are now", async () => {
  const { discord, chat, hear } = await startBot();
  const { place } = await hear({ text: "Hi" });
  const canRead = (name) => chat.canRead(place, { id: discord.idOf(name), name });
  const readers = () => Promise.all(["Ada", "Bo", "Cy", "Di", "Gus"].map(canRead));
  expect(await readers()).toEqual([true, true, true, true, true]);
  for (const name of ["Bo", "Cy"]) discord.joinGroup(name, ROLE);
  discord.overwrite("general", { role: ROLE, deny: ["view"] });
  discord.overwrite("general", { user: "Cy", allow: ["view"] });
  discord.overwrite("general", { user: "Di", deny: ["history"] });
  discord.makeGuest("Gus");
  expect(await readers()).toEqual([true, false, true, false, false]);
  discord.makePrivate("general");
  expect(await readers()).not.toContain(true);
});
