import { z } from "zod";
import type { ProviderSettings } from "../config/providers.ts";
import { isCloudType } from "../config/vendors.ts";
import type { Failure, Price } from "../engine/record/model.ts";
import { readSymptom, classify } from "./failure.ts";
import { fetchFor } from "./fetch.ts";
import { familyName, isOfKnownFamily, sizeInName } from "./preference.ts";
import { perMillion } from "./prices.ts";

/** Someone is waiting for the first council, and a healthy vendor lists its models at once. */
const TIMEOUT_MS = 5000;

const tokens = z.int().positive().optional().catch(undefined);

const entry = z.object({
  id: z.string(),
  // The window, as OpenRouter, Anthropic, Mistral, Groq and vLLM name it.
  context_length: tokens,
  max_input_tokens: tokens,
  max_context_length: tokens,
  context_window: tokens,
  max_model_len: tokens,
  pricing: z
    .object({ prompt: z.coerce.number(), completion: z.coerce.number() })
    .nullish()
    .catch(null),
  architecture: z
    .object({ output_modalities: z.array(z.string()) })
    .nullish()
    .catch(null),
  capabilities: z.object({ completion_chat: z.boolean().optional() }).nullish().catch(null),
});
type Entry = z.infer<typeof entry>;

// Ollama sends null for an empty list.
const openAiList = z
  .object({ data: z.array(entry).nullable() })
  .transform(({ data }) => data ?? []);

