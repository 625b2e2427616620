import { expect, test } from "vitest";
import { startBot, viewOf } from "./bot.ts";

const texts = (messages) => messages.map(({ text }) => text);

test("a thread opens once, and a forum post or a direct message is used as it is", async () => {
  const { discord, chat, hear } = await startBot();
  for (const channel of ["general", "forum", "dm"]) {
    const message = await hear({ text: "q", channel });
    const place = await chat.openThread(message.place, message.id, "😀".repeat(90));
    expect(await chat.openThread(message.place, message.id, "again")).toEqual(place);
    expect(place.thread).toBe(channel === "dm" ? null : message.id);
    await chat.post(place, viewOf(channel), channel);
    expect(texts(discord.posts(place.thread ?? place.channel))).toEqual([channel]);
  }
});

test("without permission to open a thread, the answer goes to the channel", async () => {
  const { discord, chat, openThread } = await startBot({ deny: ["createThreads"] });
  const place = await openThread();
  await chat.post(place, viewOf("here"), "m");
  expect(texts(discord.posts(place.channel))).toEqual(["here"]);
});

test("a post with an unknown outcome is not repeated, can be found, and its nonce holds", async () => {
  const { discord, chat, openThread } = await startBot();
  const place = await openThread();
  discord.failNextPost("drop-after-accept");
  await expect(chat.post(place, viewOf("card"), "m")).rejects.toMatchObject({
    name: "ChatError",
    retryAfterMs: 1000,
  });
  const found = await chat.find(place, "m");
  expect(await chat.post(place, viewOf("card"), "m")).toBe(found);
  expect(texts(discord.posts(place.thread))).toEqual(["card"]);
});

test("a failure says whether and when to try again", async () => {
  const { discord, chat, openThread } = await startBot();
  const place = await openThread();
  const post = () => chat.post(place, viewOf("card"), "m").catch((error) => error);
  discord.failNextPost("error");
  expect((await post()).retryAfterMs).toBe(1000);
  discord.archive(place.thread, { locked: true });
  expect(await post()).toMatchObject({
    retryAfterMs: null,
    message: expect.stringContaining("locked"),
  });
  discord.failNextPost("rate-limit", 30);
  expect((await post()).retryAfterMs).toBeGreaterThanOrEqual(30_000);
  expect(discord.posts(place.thread)).toEqual([]);
});

test("a burst past the channel's rate limit is delivered in order", async () => {
  const { discord, chat, openThread } = await startBot({ rateLimits: true });
  const place = await openThread();
  const words = ["a", "b", "c", "d", "e", "f"];
  await Promise.all(words.map((word) => chat.post(place, viewOf(word), word)));
  expect(texts(discord.posts(place.thread))).toEqual(words);
});

test.each(["general", "forum"])(
  "a long thread in %s is read in order from its first message",
  async (channel) => {
    const { discord, chat, openThread } = await startBot();
    const place = await openThread({ text: "start", channel });
    const replies = Array.from({ length: 230 }, (_, n) => `reply ${n}`);
    for (const text of replies) discord.say({ text, thread: place.thread });
    await chat.post(place, viewOf("ours"), "m");
    const thread = await chat.readThread(place, 500);
    expect(texts(thread)).toEqual(["start", ...replies, ""]);
    expect(thread.at(-1)).toMatchObject({ sender: "self", parts: [{ text: "ours" }] });
    expect(await chat.readThread(place, 50)).toHaveLength(51);
    expect(await chat.readRecent(place, place.thread, 5)).toEqual([]);
  },
);

test("the channel's messages stay readable once a thread is open", async () => {
  const { discord, chat, openThread } = await startBot();
  const said = ["a", "b", "c"].map((text) => discord.say({ text }));
  const place = await openThread();
  expect(texts(await chat.readRecent(place, place.thread, 2))).toEqual(["b", "c"]);
  expect(await chat.readMessage(place, said[0].id)).toMatchObject({ text: "a" });
  expect(await chat.readMessage(place, "100000000000000000")).toBeNull();
});

test("an attachment downloads after its address has expired", async () => {
  const { discord, chat, hear } = await startBot();
  const files = [{ name: "plan.md", mimeType: "text/markdown; charset=utf-8", content: "café" }];
  const { place, attachments } = await hear({ text: "see", channel: "forum", files });
  discord.archive(place.thread);
  expect(attachments).toMatchObject([{ name: "plan.md", mimeType: "text/markdown", sizeBytes: 5 }]);
  expect(Buffer.from(await chat.download(attachments[0])).toString()).toBe("café");
});

test("a private reply is a reply to the message", async () => {
  const { discord, chat, hear } = await startBot();
  const { place, author, id } = await hear({ text: "@council", user: "Grace" });
  await chat.replyPrivately(place, author, viewOf("Ask a question."), id);
  expect(texts(discord.privates("Grace"))).toEqual(["Ask a question."]);
});
