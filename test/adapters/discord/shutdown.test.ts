import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { startFake } from "./bot.ts";

const CLOSE_WHEN_DROPPED = `
  import { setTimeout as sleep } from "node:timers/promises";
  import { connectDiscord } from "./adapters/discord/gateway.ts";
  import { createLog } from "./src/lib/log.ts";
  const settings = { token: process.env.DISCORD_TOKEN, apiUrl: process.env.DISCORD_API_URL };
  const cursors = { read: async () => null, advance: async () => {} };
  const gateway = await connectDiscord({ ...settings, cursors }, createLog("silent"));
  console.log("connected");
  while (gateway.isConnected()) await sleep(10);
  await gateway.close();
`;

test("closing while the client is reconnecting lets the process end", async () => {
  const discord = await startFake();
  const bot = spawn(process.execPath, ["--input-type=module", "-e", CLOSE_WHEN_DROPPED], {
    env: discord.env,
  });
  onTestFinished(() => void bot.kill());
  await once(bot.stdout, "data");
  discord.dropSocket();
  await expect.poll(() => bot.exitCode).toBe(0);
});
