import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { WebSettings } from "../../src/config/research.ts";
import { setProxies } from "../../src/lib/proxies.ts";
import { LookUpFailed } from "../../src/research/failure.ts";
import { searchWeb, worstSearchUsd } from "../../src/research/web.ts";
import { anthropicSearches } from "../fakes/search-protocols.ts";
import { SEARCH_KEY, type SearchOutcome, startPages, startSearch } from "../fakes/search.ts";

const QUERY = "Deskline price & 料金";
const FACT = "Deskline costs $36 a seat.";
const HTML = "<p>Deskline costs <b>$36</b> a seat.</p>";
/** The fee, and 10,000 tokens in and 100 out at the default model's price. */
const COSTS = {
  tavily: 0.008,
  searxng: 0,
  openrouter: 0.00916,
  openai: 0.01416,
  anthropic: 0.0205,
};
const TYPES = Object.keys(COSTS) as WebSettings["type"][];

async function site(pages: Parameters<typeof startPages>[0]) {
  const started = await startPages(pages);
  onTestFinished(started.close);
  return started;
}

async function service(type: WebSettings["type"], outcome: SearchOutcome, hosts: string[] = []) {
  const fake = await startSearch(type, () => outcome);
  onTestFinished(fake.close);
  const settings = { ...fake.settings, reading: { hosts, documents: true } };
  const stop = new AbortController();
  const search = (changes: Partial<WebSettings> = {}) =>
    searchWeb({ ...settings, ...changes }, QUERY, stop.signal);
  return { ...fake, settings, stop, search };
}

async function failureOf(search: Promise<unknown>) {
  const error = await search.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(LookUpFailed);
  const failure = error as LookUpFailed;
  expect(failure.message).not.toMatch(/secret-key|wrong-key|Deskline|yaml|_KEY/);
  return failure;
}

async function messageFor(type: WebSettings["type"], outcome: SearchOutcome) {
  return (await failureOf((await service(type, outcome)).search())).message;
}

describe.each(TYPES)("%s", (type) => {
  it("gives the page's own words, and what the search cost", async () => {
    const { origin, host, visits } = await site({ "/pricing": HTML });
    const page = { title: "Pricing", url: `${origin}/pricing`, text: FACT };
    const { search, queries, settings } = await service(type, [page], [host]);
    const { pages, costUsd } = await search();
    expect(pages).toEqual([page]);
    expect(queries).toEqual([QUERY]);
    expect(visits).toHaveLength(type === "tavily" || type === "openrouter" ? 0 : 1);
    expect(JSON.stringify(visits)).not.toContain(SEARCH_KEY);
    expect(costUsd).toBeCloseTo(COSTS[type], 6);
    expect(costUsd).toBeLessThanOrEqual(worstSearchUsd(settings));
  });

  it("succeeds with no results", async () => {
    expect((await (await service(type, [])).search()).pages).toEqual([]);
  });

  it("says that the key was refused, at no cost", async () => {
    const failure = await failureOf((await service(type, [])).search({ apiKey: "wrong-key" }));
    expect(failure.message).toContain("refused the key");
    expect(failure.costUsd).toBe(0);
  });

  it.each<[SearchOutcome, string]>([
    ["rate-limit", "is limiting searches"],
    ["no-credit", "are used up"],
    ["malformed", "could not be read"],
    [{ status: 200, body: { results: 7 } }, "could not be read"],
    [{ status: 503, body: `${QUERY} ${SEARCH_KEY}` }, "server error"],
  ])("explains %j", async (outcome, said) => {
    expect(await messageFor(type, outcome)).toContain(said);
  });

  it("stops waiting when aborted, and counts the search as billed", async () => {
    const { search, queries, stop, settings } = await service(type, "hang");
    const failing = failureOf(search());
    await vi.waitUntil(() => queries.length, 10_000);
    stop.abort();
    expect((await failing).message).toContain("did not answer in time");
    expect((await failing).costUsd).toBe(worstSearchUsd(settings));
  });

  it("does not connect to a private address, though all hosts are allowed", async () => {
    const inside = await site({ "/": HTML });
    const urls = [inside.origin, inside.origin.replace("127.0.0.1", "localhost")];
    const results = urls.map((url) => ({ title: "Inside", url }));
    const failure = await failureOf((await service(type, results, ["*"])).search());
    expect(failure.message).toContain("none could be read");
    expect(failure.costUsd).toBeCloseTo(COSTS[type], 6);
    expect(inside.connections).toBe(0);
  });

  it("follows no redirect", async () => {
    const other = await site({});
    const moved = { status: 307, body: "", headers: { location: other.origin } };
    expect(await messageFor(type, moved)).toContain("no search at the address");
    expect(other.connections).toBe(0);
  });
});

