import { generateKeyPairSync } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { REPLY_CHARACTERS } from "../../src/engine/record/model.ts";
import { SHORT_CALL_TOKENS } from "../../src/engine/record/model.ts";
import { startPanel } from "../fakes/panel.ts";
import {
  anthropicBody,
  chatBody,
  completion,
  converseBody,
  geminiBody,
  responsesBody,
} from "../fakes/vendor-bodies.ts";
import { ollama } from "../fakes/vendor-ollama.ts";
import { json, KEY, startVendor } from "../fakes/vendor.ts";
import { ask, PROMPT, SHORT } from "./ask.ts";

const schema = z.object({ intent: z.string() });
const CHARGED = { usage: { inputTokens: 100, outputTokens: 20 }, costUsd: 0.0003 };
const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const CLOUD_SETTINGS = {
  bedrock: { region: "eu-west-1" },
  vertex: {
    keyOwner: "a@example.com",
    apiKey: privateKey.export({ type: "pkcs8", format: "pem" }),
  },
};

async function askShort(type, respond, overrides = {}) {
  const { provider, requests } = await startVendor(type, respond);
  const settings = { ...provider, ...CLOUD_SETTINGS[type] };
  return { result: await ask(settings, { ...SHORT, schema, ...overrides }), requests };
}

