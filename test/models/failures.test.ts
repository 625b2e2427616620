import { describe, expect, test } from "vitest";
import { VENDOR_TYPES } from "../../src/config/vendors.ts";
import { chunk, events, json, KEY, startVendor, type Respond } from "../fakes/vendor.ts";
import { ask, PROMPT } from "./ask.ts";

const html: Respond = (response) =>
  response.writeHead(200, { "content-type": "text/html" }).end("<p>Sign in");
const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };

describe.each(VENDOR_TYPES)("%s", (type) => {
  test.each([
    [400, "rejected"],
    [401, "bad-key"],
    [402, "no-credit"],
    [403, "bad-key"],
    [404, "unknown-model"],
    [408, "unavailable"],
    [429, "rate-limited"],
    [500, "unavailable"],
    [529, "unavailable"],
  ])("HTTP %i is %s: one request, free, and nothing echoed", async (status, kind) => {
    const body = { error: { message: `${KEY} ${PROMPT}` } };
    const { provider, requests } = await startVendor(
      type,
      json(status, body, { "retry-after": "120" }),
    );
    const result = await ask(provider);
    expect(result).toMatchObject({ costUsd: 0, failure: { kind, retryAfterMs: 120_000 } });
    expect(result.failure?.message).toContain(type);
    expect(JSON.stringify(result)).not.toMatch(/secret|Initech/);
    expect(requests).toHaveLength(1);
  });

  test.each([
    ["a web page", html],
    ["an error body", json(200, { error: { message: "oops" } })],
  ])("200 with %s is unavailable", async (_what, respond) => {
    const { provider } = await startVendor(type, respond);
    expect((await ask(provider)).failure?.kind).toBe("unavailable");
  });

  test("no connection says so, and is free", async () => {
    const { provider, close } = await startVendor(type, html);
    await close();
    const result = await ask(provider);
    expect(result.failure?.message).toContain("could not be reached");
    expect(result.costUsd).toBe(0);
  });

  test.each([
    ["no headers", () => {}],
    ["a silent stream", events([], "hang")],
  ])("%s times out, at an unknown cost", async (_what, respond) => {
    const { provider } = await startVendor(type, respond);
    expect(await ask(provider, { timeoutMs: 100 })).toMatchObject({
      costUsd: null,
      failure: { kind: "timeout" },
    });
  });
});

test.each([
  [
    "anthropic",
    400,
    "Your credit balance is too low to access the API.",
    "no-credit",
    "Add credit",
  ],
  ["google", 400, "API key not valid. Please pass a valid API key.", "bad-key", "Check THE_KEY"],
  ["openrouter", 400, "x/y is not a valid model ID", "unknown-model", "model id"],
  ["openrouter", 403, "x/y requires moderation. Your input was flagged", "refused", "Reword"],
  ["anthropic", 400, "prompt is too long: 300000 tokens", "rejected", "shorten"],
  ["ollama", 400, "response_format is not supported", "rejected", "structuredOutput: false"],
] as const)("%s %i %j is %s", async (type, status, message, kind, fix) => {
  const { provider } = await startVendor(type, json(status, { error: { message } }));
  const { failure } = await ask(provider);
  expect(failure?.kind).toBe(kind);
  expect(failure?.message).toContain(fix);
});

test.each([
  [{ "retry-after-ms": "250", "retry-after": "1" }, 250],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }, 0],
  [{ "retry-after": "soon" }, null],
  [{}, null],
])("the headers %j ask for a wait of %s ms", async (headers, waitMs) => {
  const { provider } = await startVendor("openai", json(429, {}, headers));
  expect((await ask(provider)).failure?.retryAfterMs).toBe(waitMs);
});