describe("pages", () => {
  it("keeps the others when one hangs, is gone or leads to a private address", async () => {
    const inside = await site({ "/": HTML });
    const pages = { "/slow": null, "/moved": new URL(inside.origin), "/good": HTML };
    const { origin, host } = await site(pages);
    const results = ["/gone", ...Object.keys(pages)].map((it) => ({ title: it, url: origin + it }));
    const found = await (await service("searxng", results, [host])).search();
    expect(found.pages).toEqual([{ title: "/good", url: `${origin}/good`, text: FACT }]);
    expect(inside.connections).toBe(0);
  }, 30_000);

  it("keeps the text that it has when aborted while a page hangs", async () => {
    const { origin, host, visits } = await site({ "/slow": null });
    const given = { title: "Given", url: `${origin}/given`, text: FACT };
    const slow = { title: "Slow", url: `${origin}/slow` };
    const { search, stop } = await service("tavily", [slow, given], [host]);
    const searching = search();
    await vi.waitUntil(() => visits.length, 10_000);
    stop.abort();
    expect((await searching).pages).toEqual([given]);
  });

  it("takes the first five web addresses, each once", async () => {
    const urls = ["javascript:void(0)", ..."aabcdef".split("").map((it) => `https://${it}.test/`)];
    const results = urls.map((url) => ({ title: "", url, text: FACT }));
    const { pages } = await (await service("tavily", results)).search();
    expect(pages.map(({ title }) => title).join(" ")).toBe("a.test b.test c.test d.test e.test");
    expect(pages[0]?.text).toBe(FACT);
  });

  it("searches through a proxy, and says why no page was read there", async () => {
    const unnamed = await site({ "/": HTML });
    const proxy = await service("searxng", [{ title: "Pricing", url: unnamed.origin }]);
    const behind = await site({});
    setProxies({ http: new URL(proxy.baseUrl), https: null, direct: [] });
    onTestFinished(() => setProxies({ http: null, https: null, direct: [] }));
    const { message } = await failureOf(proxy.search({ baseUrl: behind.origin }));
    expect(message).toContain("through a proxy only hosts listed by name are read");
    expect(proxy.queries).toEqual([QUERY]);
    expect(behind.connections + unnamed.connections).toBe(0);
  });
});

describe("requests", () => {
  it.each([
    ["openrouter", { max_tokens: 1024, tools: [{ parameters: { max_uses: 1 } }] }],
    ["openai", { max_output_tokens: 1024, max_tool_calls: 1, store: false }],
    ["anthropic", { max_tokens: 1024, tools: [{ max_uses: 1 }] }],
  ] as const)("caps %s, and takes another model at its own price", async (type, caps) => {
    const { search, requests, settings } = await service(type, []);
    const model = "maker/unlisted";
    const { costUsd } = await search({ model });
    expect(requests[0]?.body).toMatchObject({ ...caps, model });
    expect(JSON.stringify(requests[0]?.body)).not.toContain("schema");
    expect(costUsd).toBeGreaterThan(COSTS[type]);
    expect(worstSearchUsd({ ...settings, model })).toBeGreaterThan(costUsd);
  });

  it("sends nothing when the key is not set", async () => {
    const { search, requests } = await service("tavily", []);
    const { message } = await failureOf(search({ apiKey: null, apiKeyEnv: "TAVILY_API_KEY" }));
    expect(message).toContain("no key for Tavily");
    expect(requests).toEqual([]);
  });

  it("keeps the parameters of the address", async () => {
    const { search, requests } = await service("searxng", []);
    await search({ apiKey: null, query: "language=de" });
    expect(requests[0]?.body).toEqual({ q: QUERY, format: "json", language: "de" });
  });
});

describe("replies", () => {
  const usage = { input_tokens: 9, output_tokens: 9, prompt_tokens: 9, completion_tokens: 9 };
  const limited = { error: { code: 429, message: "Rate limited" } };

  it.each<[WebSettings["type"], number, string, unknown]>([
    ["searxng", 403, "add JSON to its search formats", "<h1>Forbidden</h1>"],
    [
      "searxng",
      200,
      "did not answer",
      { results: [], unresponsive_engines: [["brave", "timeout"]] },
    ],
    ["tavily", 433, "are used up", { detail: { error: "Over the pay-as-you-go limit." } }],
    ["tavily", 200, "too large", "x".repeat(10_000_001)],
    ["anthropic", 200, "is limiting searches", anthropicSearches(["too_many_requests"])],
    ["anthropic", 200, "server error", anthropicSearches(["unavailable"])],
    ["anthropic", 200, "would not take the search", anthropicSearches(["query_too_long"])],
    ["anthropic", 200, "did not search", anthropicSearches([])],
    ["openai", 200, "did not search", { output: [], usage }],
    [
      "openai",
      200,
      "server error",
      { output: [{ type: "web_search_call", status: "failed" }], usage },
    ],
    ["openrouter", 200, "did not search", { choices: [{ message: { content: FACT } }], usage }],
    ["openrouter", 200, "is limiting searches", limited],
    ["openrouter", 200, "is limiting searches", { choices: [limited] }],
  ])("%s, HTTP %i: %s", async (type, status, said, body) => {
    expect(await messageFor(type, { status, body })).toContain(said);
  });

  it("keeps Anthropic's first search when its model tries a second", async () => {
    const { origin, host } = await site({ "/": HTML });
    const body = anthropicSearches([[{ title: "Pricing", url: origin }], "max_uses_exceeded"]);
    const found = await (await service("anthropic", { status: 200, body }, [host])).search();
    expect(found.pages.map(({ text }) => text)).toEqual([FACT]);
    expect(found.costUsd).toBeCloseTo(COSTS.anthropic, 6);
  });
});
