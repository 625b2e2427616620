import { expect, test } from "vitest";
import { discoverModels } from "../../src/models/catalog.ts";
import { choosePanel } from "../../src/models/panel.ts";
import { sizeInName } from "../../src/models/preference.ts";
import { json, startVendor } from "../fakes/vendor.ts";

// Written by hand after the services' lists. `id=n` is an output price, or for Ollama a size.
const LISTS = {
  openrouter: `openrouter/auto=-1 openai/gpt-oss-120b=0.2 openai/gpt-oss-120b:free=0 openai/gpt-oss-20b=0.1
    openai/gpt-oss-safeguard-20b=0.3 openai/gpt-6-astra=50 openai/gpt-6.1-sol=10 openai/gpt-6-luna=0.5
    openai/gpt-5.4-pro=180 openai/o1-pro=600 openai/gpt-5.3-codex=14 openai/gpt-4o-mini=0.6 openai/gpt-audio=10
    anthropic/claude-opus-4.1=75 anthropic/claude-opus-5.5=20 anthropic/claude-fable-5=50
    anthropic/claude-sonnet-5.5=10 anthropic/claude-sonnet-4.5=15 anthropic/claude-haiku-5.5=5 anthropic/claude-3-haiku=1.25
    google/gemini-4-argon=20 google/gemini-3.8-flash=3.75 google/gemini-3.5-flash-lite=1 google/gemini-2.5-pro=10
    google/gemini-3.1-flash-image=3 google/gemma-3-4b-it=0.1 x-ai/grok-4.7=6 x-ai/grok-4.1-fast=0.5 x-ai/grok-code-fast-1=1.5
    deepseek/deepseek-v4-pro=2 deepseek/deepseek-r1-distill-llama-70b=0.8 qwen/qwen3-coder-480b=1 qwen/qwen3-max=4
    tngtech/deepseek-r1t2-chimera=1 nousresearch/hermes-3-llama-3.1-405b=1 meta-llama/llama-3.2-1b-instruct=0.1`,
  ollama: `deepseek-r1:1.5b=1.8B llama3.2:latest=3.2B llama3.3:latest=70.6B qwen3:32b=32.8B qwen3:4b=4.0B
    qwen3-coder:30b=30.5B gemma3:27b=27.4B gemma3:270m=268.10M gpt-oss:20b=20.9B nomic-embed-text:latest=137M
    glm-4.6:cloud=355B`,
  mistral: `mistral-embed mistral-ocr-latest mistral-moderation-latest voxtral-mini-latest codestral-latest
    devstral-medium-latest zai-glm-5-2 open-mistral-nemo ministral-8b-latest mistral-small-latest
    mistral-small-2603 magistral-medium-latest mistral-medium-2508 mistral-medium-latest mistral-medium-3-5
    mistral-large-2411 mistral-large-latest mistral-large-4`,
  "openai-compatible": `canopylabs/orpheus-v1-english playai-tts whisper-large-v3 allam-2-7b groq/compound
    groq/compound-mini meta-llama/llama-prompt-guard-2-86m llama-3.1-8b-instant llama-3.3-70b-versatile
    openai/gpt-oss-20b openai/gpt-oss-safeguard-20b openai/gpt-oss-120b qwen/qwen3-32b`,
  openai: `dall-e-3 tts-1 sora-2 gpt-realtime o1-pro o3 o4-mini gpt-3.5-turbo gpt-4o gpt-4o-2024-08-06 gpt-5-nano
    gpt-5-chat-latest gpt-5.3-codex gpt-5.4-pro gpt-6-astra gpt-6-luna gpt-6.1-sol gpt-6.2-sol ft:gpt-4o:acme::x1`,
  anthropic: `claude-fable-5-2 claude-fable-5 claude-opus-5-5 claude-sonnet-5-5 claude-haiku-5-5
    claude-haiku-4-5-20251001 claude-opus-4-1-20250805`,
  google: `gemini-2.5-pro gemini-2.5-flash-preview-tts gemma-3-27b-it gemini-flash-latest gemini-3.1-pro-preview
    gemini-3.5-flash-lite gemini-3.8-flash gemini-4-argon gemini-4-neon nano-banana-pro-preview`,
};

async function serving(type, text = LISTS[type]) {
  const rows = text.split(/\s+/).map((row) => row.split("="));
  const data = rows.map(([id, usd]) => ({ id, pricing: { prompt: 0, completion: usd / 1e6 } }));
  const models = rows.map(([name, size]) => ({
    name,
    supportedGenerationMethods: ["generateContent"],
    details: { parameter_size: size },
  }));
  const { provider } = await startVendor(type, (response, request) => {
    const isNative = type === "google" || request.url === "/api/tags";
    json(200, isNative ? { models } : { data })(response, request);
  });
  return provider;
}

