import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { preload } from "../../src/models/call.ts";
import { json, KEY, startVendor } from "../fakes/vendor.ts";
import { ask, PROMPT } from "./ask.ts";

const PROVIDERS = [
  ["openai", "/v1", "gpt-6.1-sol"],
  ["anthropic", "/v1", "claude-sonnet-5-5"],
  ["google", "/v1beta", "gemini-3.8-flash"],
  ["xai", "/v1", "grok-4.7"],
  ["mistral", "/v1", "mistral-large-latest"],
  ["deepseek", "/v1", "deepseek-v4-pro"],
  ["openrouter", "/api/v1", "anthropic/claude-sonnet-5.5"],
  ["ollama", "/v1", "qwen3:8b"],
  ["openai-compatible", "/v1", "llama4"],
] as const;

const schema = z.object({ position: z.string() });

describe("against aimock", () => {
  const mock = new LLMock({ port: 0 });
  const raw = '<think>hm</think> Not the shape: ```json\n{"é": 1}\n```';
  beforeAll(async () => {
    const usage = {
      prompt_tokens: 100,
      completion_tokens: 20,
      input_tokens: 100,
      output_tokens: 20,
    };
    const gemini = { promptTokenCount: 100, candidatesTokenCount: 20 };
    await mock.onMessage(PROMPT, { content: raw, usage: { ...usage, ...gemini } }).start();
  });
  afterAll(() => mock.stop());

  test.each(PROVIDERS)("%s returns the text as it came, with its cost", async (type, path, id) => {
    const provider = { name: type, type, baseUrl: mock.url + path, apiKey: KEY };
    await preload([provider]);
    const result = await ask(provider, { id, schema });
    expect(result).toMatchObject({ raw, failure: null });
    // aimock sends usage in a chat stream only on request, and Mistral's package makes none. It
    // sends none in Ollama's format.
    expect(result.costUsd).toBe(type === "mistral" || type === "ollama" ? null : 0.0003);
  });
});

async function bodySent(type: (typeof PROVIDERS)[number][0], overrides: Parameters<typeof ask>[1]) {
  const { provider, requests } = await startVendor(type, json(400, {}));
  await ask(provider, overrides);
  return requests[0]?.body;
}

