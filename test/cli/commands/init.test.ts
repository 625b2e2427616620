import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { slackManifest } from "../../../adapters/slack/manifest.ts";
import { objection, tidy } from "../../../src/cli/commands/init/answers.ts";
import { withSourceSettings } from "../../../src/cli/commands/init/source-settings.ts";
import { loadConfig } from "../../../src/config/config.ts";
import { terminal } from "../terminal.ts";

const ID = "123456789012345678";
const DISCORD = `${Buffer.from(ID).toString("base64url")}.hush00.${"h".repeat(30)}`;
const ANTHROPIC = "sk-ant-hush-hush";

const answers = ({ anthropic = "", slack = [""], discord = "" } = {}) =>
  `${["", anthropic, "", "", "", "", "", "", ...slack, discord].join("\n")}\n`;
const saved = (cwd) => readFileSync(join(cwd, ".env"), "utf8");
const manifestIn = (text) =>
  JSON.parse(new URL(/\S+new_app\S+/.exec(text)[0]).searchParams.get("manifest_json"));

test("writes a private .env that the bot can read, gives both links and shows no secret", async () => {
  const { cwd, typing } = terminal();
  const input = answers({
    anthropic: ANTHROPIC,
    slack: ["xoxb-hush", "xapp-hush"],
    discord: DISCORD,
  });
  const { code, stdout, stderr } = await typing(input, "init");
  expect([code, stdout]).toEqual([0, ""]);
  expect(loadConfig({}, cwd)).toMatchObject({
    providers: [{ name: "anthropic", apiKey: ANTHROPIC }],
    slack: { botToken: "xoxb-hush", appToken: "xapp-hush" },
    discord: { token: DISCORD },
  });
  expect(statSync(join(cwd, ".env")).mode & 0o777).toBe(0o600);
  expect(manifestIn(stderr)).toEqual(slackManifest({ mentionOnly: false }));
  expect(stderr).toContain(`client_id=${ID}&`);
  expect(stderr).toMatch(/council doctor\n$/);
  expect(stderr).not.toContain("hush");
});

test("keeps every line, comment and line end of an existing file", async () => {
  const { cwd, typing, save } = terminal();
  const before = `\uFEFFexport ANTHROPIC_API_KEY = "old" # Zoë's\r\n# PORT=1\r\nPEM="a\r\nDISCORD_TOKEN=b"\r\nSLACK_BOT_TOKEN=xoxb-old\r\nSLACK_APP_TOKEN=\r\nOTHER=1`;
  save(".env", before);
  await typing(answers({ anthropic: ANTHROPIC, slack: ["", "xapp-$&"], discord: DISCORD }), "init");
  const changed = before.replace(' "old"', ANTHROPIC).replace("APP_TOKEN=", "APP_TOKEN=xapp-$$&");
  expect(saved(cwd)).toBe(`${changed}\r\nDISCORD_TOKEN=${DISCORD}\r\n`);
  expect(statSync(join(cwd, ".env")).mode & 0o777).toBe(0o600);
});

test("follows access.mentionOnly", async () => {
  const { typing, save } = terminal();
  save("council.yaml", "access: { mentionOnly: true }");
  const { stderr } = await typing(answers(), "init");
  expect(manifestIn(stderr)).toEqual(slackManifest({ mentionOnly: true }));
  expect(stderr).not.toContain("Message Content");
});

test("does not save half of Slack's tokens", async () => {
  const { cwd, typing } = terminal();
  const input = answers({ anthropic: ANTHROPIC, slack: ["xoxb-hush", "", ""] });
  expect((await typing(input, "init")).stderr).toContain("Slack is not set up");
  expect(saved(cwd)).toBe(`ANTHROPIC_API_KEY=${ANTHROPIC}\n`);
});

test.each([
  ["a misplaced token", answers({ slack: ["xapp-hush"] }), 2, "belongs in SLACK_APP_TOKEN"],
  ["the end of input", `\n${ANTHROPIC}\n`, 1, "nothing was written"],
  [
    "a key in place of hosts",
    `${answers({ anthropic: ANTHROPIC })}\ny\nsk-hush\n`,
    2,
    "Write a host",
  ],
])("%s leaves the file alone", async (_, input, code, words) => {
  const { cwd, typing, save } = terminal();
  save(".env", "PORT=1\n");
  const result = await typing(input, "init");
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(words) });
  expect(result.stderr).not.toContain("hush");
  expect([readdirSync(cwd), saved(cwd)]).toEqual([[".env"], "PORT=1\n"]);
});