/** Each family's seat, then the referee. */
function cast(catalog, tier) {
  const { seats, referee } = choosePanel(catalog, 3, { tier });
  return [...new Set(seats), referee].map(({ id }) => id.replace(/.*\//, "")).join(" ");
}

test.each([
  [
    "openrouter",
    "claude-haiku-5.5 gpt-6-luna gemini-3.5-flash-lite grok-4.1-fast",
    "claude-sonnet-5.5 gpt-6.1-sol gemini-3.8-flash grok-4.7",
    "claude-opus-5.5 gpt-6-astra gemini-4-argon grok-4.7",
  ],
  [
    "ollama",
    "llama3.2:latest qwen3:4b gemma3:270m deepseek-r1:1.5b",
    "llama3.3:latest qwen3:32b gemma3:27b gpt-oss:20b",
    "llama3.3:latest qwen3:32b gemma3:27b gpt-oss:20b",
  ],
  [
    "mistral",
    "mistral-small-latest mistral-small-latest",
    "mistral-large-4 mistral-large-4",
    "mistral-large-4 mistral-large-4",
  ],
  [
    "openai-compatible",
    "gpt-oss-20b qwen3-32b llama-3.1-8b-instant gpt-oss-20b",
    "gpt-oss-120b qwen3-32b llama-3.3-70b-versatile gpt-oss-120b",
    "gpt-oss-120b qwen3-32b llama-3.3-70b-versatile gpt-oss-120b",
  ],
  [
    "openai anthropic google",
    "claude-haiku-5-5 gpt-6-luna gemini-3.5-flash-lite claude-haiku-5-5",
    "claude-sonnet-5-5 gpt-6.1-sol gemini-3.8-flash claude-sonnet-5-5",
    "claude-opus-5-5 gpt-6-astra gemini-4-argon claude-opus-5-5",
  ],
])("%s seats what a person would at each tier", async (types, ...panels) => {
  const providers = await Promise.all(types.split(" ").map((type) => serving(type)));
  const catalog = await discoverModels({ providers, models: [], referee: null });
  expect(["light", "medium", "heavy"].map((tier) => cast(catalog, tier))).toEqual(panels);
});

test.each([
  ["openrouter", "openai/gpt-oss-120b=0.2 openai/gpt-6.1-sol=10", "gpt-6.1-sol"],
  ["ollama", "deepseek-r1:1.5b=1.8B qwen3:14b=14.8B", "qwen3:14b"],
  ["ollama", "deepseek-r1:1.5b=1.8B", "deepseek-r1:1.5b"],
  ["mistral", "zai-glm-5-2", "zai-glm-5-2"],
])("heavy on %s with only %s is all %s", async (type, list, id) => {
  const providers = [await serving(type, list)];
  const catalog = await discoverModels({ providers, models: [], referee: null });
  expect(cast(catalog, "heavy")).toBe(`${id} ${id}`);
});

test.each([
  ["deepseek-coder:6.3b", 6.3],
  ["qwen3-235b-a22b", 235],
  ["mixtral:8x7b", 56],
  ["gemma3n:e4b", 4],
  ["gemma3:270m", 0.27],
  ["qwen2.5-1m", undefined],
  ["gpt-4o", undefined],
])("the size in %s is %s", (name, size) => {
  expect(sizeInName(name)).toBe(size);
});

test.each([
  ["openrouter", { id: "x-ai/grok-4.7", context_length: 77_000 }, 77_000],
  ["anthropic", { id: "claude-sonnet-5-5", max_input_tokens: 77_000 }, 77_000],
  ["anthropic", { id: "claude-haiku-4-5", max_input_tokens: 0 }, 200_000],
  ["google", { name: "models/gemini-2.5-pro", inputTokenLimit: 77_000 }, 77_000],
  ["mistral", { id: "mistral-large-latest", max_context_length: 77_000 }, 77_000],
  ["openai", { id: "gpt-4o" }, 128_000],
  ["openai-compatible", { id: "gpt-4o", max_model_len: 77_000 }, 77_000],
  ["openai-compatible", { id: "gpt-4o" }, undefined],
])("%s lists %o, whose window is %s", async (type, entry, windowTokens) => {
  const models = [{ ...entry, supportedGenerationMethods: ["generateContent"] }];
  const { provider } = await startVendor(type, json(200, { data: [entry], models }));
  const catalog = await discoverModels({ providers: [provider], models: [], referee: null });
  expect(catalog.models.map((it) => it.windowTokens)).toEqual([windowTokens]);
});
