import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { LookUpFailed } from "../../src/research/failure.ts";
import { ToolServers } from "../../src/research/tools.ts";
import { load } from "../config/load.ts";
import { filesystemProgram, startToolServer, TOOL_PROGRAM } from "../fakes/tool-server.ts";

vi.setConfig({ testTimeout: 60_000 });

const allow = ["search", "reply", "about", "hang", "freeze", "die"];

function wiki(entry, env = {}) {
  const settings = JSON.stringify({ research: { tools: { wiki: { allow, ...entry } } } });
  const tools = new ToolServers(load(env, { "council.yaml": settings }).research.tools);
  onTestFinished(() => tools.close());
  const call = (tool, args = {}, signal = new AbortController().signal) =>
    tools.call("wiki", tool, args, signal);
  return { tools, call, about: async () => JSON.parse(await call("about")) };
}

async function served(options) {
  const server = await startToolServer(options);
  onTestFinished(server.close);
  return server;
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function failureOf(work) {
  const error = await work.catch((it) => it);
  expect(error).toBeInstanceOf(LookUpFailed);
  expect(JSON.stringify([error.message, error.phrase])).not.toContain("hush");
  return error.message;
}

test("reads through the real filesystem server, and never writes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "council-tools-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "price.txt"), "Deskline costs $36k.");
  const { tools, call } = wiki({ ...filesystemProgram(folder), allow: ["read_text_file"] });
  expect(await tools.list("wiki")).toMatchObject([
    { tool: "read_text_file", inputSchema: { required: ["path"] } },
  ]);
  const at = (name) => ({ path: join(folder, name) });
  expect(await call("read_text_file", at("price.txt"))).toBe("Deskline costs $36k.");
  expect(await failureOf(call("read_text_file", at("hush.txt")))).toMatch("could not do");
  expect(await failureOf(call("write_file", { ...at("new"), content: "x" }))).toMatch(
    "not allowed",
  );
  expect(readdirSync(folder)).toEqual(["price.txt"]);
});

test("a program gets only its own variables, and its secrets stay out of results", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-hush");
  onTestFinished(() => vi.unstubAllEnvs());
  const { about } = wiki(
    { ...TOOL_PROGRAM, env: { MODE: "read", TOKEN: "t=${WIKI_TOKEN}" } },
    { WIKI_TOKEN: "hush-hush", ANTHROPIC_API_KEY: "sk-hush" },
  );
  const own = Object.entries((await about()).env).filter(
    ([name]) => !/^(HOME|LOGNAME|PATH|SHELL|TERM|USER|__CF_\w+|NODE_V8_COVERAGE)$/.test(name),
  );
  expect(Object.fromEntries(own)).toEqual({ MODE: "read", TOKEN: "t=[secret masked]" });
});

test("a program is shared, restarted after it dies, and ended at the close", async () => {
  const { tools, call, about } = wiki(TOOL_PROGRAM);
  const [first, second] = await Promise.all([about(), about()]);
  expect(second.pid).toBe(first.pid);
  expect(await failureOf(call("die"))).toMatch("wiki stopped before it answered.");
  const { pid } = await about();
  expect(pid).not.toBe(first.pid);
  await tools.close();
  expect(isRunning(pid)).toBe(false);
  expect(await failureOf(call("about"))).toMatch("stopped");
});

test("a call can be given up, and only a stuck program is replaced", async () => {
  const { call, about } = wiki(TOOL_PROGRAM);
  const { pid } = await about();
  expect(await failureOf(call("hang", {}, AbortSignal.timeout(100)))).toMatch("in time");
  expect((await about()).pid).toBe(pid);
  expect(await failureOf(call("freeze", {}, AbortSignal.timeout(100)))).toMatch("in time");
  await expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false);
  expect(await call("search", { query: "x" })).toBe("Found: x");
});

test("a program that never greets is ended at the close", async () => {
  const folder = mkdtempSync(join(tmpdir(), "council-tools-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const script = "fs.mkdirSync(process.argv[1] + '/' + process.pid); setInterval(() => {}, 1000)";
  const { tools } = wiki({ command: process.execPath, args: ["-e", script, folder] });
  const failure = failureOf(tools.list("wiki"));
  await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toHaveLength(1);
  await tools.close();
  await failure;
  expect(isRunning(Number(readdirSync(folder)[0]))).toBe(false);
});

test.each([false, true])(
  "HTTP, with sessions %s: a header, pages and a restart",
  async (sessions) => {
    const { url, seen, restart } = await served({ token: "hush-hush", sessions });
    const entry = { url, headersEnv: { Authorization: "TOKEN" } };
    const { tools, call } = wiki(entry, { TOKEN: "hush-hush" });
    expect((await tools.list("wiki")).map(({ tool }) => tool)).toEqual(allow);
    await failureOf(call("delete_page"));
    restart();
    expect(await call("search", { query: "x" })).toBe("Found: x");
    expect(seen.filter((it) => it !== "list")).toEqual(["search"]);
    expect(await failureOf(wiki(entry, { TOKEN: "hush-wrong" }).call("search"))).toMatch("refused");
  },
);

test("a listing is kept", async () => {
  const { url, seen } = await served({ sessions: true });
  const { tools } = wiki({ url });
  await tools.list("wiki");
  await tools.list("wiki");
  expect(seen).toEqual(["list", "list", "list"]);
});

test("a result is text, and says what was not read", async () => {
  const { call } = wiki({ url: (await served()).url });
  const content = [
    { type: "resource", resource: { uri: "wiki://a", text: "A page" } },
    { type: "resource", resource: { uri: "wiki://b", blob: "AAAA" } },
    { type: "image", data: "AAAA", mimeType: "image/png" },
  ];
  expect(await call("reply", { content })).toBe(
    "A page\n\n[Not read: wiki://b]\n\n[Not read: image, image/png]",
  );
  expect(await call("reply", { content: [], structuredContent: { a: 1 } })).toBe('{"a":1}');
  const long = await call("search", { query: "word ".repeat(60_000) });
  expect(long.length).toBeLessThan(200_100);
  expect(long).toMatch(/the rest of a long result]$/);
});

test("a server that cannot be used says why", async () => {
  const { url, close } = await served();
  const why = (entry) => failureOf(wiki(entry).tools.list("wiki"));
  expect(await why({ command: "no-such-program --flag" })).toMatch("not be started");
  expect(await why({ ...TOOL_PROGRAM, env: { A: "${UNSET}" } })).toMatch("not be started");
  expect(await why({ url: `${url}/wrong` })).toMatch("no tools at the address");
  close();
  expect(await why({ url })).toMatch("could not be reached");
});
