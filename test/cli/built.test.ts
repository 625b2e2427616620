import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../src/lib/package.ts";
import { startDiscord } from "../fakes/discord.ts";
import { SAID, startPanel } from "../fakes/panel.ts";
import { startSlack } from "../fakes/slack.ts";
import { connectAgent } from "../mcp/agent.ts";
import { runCouncil, startBot } from "../support/bot.ts";
import { pdfOf } from "../support/pdf.ts";
import { scratchFolder } from "../support/stores.ts";

const main = join(packageRoot, "bin/council.js");

beforeAll(() => void execFileSync(process.execPath, ["scripts/build.js"], { cwd: packageRoot }));

test("the built command serves both platforms, and lists its councils despite a broken council.yaml", async () => {
  const cwd = scratchFolder();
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

// Each of these starts a second process, from a file that the build must have put in its place.
test("the built command reads a PDF, and convenes an agent's council", async () => {
  const cwd = scratchFolder();
  const panel = await startPanel({ settings: { rounds: 1 } });
  onTestFinished(() => panel.close());
  const launch = { env: panel.env, cwd, main };

  writeFileSync(join(cwd, "load.pdf"), pdfOf(["The peak is 40 jobs a second"]));
  const japanese = join(packageRoot, "test/sources/misread/pdf-cjk-a.pdf");
  const files = ["--context", "load.pdf", "--context", japanese];
  const { code } = await runCouncil(["ask", "Redis or Postgres?", ...files], launch);
  expect(code).toBe(0);
  expect(panel.calls({ kind: "opening", context: "解約金は三十万円です" })).toHaveLength(3);
  expect(panel.calls({ kind: "opening", context: "40 jobs a second" })).toHaveLength(3);

  const { call } = await connectAgent(launch);
  expect((await call("convene", { question: "Redis or a table?" })).text).toContain(SAID.dissent);
});
