import { SnowflakeUtil } from "discord.js";
import { expect, test } from "vitest";
import { CursorKeeper } from "../../../adapters/discord/cursor-keeper.ts";
import { connect, memoryCursors, startFake } from "./bot.ts";

const sentAgo = (minutes) => ({
  id: String(SnowflakeUtil.generate({ timestamp: Date.now() - minutes * 60_000 })),
});

async function start(discord, cursors, mentionOnly = false) {
  const gateway = await connect(discord, undefined, mentionOnly, cursors);
  const heard = [];
  await gateway.listen({ onMessage: async (message) => void heard.push(message) });
  return { gateway, heard, texts: () => heard.map(({ text }) => text) };
}

/** A server that the bot has seen before, while it was empty. */
async function afterFirstRun(options?) {
  const discord = await startFake(options);
  const cursors = memoryCursors();
  await (await start(discord, cursors, options?.mentionOnly)).gateway.close();
  return { discord, cursors };
}

test("what was said before the first start is never read, also after a restart", async () => {
  const discord = await startFake();
  const cursors = memoryCursors();
  discord.say({ text: "@council before" });
  await (await start(discord, cursors)).gateway.close();
  expect(discord.historyReads).toEqual([]);
  discord.say({ text: "@council meanwhile" });
  const { texts } = await start(discord, cursors);
  await expect.poll(texts).toEqual(["@council meanwhile"]);
});

test("a restart reads the last 23 hours, and asks nothing about quiet channels", async () => {
  const { discord, cursors } = await afterFirstRun();
  for (let n = 0; n < 300; n++)
    discord.say({ text: "Hi", channel: `quiet${n}`, raw: sentAgo(24 * 60) });
  discord.say({ text: "@council too old", raw: sentAgo(23 * 60 + 1) });
  discord.say({ text: "@council unseen", channel: "uninvited" });
  const { thread } = discord.say({ text: "@council recent", raw: sentAgo(29) });
  const replies = Array.from({ length: 120 }, (_, n) => `Reply ${n}`);
  for (const text of replies) discord.say({ text, thread });
  discord.say({ text: "@council a post", channel: "forum" });

  const { heard, texts } = await start(discord, cursors);
  await expect.poll(() => heard.length).toBe(122);
  expect(texts().filter((text) => text.startsWith("Reply"))).toEqual(replies);
  expect(heard.find(({ text }) => text === "@council recent")).toMatchObject({
    addressed: true,
    direct: false,
    place: { workspace: discord.workspaceId, channel: discord.channelId("general"), thread: null },
  });
  // The channel, the thread's two pages, the forum post and the channel that it may not see.
  expect(discord.historyReads).toHaveLength(5);
});

test("mention-only mode catches up on mentions alone", async () => {
  const { discord, cursors } = await afterFirstRun({ mentionOnly: true });
  discord.say({ text: "convene a council" });
  discord.say({ text: "@council help" });
  await expect.poll((await start(discord, cursors, true)).texts).toEqual(["@council help"]);
});

test("a session that cannot be resumed loses nothing", { timeout: 30_000 }, async () => {
  const discord = await startFake();
  const { texts } = await start(discord, memoryCursors());
  discord.endSession();
  discord.say({ text: "@council meanwhile" });
  // Discord allows one login in five seconds.
  await expect.poll(texts, { timeout: 25_000 }).toEqual(["@council meanwhile"]);
});

test("the cursor stays behind a catch-up and a message that are not finished", async () => {
  const keeper = new CursorKeeper(memoryCursors());
  const saved = () => keeper.save().then(() => keeper.readOrBegin("1", 10_000));
  const [reading, slow] = [Promise.withResolvers(), Promise.withResolvers()];
  await saved();
  const caughtUp = keeper.holdForCatchUp("1", 50_000, () => reading.promise);
  const heard = keeper.holdForMessage("1", 60_000, slow.promise);
  await keeper.holdForMessage("1", 90_000, Promise.resolve());
  expect(await saved()).toBe(10_000);
  reading.resolve();
  await caughtUp;
  expect(await saved()).toBe(55_000);
  slow.resolve();
  await heard;
  expect(await saved()).toBe(85_000);
});
