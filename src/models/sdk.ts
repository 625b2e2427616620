import { LRUCache } from "lru-cache";
import { baseModelId, type ProviderSettings } from "../config/providers.ts";
import type { ProviderType } from "../config/vendors.ts";
import { loadAzure, loadBedrock, loadVertex } from "./clouds.ts";
import { fetchFor } from "./fetch.ts";
import type { ProviderConnection, Sdk, SdkModel } from "./sdk-types.ts";
import { claudeTuner, tuneGemini, tuneOpenAi, tuneOpenRouter } from "./tuning.ts";

type SdkType = Exclude<ProviderType, "ollama">;
export type SdkProvider = ProviderSettings & { type: SdkType };
type Loader = (connection: ProviderConnection, provider: ProviderSettings) => Promise<Sdk>;

/** From GPT-5.6. Earlier models cache for nothing, and refuse the option that turns it off. */
const BILLS_CACHE_WRITES = /^(ft:)?gpt-(5\.([6-9]|\d\d)|[6-9])/;

const LOADERS: Record<SdkType, Loader> = {
  async openai(connection) {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return {
      model: createOpenAI(connection),
      tune: (id, effort) => tuneOpenAi(effort, { skipsCache: BILLS_CACHE_WRITES.test(id) }),
    };
  },
  async anthropic(connection) {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return { model: createAnthropic(connection), tune: await claudeTuner() };
  },
  async google(connection) {
    const { createGoogle } = await import("@ai-sdk/google");
    return { model: createGoogle(connection), tune: tuneGemini };
  },
  async xai(connection) {
    const { createXai } = await import("@ai-sdk/xai");
    // Grok 3 and 4 refuse an effort, which the package would send to any id that it does not know.
    const takesEffort = /^grok-(4\.[3-9]|[5-9])/;
    return {
      model: createXai({ ...connection, fetch: withoutStoring(connection.fetch) }),
      tune: (id, reasoning) => (takesEffort.test(id) ? { reasoning } : {}),
    };
  },
  async mistral(connection) {
    const { createMistral } = await import("@ai-sdk/mistral");
    const takesLow = /^(mistral-large-4|zai-glm-(5|5-3.*|latest)$)/;
    // These take only "none" and "high". The package would round up, and send to older ids too.
    const takesHigh = /^(magistral-.*-latest|mistral-(medium|small)-(latest|3|2[6-9])|zai-glm-5-2)/;
    return {
      model: createMistral(connection),
      tune: (id, reasoning) =>
        takesLow.test(id) || (reasoning === "high" && takesHigh.test(id)) ? { reasoning } : {},
    };
  },
  async deepseek(connection) {
    const { createDeepSeek } = await import("@ai-sdk/deepseek");
    // An effort would switch thinking on for the one model that is named for having it off.
    return {
      model: createDeepSeek(connection),
      tune: (id, reasoning) => (id === "deepseek-chat" ? {} : { reasoning }),
    };
  },
  async openrouter(connection) {
    const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
    const openrouter = createOpenRouter({ ...connection, compatibility: "strict" });
    return { model: (id) => openrouter.chat(id), tune: tuneOpenRouter };
  },
  azure: loadAzure,
  bedrock: loadBedrock,
  vertex: loadVertex,
  "openai-compatible": loadCompatible,
};

/** Ollama has a client of our own, in ollama.ts. */
export function usesSdk(provider: ProviderSettings): provider is SdkProvider {
  return provider.type !== "ollama";
}

/** Imports the provider's package, so that a process holds only those that it uses. */
export async function loadSdk(provider: SdkProvider): Promise<Sdk> {
  // Both are always passed: left out, a package would read them from the process's environment.
  const connection = {
    baseURL: provider.baseUrl,
    apiKey: provider.apiKey ?? "none",
    fetch: fetchFor(provider),
  };
  const sdk = await LOADERS[provider.type](connection, provider);
  // Making a model builds its schemas, which costs more than a call does.
  const models = new LRUCache<string, SdkModel>({ max: 100, memoMethod: (id) => sdk.model(id) });
  return { ...sdk, model: (id) => models.memo(id) };
}

/**
 * xAI otherwise keeps each prompt and reply for 30 days. The package's own option would also ask
 * every model for its encrypted reasoning, which we never use.
 */
function withoutStoring(send: typeof fetch): typeof fetch {
  return (url, init) => {
    const body = JSON.parse(init?.body as string) as object;
    return send(url, { ...init, body: JSON.stringify({ ...body, store: false }) });
  };
}

async function loadCompatible(
  connection: ProviderConnection,
  provider: ProviderSettings,
): Promise<Sdk> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const model = createOpenAICompatible({
    name: "compatible",
    ...connection,
    apiKey: provider.apiKey ?? undefined,
    includeUsage: true,
    supportsStructuredOutputs: true,
  });
  // Every host of gpt-oss takes an effort. For other models, many answer one with an error.
  return {
    model,
    tune: (id, reasoning) => (/gpt-oss/i.test(baseModelId(provider, id)) ? { reasoning } : {}),
  };
}