test("Ctrl-C writes nothing", async () => {
  const { cwd } = terminal();
  const main = join(import.meta.dirname, "../../../src/cli/main.ts");
  const child = spawn(process.execPath, [main, "init"], { cwd, env: {} });
  let shown = "";
  child.stderr.on("data", (chunk) => (shown += chunk));
  child.stdin.write(`\n${ANTHROPIC}\n`);
  await expect.poll(() => shown, { timeout: 20_000 }).toContain("OPENAI_API_KEY");
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([1, null]);
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  ["OPENAI_API_KEY", ANTHROPIC, /belongs in ANTHROPIC_API_KEY/],
  ["OLLAMA_HOST", DISCORD, /belongs in DISCORD_TOKEN/],
  ["OLLAMA_HOST", "sk-hush", /not an address/],
  ["SLACK_BOT_TOKEN", "xoxp-hush", /starts with xoxb-/],
  ["DISCORD_TOKEN", ID, /three parts/],
  ["XAI_API_KEY", "skip", /too short/],
  ["XAI_API_KEY", "two keys pasted at once", /space/],
])("%s refuses %s", (variable, value, words) => {
  expect(objection(variable, value)).toMatch(words);
});

test.each([" xoxb-1\t", '"xoxb-1"', "“xoxb-1”", "export SLACK_BOT_TOKEN='xoxb-1'"])(
  "%j is taken as the token in it",
  (pasted) => expect(tidy(pasted)).toBe("xoxb-1"),
);

test("offers documents, images and links last", async () => {
  const { cwd, typing } = terminal();
  await typing(`${answers()}No\nyes\n*, https://Wiki.example.com/\n`, "init");
  expect(loadConfig({}, cwd)).toMatchObject({
    documents: false,
    images: true,
    links: { hosts: ["*", "wiki.example.com"] },
  });
});

test.each([
  "# one\n# two\n",
  "\uFEFF# one\r\nimages: false # two\r\n",
  "links: # one\n  # two\ntier: light\n",
  "links:\n  hosts:\n    # one\n    - old.test # two\n",
  `# one\nchannels:\n  ${ID}: { tier: light } # two\n`,
])("%j keeps its comments and other settings", (before) => {
  const changes = { images: true, links: { hosts: ["*"] } };
  const after = withSourceSettings(before, changes);
  expect(after).toMatch(/# one.*# two/s);
  expect(after.includes("\r\n")).toBe(before.includes("\r\n"));
  const [was, is] = [before, after].map((text) => parse(text, { stringKeys: true }));
  expect(is).toEqual({ ...was, ...changes });
});

const searching = (...lines) => `${answers({ anthropic: ANTHROPIC })}\n\n\n${lines.join("\n")}\n`;

test.each([
  [[""], null],
  [["yes"], { type: "anthropic", apiKey: ANTHROPIC }],
  [["Tavily", "tvly-hush-hush"], { type: "tavily", apiKey: "tvly-hush-hush" }],
  [["tavily", ""], null],
  [["searxng", "http://127.0.0.1:8888/"], { type: "searxng", baseUrl: "http://127.0.0.1:8888" }],
])("offers web search, and takes %j", async (lines, web) => {
  const { cwd, typing } = terminal();
  const { code, stderr } = await typing(searching(...lines), "init");
  expect([code, stderr]).toEqual([0, expect.stringContaining("leave the company")]);
  expect(stderr).not.toContain("hush");
  expect(loadConfig({}, cwd).research).toMatchObject({ web });
});

test("turns web search off, and keeps the tools", async () => {
  const { cwd, typing, save } = terminal();
  save("council.yaml", "research:\n  web: { type: searxng }\n  tools: { wiki: { command: w } }\n");
  await typing(searching("no"), "init");
  expect(loadConfig({}, cwd).research).toMatchObject({ web: null, tools: { wiki: {} } });
});