describe.each(["openai-compatible", "openrouter", "deepseek", "mistral"] as const)(
  "a stream from %s",
  (type) => {
    const half = chunk({ content: "Half" });
    test.each([
      ["that ends early", events([half]), "unavailable"],
      ["whose socket is cut", events([half], "cut"), "unavailable"],
      [
        "with an error event",
        events([half, { error: { message: "Overloaded", code: 502 } }]),
        "unavailable",
      ],
      ["that reaches the limit", events([half, chunk({}, "length", usage)]), "cut-off"],
    ])("%s fails and keeps its text", async (_what, respond, kind) => {
      const { provider } = await startVendor(type, respond);
      expect(await ask(provider)).toMatchObject({ raw: "Half", failure: { kind } });
    });

    test.each([
      [
        "all reasoning",
        [chunk({ reasoning_content: "hm" }), chunk({}, "length", usage)],
        "cut-off",
      ],
      ["only spaces", [chunk({ content: " \n" }, "stop", usage)], "blank"],
    ])("that is %s fails and is still charged", async (_what, list, kind) => {
      const { provider } = await startVendor(type, events(list));
      expect(await ask(provider)).toMatchObject({ costUsd: 0.0003, failure: { kind } });
    });
  },
);

test.each([
  ["openrouter", chunk({ refusal: "I can't help." }, "stop", usage)],
  ["openai-compatible", chunk({ content: "I can't help." }, "content_filter", usage)],
  ["google", { promptFeedback: { blockReason: "SAFETY" } }],
] as const)("a refusal from %s is not an answer", async (type, event) => {
  const { provider } = await startVendor(type, events([event]));
  expect((await ask(provider)).failure?.kind).toBe("refused");
});

test("stopping hangs up on the vendor", async () => {
  let hungUp = false;
  const stop = new AbortController();
  const { provider } = await startVendor("anthropic", (response) => {
    response.on("close", () => (hungUp = true));
    stop.abort();
  });
  expect((await ask(provider, { signal: stop.signal })).failure?.kind).toBe("aborted");
  await expect.poll(() => hungUp).toBe(true);
});

test("a stopped call, a missing key and an unknown provider send nothing", async () => {
  const { provider, requests } = await startVendor("openai", html);
  const model = { provider: "gone", id: "x", family: "x", price: null };
  expect((await ask(provider, { signal: AbortSignal.abort() })).failure?.kind).toBe("aborted");
  expect((await ask({ ...provider, apiKey: null })).failure?.message).toContain("Set THE_KEY");
  expect((await ask(provider, { model })).failure?.message).toContain("gone is not set up");
  expect(requests).toEqual([]);
});

test.each([
  [{ cost: 0.5 }, 0.5],
  [{ cost: 0.5, is_byok: false, cost_details: { upstream_inference_cost: 0.5 } }, 0.5],
  [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
])("OpenRouter's report %j wins over the price", async (report, costUsd) => {
  const { provider } = await startVendor(
    "openrouter",
    events([chunk({ content: "Yes" }, "stop", { ...usage, ...report })]),
  );
  expect(await ask(provider)).toMatchObject({ costUsd, answeredBy: "answering-model" });
});

test("an unknown price gives an unknown cost", async () => {
  const { provider } = await startVendor(
    "openai-compatible",
    events([chunk({ content: "Yes" }, "stop", usage)]),
  );
  const model = { provider: provider.name, id: "x", family: "x", price: null };
  expect(await ask(provider, { model })).toMatchObject({
    costUsd: null,
    usage: { inputTokens: 100 },
  });
});

test("the words in an unreadable event do not decide the kind", async () => {
  const { provider } = await startVendor(
    "deepseek",
    events([chunk({ content: ["invalid API key"] })]),
  );
  expect((await ask(provider)).failure?.kind).toBe("unavailable");
});

test.each([
  ["overloaded_error", "unavailable"],
  ["rate_limit_error", "rate-limited"],
])("Anthropic's %s inside a stream is %s", async (type, kind) => {
  const { provider } = await startVendor(
    "anthropic",
    events([{ type: "error", error: { type, message: "No" } }]),
  );
  expect((await ask(provider)).failure?.kind).toBe(kind);
});
