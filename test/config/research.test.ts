import { expect, test } from "vitest";
import { researchAllowedIn } from "../../src/config/research.ts";
import { load } from "./load.ts";

const configOf = (settings, env = {}) => load(env, { "council.yaml": JSON.stringify(settings) });
const allowed = (config, channel, facts = {}) =>
  researchAllowedIn(config, { channel }, { isShared: false, direct: false, ...facts });

test("a key turns nothing on", () => {
  const config = load({ TAVILY_API_KEY: "k", OPENAI_API_KEY: "k" });
  expect(allowed(config, "C1")).toEqual({ web: null, servers: [] });
});

test.each([
  [{ type: "tavily" }, { baseUrl: "https://api.tavily.com", apiKey: "t" }],
  [
    { type: "searxng", baseUrl: "http://s/" },
    { baseUrl: "http://s", apiKey: null },
  ],
  [{ type: "anthropic" }, { baseUrl: "http://proxy/v1", apiKey: "a", provider: "anthropic" }],
  [
    { type: "anthropic", baseUrl: "http://b" },
    { baseUrl: "http://b/v1", provider: undefined },
  ],
  [{ type: "openai" }, { apiKey: null, apiKeyEnv: "OPENAI_API_KEY" }],
])("the web as %j", (web, resolved) => {
  const env = { TAVILY_API_KEY: "t", ANTHROPIC_API_KEY: "a", ANTHROPIC_BASE_URL: "http://proxy" };
  expect(configOf({ research: { web } }, env).research.web).toMatchObject(resolved);
});

test("a proxy's key does not go to the vendor's search", () => {
  const lab = { type: "openai-compatible", baseUrl: "http://lab", apiKeyEnv: "OPENAI_API_KEY" };
  const settings = { providers: { lab }, research: { web: { type: "openai" } } };
  expect(() => configOf(settings, { OPENAI_API_KEY: "k" })).toThrow("the key of lab");
});

test.each([
  ["C1", {}, ["all", "named", "open"]],
  ["C2", {}, ["all", "open"]],
  ["7/8", {}, ["all", "named", "open"]],
  ["C1", { isShared: true }, ["open"]],
  ["D1", { direct: true }, ["direct"]],
  ["terminal", { direct: true }, ["named"]],
  ["mcp", { direct: true }, []],
  ["CKEPT", {}, ["named"]],
])("the tools of %s %j", (channel, facts, servers) => {
  const server = (channels, more = {}) => ({ command: "x", allow: ["a"], channels, ...more });
  const tools = {
    all: server(["*"]),
    named: server(["C1", "7", "CKEPT", "terminal"]),
    open: server(["*"], { outsiders: true }),
    direct: server(["direct"]),
    nowhere: server(undefined),
    nothing: server(["*"], { allow: undefined }),
  };
  const config = configOf({ research: { tools }, channels: { CKEPT: { providers: ["ollama"] } } });
  expect(allowed(config, channel, facts).servers).toEqual(servers);
});

test.each([
  [{ type: "openai" }, true],
  [{ type: "openai", baseUrl: "http://elsewhere" }, false],
  [{ type: "anthropic" }, false],
  [{ type: "tavily" }, false],
])("a channel that is kept to openai searches through %j: %s", (web, searches) => {
  const settings = { research: { web }, channels: { C1: { providers: ["openai"] } } };
  const config = configOf(settings, { OPENAI_API_KEY: "k", ANTHROPIC_API_KEY: "k" });
  expect(allowed(config, "C1").web !== null).toBe(searches);
  expect(allowed(config, "C2").web).not.toBeNull();
});

test.each([
  ["web: { type: google }", "type must be one of tavily"],
  ["web: { type: tavily, model: m }", "model is only for"],
  ["web: { type: tavily, apiKeyEnv: tvly-hush }", "The key goes in .env"],
  ["tools: { a: { allow: [b] } }", "tools.a needs a command"],
  ["tools: { a.b: { command: x } }", "needs a name"],
  ["tools: { a: { command: x, url: 'http://y' } }", "has both"],
  ["tools: { a: { url: 'http://y', env: { A: b } } }", "Use headersEnv"],
  ["tools: { a: { command: x, alow: [b] } }", "Change it to allow"],
  ["tools: { a: { command: x, allow: ['read_*'] } }", "List each in full"],
  ["tools: { a: { command: x, channels: [general] } }", "must be a channel's id"],
  ["tools: { a: { command: x, channels: [123] } }", "put it in quotes"],
])("%s is refused", (line, words) => {
  expect(() => load({}, { "council.yaml": `research:\n  ${line}` })).toThrow(words);
});
