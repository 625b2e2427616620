import { describe, expect, onTestFinished, test, vi } from "vitest";
import { slackManifest } from "../../../adapters/slack/manifest.ts";
import { checkNode } from "../../../src/cli/commands/doctor/servers.ts";
import { terminal } from "../terminal.ts";
import { startDiscord } from "../../fakes/discord.ts";
import { startSlack } from "../../fakes/slack.ts";
import { startToolServer, TOOL_PROGRAM } from "../../fakes/tool-server.ts";
import { json, KEY, startVendor } from "../../fakes/vendor.ts";
import { freePort, freshDatabaseUrl, hasServers, startRedis } from "../../support/servers.ts";

vi.setConfig({ testTimeout: 60_000 });

const price = { input: 1, output: 5 };
const listing = (...ids) => json(200, { data: ids.map((id) => ({ id })) });

async function started(starting) {
  const fake = await starting;
  onTestFinished(() => (fake.close ?? fake.remove)());
  return fake;
}

/** Runs the command on a set-up that is sound, except for what is given. */
async function doctor({ env = {}, settings = {}, respond = listing("qwen3"), type } = {}) {
  const { provider, requests } = await startVendor("openai-compatible", respond);
  const { council, save } = terminal({ THE_KEY: KEY, ...env });
  const lab = { type: type ?? provider.type, baseUrl: provider.baseUrl, apiKeyEnv: "THE_KEY" };
  const models = [{ provider: "lab", id: "qwen3", price }];
  save("council.yaml", JSON.stringify({ providers: { lab }, models, ...settings }));
  const { code, stdout, stderr } = await council("doctor");
  expect(stdout + stderr).not.toMatch(/sk-secret|hush|xoxb-fake|xapp-fake|fake-discord-token/);
  expect(requests.filter(({ body }) => body !== null)).toEqual([]);
  return { code, stdout, failures: stdout.split("\n").filter((line) => line.startsWith("FAIL")) };
}

const failing = (...patterns) => ({
  code: patterns.length > 0 ? 1 : 0,
  failures: patterns.map((pattern) => expect.stringMatching(pattern)),
});

test("a sound set-up passes", async () => {
  const [slack, discord] = [await started(startSlack()), await started(startDiscord())];
  slack.seed({ text: "Hello" });
  const access = { admins: { people: [slack.idOf("Ada"), discord.idOf("Ada")] } };
  const result = await doctor({ env: { ...slack.env, ...discord.env }, settings: { access } });
  expect(result).toMatchObject(failing());
  expect(result.stdout).toMatch(/Slack threads.*can read them/);
  expect(result.stdout).not.toMatch(/^note/m);
  expect(result.stdout).toMatch(/Slack scopes.*app token.*Discord intent.*lab\/qwen3.*Budget/s);
  expect([...slack.violations, ...discord.violations]).toEqual([]);
});

test("an old Node fails", () => {
  expect([checkNode("22.9.0").level, checkNode("24.0.0").level]).toEqual(["FAIL", "ok"]);
});

test("broken settings exit with 2", async () => {
  const result = await doctor({ settings: { budgit: {} } });
  expect(result).toMatchObject({ ...failing(/council\.yaml:1: .*Change it to budget/), code: 2 });
});

test("servers that are down are each named, and the other checks go on", async () => {
  const at = `127.0.0.1:${await freePort()}`;
  const env = {
    DATABASE_URL: `postgres://u:hush@${at}/c`,
    REDIS_URL: `redis://:hush@${at}`,
    DISCORD_TOKEN: "hush",
    DISCORD_API_URL: `http://${at}/api`,
  };
  const result = await doctor({ env });
  expect(result).toMatchObject(failing(/DATABASE_URL/, /nothing is listening/, /reach Discord/));
  expect(result.stdout).toMatch(/^ok +Budget/m);
});

describe.skipIf(!hasServers)("with PostgreSQL and Redis", () => {
  test.each([
    ["noeviction", []],
    ["allkeys-lru", [/allkeys-lru .*noeviction/]],
  ])("the policy %s", async (policy, failures) => {
    const redis = await started(startRedis(["--maxmemory-policy", policy]));
    const result = await doctor({
      env: { REDIS_URL: redis.url, DATABASE_URL: await freshDatabaseUrl() },
    });
    expect(result).toMatchObject(failing(...failures));
    expect(result.stdout).toMatch(/^ok +Database: PostgreSQL/m);
  });
});

test("refused tokens are each named", async () => {
  const [slack, discord] = [await started(startSlack()), await started(startDiscord())];
  const wrong = {
    SLACK_BOT_TOKEN: "xoxb-hush",
    SLACK_APP_TOKEN: "xapp-hush",
    DISCORD_TOKEN: "hush",
  };
  expect(await doctor({ env: { ...slack.env, ...discord.env, ...wrong } })).toMatchObject(
    failing(/refused SLACK_BOT_TOKEN/, /refused SLACK_APP_TOKEN/, /Discord token: .*DISCORD_TOKEN/),
  );
});

test("scopes and the intent are needed by the mode", async () => {
  const scopes = (mentionOnly) => new Set(slackManifest({ mentionOnly }).oauth_config.scopes.bot);
  const withoutScopes = [...scopes(false).difference(scopes(true))];
  const slack = await started(startSlack({ withoutScopes }));
  const discord = await started(startDiscord({ messageContent: false }));
  const env = { ...slack.env, ...discord.env };
  expect(await doctor({ env })).toMatchObject(
    failing(`lacks ${withoutScopes[0]}.*reinstall`, /Message Content is off/),
  );
  expect(await doctor({ env, settings: { access: { mentionOnly: true } } })).toMatchObject(
    failing(),
  );
});