describe("on the wire", () => {
  test.each(PROVIDERS.filter(([type]) => type !== "deepseek"))(
    "%s gets an image",
    async (type, _path, id) => {
      const image = { mediaType: "image/png", base64: "iVBORw0KGgoAAAAN" };
      expect(JSON.stringify(await bodySent(type, { id, image }))).toMatch(
        type === "ollama" ? /"images":\["iVBORw0KGgoAAAAN"/ : /image\/png.*iVBORw0KGgoAAAAN/,
      );
    },
  );

  test.each(PROVIDERS)(
    "%s gets its key, the schema, the limit and no temperature",
    async (type, _path, id) => {
      const { provider, requests } = await startVendor(type, json(400, {}));
      await ask(provider, { id, schema });
      const body = JSON.stringify(requests[0]?.body);
      expect(JSON.stringify(requests[0]?.headers)).toContain(KEY);
      expect(body).toContain("position");
      expect(body).toMatch(/"(max_tokens|max_output_tokens|maxOutputTokens|num_predict)":4000\b/);
      expect(body).not.toContain("temperature");
    },
  );

  test.each([
    ["openai", "gpt-6.1-sol", '"reasoning":{"effort":"low"}'],
    ["openai", "gpt-6.1-sol", '"store":false'],
    ["openai", "gpt-5.6", '"prompt_cache_options":{"mode":"explicit"}'],
    ["openai", "gpt-7-sol", '"prompt_cache_options":{"mode":"explicit"}'],
    ["xai", "grok-4", '"store":false'],
    ["xai", "grok-4.7", '"store":false'],
    ["anthropic", "claude-sonnet-5-5", '"effort":"low"'],
    ["google", "gemini-3.8-flash", '"thinkingLevel":"low"'],
    ["google", "gemini-2.5-pro", '"thinkingBudget":1000'],
    ["xai", "grok-4.7", '"effort":"low"'],
    ["deepseek", "deepseek-v4-pro", '"reasoning_effort":"low"'],
    ["openrouter", "x-ai/grok-4.7", '"reasoning":{"effort":"low"}'],
  ] as const)("%s asks %s for %s", async (type, id, setting) => {
    expect(JSON.stringify(await bodySent(type, { id }))).toContain(setting);
  });

  test.each([
    ["openai", "gpt-6.1-sol", '"effort":"medium"', '"effort":"high"'],
    ["anthropic", "claude-sonnet-5-5", '"effort":"medium"', '"effort":"high"'],
    ["google", "gemini-3.8-flash", '"thinkingLevel":"medium"', '"thinkingLevel":"high"'],
    ["google", "gemini-2.5-pro", '"thinkingBudget":1600', '"thinkingBudget":2400'],
    ["xai", "grok-4.7", '"effort":"medium"', '"effort":"high"'],
    ["deepseek", "deepseek-v4-pro", '"reasoning_effort":"low"', '"reasoning_effort":"high"'],
    ["mistral", "mistral-medium-latest", /^(?!.*effort)/, '"reasoning_effort":"high"'],
    ["mistral", "mistral-large-2411", /^(?!.*effort)/, /^(?!.*effort)/],
    ["openrouter", "x-ai/grok-4.7", '"effort":"medium"', '"effort":"high"'],
    ["openai-compatible", "gpt-oss-120b", '_effort":"medium"', '_effort":"high"'],
    ["ollama", "gpt-oss:20b", '"think":"medium"', '"think":"high"'],
    ["ollama", "qwen3:8b", '"think":false', /^(?!.*"think")/],
  ] as const)("%s asks %s for more effort, inside the same limit", async (type, id, ...wanted) => {
    for (const [index, effort] of (["medium", "high"] as const).entries()) {
      const body = JSON.stringify(await bodySent(type, { id, effort }));
      expect(body).toMatch(wanted[index]);
      expect(body).toMatch(/(okens|num_predict)":4000\b/);
    }
  });

  test.each([
    ["anthropic", "claude-haiku-4-5"],
    ["anthropic", "company-alias"],
    ["openai", "gpt-4o"],
    ["google", "gemini-2.0-flash"],
    ["xai", "grok-4"],
    ["mistral", "mistral-medium-latest"],
  ] as const)("%s leaves reasoning and the limit alone for %s", async (type, id) => {
    const body = JSON.stringify(await bodySent(type, { id }));
    expect(body).not.toMatch(/thinking|effort/);
    expect(body).toMatch(/okens":4000\b/);
  });

  test.each(["gpt-5.5", "gpt-5-mini", "gpt-4o", "o3"])(
    "%s gets no cache options, which it would refuse",
    async (id) => {
      expect(await bodySent("openai", { id })).not.toHaveProperty("prompt_cache_options");
    },
  );

  test("a lenient schema goes out closed, with every field required", async () => {
    const lenient = z.object({
      backs: z.preprocess(String, z.enum(["A", "B"])),
      notes: z.array(z.object({ text: z.string().default("") })).catch([]),
    });
    const items = { required: ["text"], additionalProperties: false };
    const properties = { backs: { enum: ["A", "B"] }, notes: { items } };
    const sent = { required: ["backs", "notes"], additionalProperties: false, properties };
    const body = await bodySent("openai", { schema: lenient });
    expect(body).toMatchObject({ text: { format: { strict: true, schema: sent } } });
    expect(JSON.stringify(body)).not.toContain("default");
  });

  test("a plain server can go without a key and without a schema", async () => {
    const { provider, requests } = await startVendor("openai-compatible", json(400, {}));
    await ask(
      { ...provider, apiKey: null, apiKeyEnv: undefined, structuredOutput: false },
      { schema },
    );
    expect(requests[0]?.headers).not.toHaveProperty("authorization");
    expect(requests[0]?.body).not.toHaveProperty("response_format");
  });
});