describe.each([
  ["openai", "gpt-6.1-sol", responsesBody],
  ["anthropic", "claude-sonnet-5-5", anthropicBody],
  ["google", "gemini-3.8-flash", geminiBody],
  ["xai", "grok-4.7", responsesBody],
  ["mistral", "mistral-large-latest", chatBody],
  ["deepseek", "deepseek-v4-pro", chatBody],
  ["openrouter", "x-ai/grok-4.7", chatBody],
  ["openai-compatible", "llama4", chatBody],
  ["azure", "gpt-6.1-sol", responsesBody],
  ["bedrock", "eu.anthropic.claude-sonnet-5-5", converseBody],
  ["vertex", "gemini-3.8-flash", geminiBody],
])("a short call to %s", (type, id, bodyWith) => {
  test.each([
    ["JSON", '{"intent":"ask"}'],
    ["fenced JSON", 'Here it is:\n```json\n{"intent": "é"}\n```'],
  ])("returns %s as it came, with its cost", async (_what, raw) => {
    const { result } = await askShort(type, json(200, bodyWith(raw, "finished")), { id });
    expect(result).toMatchObject({ raw, failure: null, ...CHARGED });
  });

  test("sends what a long call sends, but asks for no stream", async () => {
    const asked = { id, image: { mediaType: "image/png", base64: "iVBORw0KGgoAAAAN" } };
    const longer = { ...asked, maxOutputTokens: SHORT_CALL_TOKENS + 1 };
    const [short] = (await askShort(type, json(400, {}), asked)).requests;
    const [long] = (await askShort(type, json(400, {}), longer)).requests;
    expect(JSON.stringify([long.url, long.body])).toMatch(/stream/);
    expect(JSON.stringify([short.url, short.body])).not.toMatch(/stream(?!":false)/);
    expect(JSON.stringify(short.body)).toContain("intent");
    const rest = ({ body }) =>
      JSON.stringify({ ...body, stream: undefined, stream_options: undefined });
    expect(rest(short)).toBe(
      rest(long).replace(`${longer.maxOutputTokens}`, `${SHORT_CALL_TOKENS}`),
    );
  });

  // Mistral's API has no finish reason for a refusal.
  test.each([
    ...(type === "mistral" ? [] : [["refused", "I can't", "refused"]]),
    ["cut-off", '{"intent":', "cut-off"],
    ["blank", " \n", "finished"],
  ])("that is %s fails, keeps its text and is charged", async (kind, raw, ending) => {
    const { result } = await askShort(type, json(200, bodyWith(raw, ending)), { id });
    expect(result).toMatchObject({ raw, failure: { kind }, ...CHARGED });
  });

  test.each([
    [401, "bad-key"],
    [429, "rate-limited"],
    [500, "unavailable"],
  ])("that meets HTTP %i is %s: one request, free, and nothing echoed", async (status, kind) => {
    const refusal = json(
      status,
      { error: { message: `${KEY} ${PROMPT}` } },
      { "retry-after": "1" },
    );
    const { result, requests } = await askShort(type, refusal, { id });
    const failure = { kind, retryAfterMs: 1_000 };
    expect(result).toMatchObject({ costUsd: 0, turnedAway: true, failure });
    expect(JSON.stringify(result)).not.toMatch(/secret|Initech/);
    expect(requests).toHaveLength(1);
  });

  test.each([
    ["no headers", () => {}],
    ["half a body", (response) => response.writeHead(200).write("{")],
  ])("with %s times out, at an unknown cost", async (_what, respond) => {
    const { result } = await askShort(type, respond, { id, timeoutMs: 100 });
    expect(result).toMatchObject({ costUsd: null, failure: { kind: "timeout" } });
  });

  test.each([
    ["a web page", (response) => response.end("<p>Sign in")],
    ["a cut socket", (response) => response.write("{", () => response.destroy())],
    [
      "a body that only quotes an error",
      json(200, { object: "response", choices: "invalid API key" }),
    ],
  ])("that gets %s is unavailable, at an unknown cost", async (_what, respond) => {
    const { result } = await askShort(type, respond, { id });
    expect(result).toMatchObject({ costUsd: null, failure: { kind: "unavailable" } });
  });
});

test.each(["openrouter", "openai-compatible"])("%s's refusal field is a refusal", async (type) => {
  const body = completion({ content: null, refusal: "I can't help." }, "stop", usage);
  const { result } = await askShort(type, json(200, body));
  expect(result).toMatchObject({ failure: { kind: "refused" }, ...CHARGED });
});

test.each([
  [429, "rate-limited"],
  [402, "no-credit"],
  [502, "unavailable"],
])("OpenRouter's error %i under HTTP 200 is %s", async (code, kind) => {
  const { result } = await askShort("openrouter", json(200, { error: { code, message: "No" } }));
  expect(result).toMatchObject({ costUsd: null, failure: { kind } });
});

test.each([
  [{ code: "server_error" }, "unavailable"],
  [{ code: "server_error", type: "server_error", param: null }, "unavailable"],
  [{ code: "rate_limit_exceeded" }, "rate-limited"],
])("OpenAI's response that failed with %j is %s", async (error, kind) => {
  const failed = { status: "failed", output: [], error: { ...error, message: "No" } };
  const body = { ...responsesBody("", "finished"), ...failed };
  const { result } = await askShort("openai", json(200, body));
  expect(result).toMatchObject({ costUsd: null, failure: { kind } });
});

test("OpenRouter's reported cost wins over the price", async () => {
  const report = { cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } };
  const body = completion({ content: "Yes" }, "stop", { ...usage, ...report });
  const { result } = await askShort("openrouter", json(200, body));
  expect(result).toMatchObject({ costUsd: 5.25, answeredBy: "answering-model" });
});

test("input written to a cache costs a quarter more", async () => {
  const counts = { input_tokens: 2_000, cache_creation_input_tokens: 8_000, output_tokens: 100 };
  const body = { ...anthropicBody("Yes", "finished"), usage: counts };
  expect((await askShort("anthropic", json(200, body))).result.costUsd).toBeCloseTo(0.013, 6);
});

test("OpenAI's commentary is dropped", async () => {
  const body = responsesBody("Yes", "finished");
  const [aside] = responsesBody("Let me see.", "finished").output;
  body.output.unshift({ ...aside, phase: "commentary" });
  expect((await askShort("openai", json(200, body))).result.raw).toBe("Yes");
});

test("a server that ignores the limit is cut off", async () => {
  const body = chatBody("a".repeat(2 * REPLY_CHARACTERS), "finished");
  const { result } = await askShort("openai-compatible", json(200, body));
  expect(result.failure.kind).toBe("cut-off");
  expect(result.raw).toHaveLength(REPLY_CHARACTERS + 1);
});

test("stopping hangs up on the vendor", async () => {
  let hungUp = false;
  const stop = new AbortController();
  const respond = (response) => {
    response.on("close", () => (hungUp = true));
    stop.abort();
  };
  const { result } = await askShort("anthropic", respond, { signal: stop.signal });
  expect(result.failure.kind).toBe("aborted");
  await expect.poll(() => hungUp).toBe(true);
});

test("a package's warnings are not printed", async () => {
  const emitWarning = vi.spyOn(process, "emitWarning");
  onTestFinished(() => emitWarning.mockRestore());
  // This package warns that it puts the schema into the prompt.
  await askShort("deepseek", json(200, chatBody("Yes", "finished")));
  expect(emitWarning).not.toHaveBeenCalled();
});

test("Ollama answers a short call through its own client", async () => {
  expect((await askShort("ollama", ollama())).result).toMatchObject({ raw: "Yes", failure: null });
});

test.each([
  ["anthropic", "/v1"],
  ["openai", "/v1"],
  ["google", "/v1beta"],
])("the scripted panel answers a short call to %s", async (type, path) => {
  const panel = await startPanel();
  onTestFinished(() => panel.close());
  panel.override({}, "Yes");
  const provider = { name: type, type, baseUrl: panel.url + path, apiKey: KEY };
  expect(await ask(provider, { ...SHORT, schema, prompt: "You summarise" })).toMatchObject({
    raw: "Yes",
    failure: null,
    usage: { inputTokens: 4, outputTokens: 1 },
  });
});