test("an app from the first manifest passes, and is told what it could gain", async () => {
  const { env } = await started(startSlack({ firstManifest: true }));
  const result = await doctor({ env });
  expect(result).toMatchObject(failing());
  expect(result.stdout).toMatch(/channels:read would add.*groups:read would add.*Home tab/s);
});

test("Slack groups need their scope, and the workspace must be allowed", async () => {
  const { env } = await started(startSlack({ withoutScopes: ["usergroups:read"] }));
  const channels = { C1: { access: { decide: { groups: ["S1"] } } } };
  expect(
    await doctor({ env, settings: { channels, access: { workspaces: ["TX"] } } }),
  ).toMatchObject(failing(/lacks usergroups:read/, /access.workspaces: leaves out T/));
});

const named = (...ids) => ({ models: ids.map((id) => ({ provider: "lab", id, price })) });

test.each([
  ["a missing key", { env: { THE_KEY: "" } }, [/Set THE_KEY/]],
  ["a refused key", { respond: json(401, { error: KEY }) }, [/refused the key.*THE_KEY/]],
  ["a silent provider", { respond: () => {} }, [/could not be reached/]],
  ["a server with no list", { respond: json(404, {}) }, []],
  ["a retired model", { settings: named("qwen3", "qwen2") }, [/lab\/qwen2: .*retired.*is qwen3/]],
  ["a retired referee", { settings: { referee: named("old").models[0] } }, [/lab\/old: .*retired/]],
  [
    "a panel's retired model",
    { settings: { panels: { p: ["skeptic@lab/old", "plain"] } } },
    [/Panel p: .*old/],
  ],
  ["Ollama's implied tag", { type: "ollama", respond: listing("qwen3:latest") }, []],
  [
    "Anthropic's alias",
    { type: "anthropic", respond: listing("claude-x-20260101"), settings: named("claude-x") },
    [],
  ],
  [
    "a fine-tune",
    { type: "openai", respond: listing("gpt-5", "ft:gpt-5:us"), settings: named("ft:gpt-5:us") },
    [],
  ],
  ["no provider", { settings: { providers: {}, models: undefined } }, [/no model.*council init/]],
  [
    "a channel with no model",
    { settings: { channels: { C1: { providers: ["ollama"] } } } },
    [/C1: .*leave no model/],
  ],
  [
    "a small budget",
    { settings: { budget: { perCouncilUsd: 0.01 } } },
    [/Raise budget.perCouncilUsd to 0\.\d+/],
  ],
  [
    "a channel's small budget",
    { settings: { channels: { C1: { budget: { perDayUsd: 0 } } } } },
    [/C1: .*perDayUsd/],
  ],
  [
    "few calls for unpriced models",
    { settings: { models: undefined, budget: { unpriced: { perDay: { calls: 3 } } } } },
    [/perDay.calls to 28/],
  ],
])("%s", async (_, setUp, failures) => {
  expect(await doctor(setUp)).toMatchObject(failing(...failures));
});

test("each tool server is started, and each fault is named with its fix", async () => {
  const { url, seen } = await started(startToolServer({ token: "right-token" }));
  const rights = { allow: ["search"], channels: ["*"] };
  const crash = "console.error('bad token', process.env.TOKEN)";
  const tools = {
    good: { url, headersEnv: { Authorization: "RIGHT" }, ...rights },
    typo: { ...TOOL_PROGRAM, ...rights, allow: ["serach"] },
    bare: TOOL_PROGRAM,
    unset: { url, headersEnv: { Authorization: "UNSET" }, ...rights },
    locked: { url, headersEnv: { Authorization: "WRONG" }, ...rights },
    crash: {
      command: process.execPath,
      args: ["-e", crash],
      env: { TOKEN: "${WRONG}" },
      ...rights,
    },
  };
  const env = { RIGHT: "right-token", WRONG: "hush-hush" };
  const result = await doctor({ env, settings: { research: { tools } } });
  expect(result).toMatchObject(
    failing(
      /typo: .*serach.*nearest is search/,
      /bare: No tool is allowed.*search, reply/,
      /bare: No channel/,
      /unset: Set UNSET/,
      /locked: .*headersEnv/,
      /crash: .*It wrote: bad token \[secret masked\]/,
    ),
  );
  expect(result.stdout).toMatch(/^ok +Tools good/m);
  expect(new Set(seen)).toEqual(new Set(["list"]));
});

test("a tool server is reached through the proxy", async () => {
  // The fake takes a whole address as its path, as a proxy does. Nothing listens at the url.
  const proxy = await started(startToolServer());
  const url = `http://127.0.0.1:${await freePort()}/mcp`;
  const { stdout } = await doctor({
    env: { HTTP_PROXY: new URL(proxy.url).origin, NO_PROXY: "localhost" },
    settings: { research: { tools: { wiki: { url, allow: ["search"], channels: ["*"] } } } },
  });
  expect(stdout).toMatch(/^ok +Tools wiki/m);
});

test("web search is tried once, is said to be paid, and a refused key is named", async () => {
  const page = {
    title: "Everest",
    url: "https://example.com/",
    content: "x",
    raw_content: "8,849 m",
  };
  const search = async (respond) => {
    const { provider, requests } = await startVendor("openai-compatible", respond);
    const web = { type: "tavily", baseUrl: provider.baseUrl };
    const result = await doctor({
      env: { TAVILY_API_KEY: "hush" },
      settings: { research: { web } },
    });
    expect(requests).toHaveLength(1);
    return result;
  };
  const found = await search(json(200, { results: [page] }));
  expect(found.stdout).toMatch(/^ok +Web search: tavily found 1 page.*paid search/m);
  expect(await search(json(401, { detail: { error: "Unauthorized: hush" } }))).toMatchObject(
    failing(/Web search: .*refused the key.*TAVILY_API_KEY/),
  );
});