const googleList = z
  .object({
    models: z.array(
      z.object({
        name: z.string(),
        inputTokenLimit: tokens,
        supportedGenerationMethods: z.array(z.string()).default([]),
      }),
    ),
  })
  .transform(({ models }): Entry[] =>
    models
      .filter((model) => model.supportedGenerationMethods.includes("generateContent"))
      .map((model) => ({
        id: model.name.replace(/^models\//, ""),
        max_input_tokens: model.inputTokenLimit,
      })),
  );

const ollamaTags = z.object({
  models: z.array(
    z.object({ name: z.string(), details: z.object({ parameter_size: z.string() }) }),
  ),
});

/** Others on OpenRouter publish fine-tunes that carry a family's name. */
const MAKERS =
  /^(anthropic|openai|google|x-ai|deepseek|mistralai|qwen|moonshotai|z-ai|meta-llama|meta|microsoft|amazon)\//;

const NOT_FOR_CHAT =
  /embed|rerank|moderation|guard|whisper|transcribe|audio|realtime|imag(e|ine)|dall-e|video|robotics|computer-use|deep-research|multi-agent|voxtral|orpheus|playai|speech|lyria|banana|minilm|turbo-instruct|\b(tts|ocr|live|search|sora|veo|bge|babbage|davinci)\b/i;

export interface OfferedModel {
  id: string;
  /** Set only when the list itself gives one. */
  price: Price | null;
  /** Billions of parameters, where the server says. */
  size: number | undefined;
  windowTokens: number | undefined;
}

/** Azure's list holds every base model, deployed or not, whatever the provider's type. */
function isAzure({ type, baseUrl, query = "" }: ProviderSettings): boolean {
  const isAzureHost = /\.(openai|services\.ai|cognitiveservices)\.azure\.(com|us|cn)$/;
  return (
    type === "azure" ||
    isAzureHost.test(new URL(baseUrl).hostname) ||
    query.includes("api-version=")
  );
}

/** False where no list says which models this account may call. */
export function hasList(provider: ProviderSettings): boolean {
  return !isCloudType(provider.type) && !isAzure(provider);
}

/** Discovery leaves out fine-tunes and variants, which council.yaml may still name. */
export async function listAllIds(provider: ProviderSettings): Promise<string[]> {
  return (await fetchList(provider)).map(({ id }) => id);
}

/** The chat models that a provider lists. Rejects with a message that names the cause and the fix. */
export async function listModels(provider: ProviderSettings): Promise<OfferedModel[]> {
  const [entries, sizes] = await Promise.all([
    fetchList(provider),
    fetchSizes(provider),
    checkRouterKey(provider),
  ]);
  const chat = entries.filter(
    ({ id, capabilities, architecture }) =>
      !NOT_FOR_CHAT.test(id) &&
      capabilities?.completion_chat !== false &&
      (architecture?.output_modalities ?? []).every((output) => output === "text"),
  );
  const usual = chat.filter(({ id }) => isUsual(provider, id));
  return (usual.length > 0 ? usual : chat).map((model) => ({
    id: model.id,
    price: provider.type === "openrouter" ? routerPrice(model) : null,
    size: sizes.get(model.id),
    windowTokens:
      model.max_model_len ??
      model.context_length ??
      model.max_input_tokens ??
      model.max_context_length ??
      model.context_window,
  }));
}

/** A vendor's oddities, fine-tunes and free variants would each pass for a family and take a seat. */
function isUsual({ type }: ProviderSettings, id: string): boolean {
  if (type === "ollama" || type === "openai-compatible") return true;
  if (type === "google") return familyName(id) === "Gemini";
  if (type === "openrouter" && !MAKERS.test(id)) return false;
  return isOfKnownFamily(id) && !id.includes(":");
}

function routerPrice({ pricing }: Entry): Price | null {
  // A negative price marks a model that routes to others.
  if (!pricing || pricing.prompt < 0 || pricing.completion < 0) return null;
  return { input: perMillion(pricing.prompt), output: perMillion(pricing.completion) };
}

async function fetchList(provider: ProviderSettings): Promise<Entry[]> {
  const { name, type } = provider;
  const query = { google: "?pageSize=1000", anthropic: "?limit=1000" };
  const response = await get(
    provider,
    `/models${type === "google" || type === "anthropic" ? query[type] : ""}`,
  );
  if (!response.ok && response.status !== 404) throw await refusalOf(provider, response);
  const body: unknown = await response.json().catch(() => null);
  const list = (type === "google" ? googleList : openAiList).safeParse(body);
  if (list.success) return list.data;
  throw new Error(
    `${name} sent no list of models. Check its address, which often ends in /v1, or list its models in council.yaml.`,
  );
}

/** A tag such as `latest` hides the size. Without this list, the names have to do. */
async function fetchSizes(provider: ProviderSettings): Promise<Map<string, number>> {
  if (provider.type !== "ollama") return new Map();
  const baseUrl = provider.baseUrl.replace(/\/v1$/, "");
  const body: unknown = await get({ ...provider, baseUrl }, "/api/tags")
    .then((response) => response.json())
    .catch(() => null);
  return new Map(
    (ollamaTags.safeParse(body).data?.models ?? []).flatMap(({ name, details }) => {
      const size = sizeInName(details.parameter_size);
      return size === undefined ? [] : [[name, size]];
    }),
  );
}

/** OpenRouter lists its models to anyone, so the list does not test the key. */
async function checkRouterKey(provider: ProviderSettings): Promise<void> {
  if (provider.type !== "openrouter") return;
  const response = await get(provider, "/key");
  if (response.status === 401) throw await refusalOf(provider, response);
  await response.body?.cancel();
}

async function get(provider: ProviderSettings, path: string): Promise<Response> {
  const { name, baseUrl } = provider;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    return await fetchFor(provider)(baseUrl + path, { headers: keyHeaders(provider), signal });
  } catch (error) {
    const { kind, message } = classify(provider, readSymptom(error));
    if (kind === "blocked") throw new Error(message, { cause: error });
    throw new Error(
      `${name} could not be reached at ${new URL(baseUrl).origin}. Check the address, and that it is running.`,
      { cause: error },
    );
  }
}

function keyHeaders({ type, apiKey }: ProviderSettings): Record<string, string> {
  if (type === "anthropic") return { "x-api-key": apiKey ?? "", "anthropic-version": "2023-06-01" };
  if (apiKey === null) return {};
  if (type === "azure") return { "api-key": apiKey };
  return type === "google" ? { "x-goog-api-key": apiKey } : { authorization: `Bearer ${apiKey}` };
}

export class ListingRefused extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

async function refusalOf(provider: ProviderSettings, response: Response): Promise<Error> {
  const text = await response.text().catch(() => "");
  return new ListingRefused(classify(provider, { status: response.status, text, headers: {} }));
}
