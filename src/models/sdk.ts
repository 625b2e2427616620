import type { LanguageModel } from "ai";
import { LRUCache } from "lru-cache";
import type { ProviderSettings } from "../config/providers.ts";
import type { ProviderType } from "../config/vendors.ts";

type SdkModel = Extract<LanguageModel, { specificationVersion: "v4" }>;
export type SdkOptions = Parameters<SdkModel["doStream"]>[0];
export type SdkStream = Awaited<ReturnType<SdkModel["doStream"]>>["stream"];
export type SdkPart = SdkStream extends ReadableStream<infer Part> ? Part : never;

type Tuning = Pick<SdkOptions, "reasoning" | "providerOptions" | "includeRawChunks">;

/** One provider package, set up for one provider. */
export interface Sdk {
  model(id: string): SdkModel;
  /** Asks for low reasoning only where that is accepted and stays inside the token limit. */
  tune(id: string, maxOutputTokens: number): Tuning;
}

interface Connection {
  baseURL: string;
  apiKey: string;
}

const LOW: Tuning = { reasoning: "low" };
/** The least thinking budget that Claude takes, and enough for Gemini 2.5. */
const THINKING_TOKENS = 1024;

const LOADERS: Record<ProviderType, (to: Connection, provider: ProviderSettings) => Promise<Sdk>> =
  {
    async openai(connection) {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // The package asks for reasoning summaries by default, and we never show them.
      const providerOptions = { openai: { store: false, reasoningSummary: null } };
      return { model: createOpenAI(connection), tune: () => ({ ...LOW, providerOptions }) };
    },
    async anthropic(connection) {
      const { createAnthropic, anthropicModelCapabilities } = await import("@ai-sdk/anthropic");
      // Older models take a thinking budget, which the package adds on top of the limit.
      const thinksAdaptively = (id: string): boolean =>
        anthropicModelCapabilities(id)?.endpoints.messages?.capabilities.reasoning?.adaptive ===
        true;
      return {
        model: createAnthropic(connection),
        tune: (id) => (thinksAdaptively(id) ? LOW : {}),
      };
    },
    async google(connection) {
      const { createGoogle } = await import("@ai-sdk/google");
      return { model: createGoogle(connection), tune: tuneGemini };
    },
    async xai(connection) {
      const { createXai } = await import("@ai-sdk/xai");
      // Grok 3 and 4 refuse an effort, which the package would send to any id that it does not know.
      const takesEffort = /^grok-(4\.[3-9]|[5-9])/;
      return { model: createXai(connection), tune: (id) => (takesEffort.test(id) ? LOW : {}) };
    },
    async mistral(connection) {
      const { createMistral } = await import("@ai-sdk/mistral");
      // The package rounds "low" up to "high".
      return { model: createMistral(connection), tune: () => ({}) };
    },
    async deepseek(connection) {
      const { createDeepSeek } = await import("@ai-sdk/deepseek");
      // An effort would switch thinking on for the one model that is named for having it off.
      return {
        model: createDeepSeek(connection),
        tune: (id) => (id === "deepseek-chat" ? {} : LOW),
      };
    },
    async openrouter(connection) {
      const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
      const openrouter = createOpenRouter({ ...connection, compatibility: "strict" });
      return { model: (id) => openrouter.chat(id), tune: tuneOpenRouter };
    },
    ollama: loadCompatible,
    "openai-compatible": loadCompatible,
  };

/** Imports the provider's package, so that a process holds only those that it uses. */
export async function loadSdk(provider: ProviderSettings): Promise<Sdk> {
  // Both are always passed: left out, a package would read them from the process's environment.
  const connection = { baseURL: provider.baseUrl, apiKey: provider.apiKey ?? "none" };
  const sdk = await LOADERS[provider.type](connection, provider);
  // Making a model builds its schemas, which costs more than a call does.
  const models = new LRUCache<string, SdkModel>({ max: 100, memoMethod: (id) => sdk.model(id) });
  return { ...sdk, model: (id) => models.memo(id) };
}

async function loadCompatible({ baseURL }: Connection, provider: ProviderSettings): Promise<Sdk> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const model = createOpenAICompatible({
    name: "compatible",
    baseURL,
    apiKey: provider.apiKey ?? undefined,
    includeUsage: true,
    supportsStructuredOutputs: true,
  });
  return { model, tune: () => ({}) };
}

function tuneGemini(id: string, maxOutputTokens: number): Tuning {
  if (/^gemini-([3-9]|(pro|flash)-latest)/.test(id)) return LOW;
  if (!/^gemini-2\.5-(?!flash-lite)/.test(id)) return {};
  // For these, "low" is a budget of 6,554 tokens, which could leave none for the answer.
  const thinkingBudget = Math.max(128, Math.min(THINKING_TOKENS, Math.floor(maxOutputTokens / 4)));
  return { providerOptions: { google: { thinkingConfig: { thinkingBudget } } } };
}

function tuneOpenRouter(_id: string, maxOutputTokens: number): Tuning {
  const hasRoomToThink = maxOutputTokens >= 2 * THINKING_TOKENS;
  return {
    // The package drops the common `reasoning` option, and a refusal shows only in raw chunks.
    providerOptions: hasRoomToThink ? { openrouter: { reasoning: { effort: "low" } } } : {},
    includeRawChunks: true,
  };
}
