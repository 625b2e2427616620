import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../src/lib/package-root.ts";
import { startDiscord } from "../fakes/discord.ts";
import { SAID, startPanel } from "../fakes/panel.ts";
import { startSlack } from "../fakes/slack.ts";
import { runCouncil, startBot } from "../support/bot.ts";

const main = join(packageRoot, "bin/council.js");

beforeAll(() => void execFileSync(process.execPath, ["scripts/build.js"], { cwd: packageRoot }));

test("the built command serves both platforms, and lists its councils despite a broken council.yaml", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "council-built-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const [panel, ...chats] = await Promise.all([startPanel(), startSlack(), startDiscord()]);
  for (const fake of [panel, ...chats]) onTestFinished(() => fake.close());
  const env = { ...panel.env, ...chats[0].env, ...chats[1].env };
  const bot = await startBot({ env, cwd, main });
  onTestFinished(() => bot.kill());

  for (const chat of chats) {
    await chat.connected();
    const { thread } = chat.say({ text: "Convene a council: Redis or Postgres?" });
    await expect.poll(() => chat.posts(thread).at(-1)?.buttons).toContain("Full record");
    expect(chat.posts(thread).at(-1).text).toContain(SAID.dissent);
  }
  expect(await bot.stop()).toBe(0);

  writeFileSync(join(cwd, "council.yaml"), "budget: [");
  const { stdout } = await runCouncil(["list"], { cwd, main });
  expect(stdout.match(/finished +Redis or Postgres\?/g)).toHaveLength(2);
});
