import { expect, onTestFinished } from "vitest";
import { connectDiscord } from "../../../adapters/discord/gateway.ts";
import { createLog } from "../../../src/lib/log.ts";
import { startDiscord } from "../../fakes/discord.ts";

export const viewOf = (text, buttons = []) => ({
  title: "Title",
  sections: [{ lines: [{ text }] }],
  buttons,
});

export async function startFake(options?) {
  const discord = await startDiscord(options);
  onTestFinished(async () => {
    await discord.close();
    expect(discord.violations).toEqual([]);
  });
  return discord;
}

export function memoryCursors() {
  const times = new Map();
  return {
    read: async (key) => times.get(key) ?? null,
    advance: async (key, at) => void times.set(key, Math.max(at, times.get(key) ?? 0)),
  };
}

export async function connect(
  discord,
  token = discord.env.DISCORD_TOKEN,
  mentionOnly?,
  cursors = memoryCursors(),
) {
  const gateway = await connectDiscord(
    { token, apiUrl: discord.env.DISCORD_API_URL, mentionOnly, cursors },
    createLog("silent"),
  );
  onTestFinished(() => gateway.close());
  return gateway;
}

/** The real adapter on the fake, with a handler that records what it gets and answers from `script`. */
export async function startBot(options?, script = {}) {
  const discord = await startFake(options);
  const gateway = await connect(discord, undefined, options?.mentionOnly);
  const heard = [];
  await gateway.listen({ onMessage: async (message) => void heard.push(message), ...script });
  async function hear(saying) {
    const { id } = discord.say(saying);
    await expect.poll(() => heard.some((message) => message.id === id)).toBe(true);
    return heard.find((message) => message.id === id);
  }
  async function openThread(saying = { text: "@council Redis or Postgres?" }) {
    const message = await hear(saying);
    return gateway.chat.openThread(message.place, message.id, message.text);
  }
  return { discord, gateway, chat: gateway.chat, heard, hear, openThread };
}
