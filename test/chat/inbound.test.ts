import { SnowflakeUtil } from "discord.js";
import { expect, test } from "vitest";
import { InboundHandler } from "../../src/chat/inbound.ts";
import { createLog } from "../../src/lib/log.ts";
import { connect, memoryCursors, startFake } from "../adapters/discord/bot.ts";
import { setUp } from "../adapters/slack/harness.ts";
import { load } from "../config/load.ts";
import { open, scratchFolder } from "../support/stores.ts";

async function handlerOn(chat) {
  const store = await open({ databaseUrl: null, dataDir: scratchFolder() });
  return new InboundHandler({ config: load({}), store, log: createLog("silent") }, chat);
}

async function serve(discord, cursors?) {
  const gateway = await connect(discord, undefined, false, cursors);
  await gateway.listen(await handlerOn(gateway.chat));
}

async function askFourTimes(options?) {
  const discord = await startFake(options);
  await serve(discord);
  for (const user of ["Ada", "Bo", "Cy"]) {
    discord.say({ text: "@council help", user });
    await expect.poll(() => discord.privates(user)).toHaveLength(1);
  }
  return { discord, ...discord.say({ text: "@council help", user: "Di" }) };
}

test("a fourth hint within a minute on Discord becomes a reaction", async () => {
  const { discord, id } = await askFourTimes();
  await expect.poll(() => discord.reactionsTo(id)).toHaveLength(1);
  expect(discord.privates("Di")).toEqual([]);
});

test("where reactions are forbidden, it becomes a direct message", async () => {
  const { discord } = await askFourTimes({ deny: ["react"] });
  await expect.poll(() => discord.directPosts("Di")).toHaveLength(1);
});

test("a request from hours ago, when the bot was away, is told to ask again", async () => {
  const discord = await startFake();
  const cursors = memoryCursors();
  await (await connect(discord, undefined, false, cursors)).close();
  const id = String(SnowflakeUtil.generate({ timestamp: Date.now() - 5 * 3_600_000 }));
  discord.say({ text: "@council convene a council: Redis or Postgres?", raw: { id } });
  await serve(discord, cursors);
  await expect.poll(() => discord.privates()[0]?.text).toMatch(/I was offline/);
});

test("a rate limit on the names in a Slack thread is not waited out in silence", async () => {
  const { slack, chat, hear } = await setUp();
  const { thread } = slack.seed({ text: "Redis is down again", user: "Grace" });
  const message = await hear({ text: "@council convene a council on this", thread });
  slack.disturb("users.info", { retryAfter: 60 });
  await (await handlerOn(chat)).onMessage(message);
  expect(slack.privates().map(({ text }) => text)).toEqual([
    expect.stringMatching(/rate limit[^]*kept your message/),
  ]);
});
