import { z } from "zod";
import type { ProviderSettings } from "../config/providers.ts";
import {
  type CallResult,
  usageCost,
  type Effort,
  type Failure,
  type Model,
  SHORT_CALL_TOKENS,
} from "../engine/record/model.ts";
import type { Image } from "../engine/record/source.ts";
import { BAD_CERTIFICATE, PROXY_REFUSAL } from "./causes.ts";
import { classify, describeFailure, missingKey, readSymptom, toFailure } from "./failure.ts";
import { generateReply } from "./generate.ts";
import { streamFromOllama } from "./ollama.ts";
import { replyFlaw, readStream, type ModelReply, reportedCostUsd, replyUsage } from "./reply.ts";
import type { Sdk, SdkOptions, SdkRequest } from "./sdk-types.ts";
import { loadSdk, type SdkProvider, usesSdk } from "./sdk.ts";
import { phrase } from "../words/words.ts";

interface CallRequest {
  model: Model;
  prompt: string;
  image?: Image | undefined;
  /** Only sent to the vendor. The reply comes back as text, whatever its shape. */
  schema: z.ZodType | null;
  effort: Effort;
  /** Covers reasoning as well as the answer. */
  maxOutputTokens: number;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Makes one request and never rejects. The record stores each attempt, so the rules do the retrying. */
export type CallModel = (request: CallRequest) => Promise<CallResult>;

/** OpenAI, Azure and Anthropic bill input that they write to a cache at a quarter more. */
const CACHE_WRITE_SURCHARGE = 0.25;

const sdks = new WeakMap<ProviderSettings, Promise<Sdk>>();
const responseFormats = new WeakMap<z.ZodType, SdkOptions["responseFormat"]>();

export function createCaller(providers: ProviderSettings[]): CallModel {
  return async (request) => {
    const provider = providers.find(({ name }) => name === request.model.provider);
    if (!provider) {
      const said = phrase(
        "{provider} is not set up on this worker. Give every process the same keys and council.yaml.",
        { provider: request.model.provider },
      );
      return unanswered(toFailure("bad-key", said), 0);
    }
    const obstacle = request.signal.aborted
      ? describeFailure("aborted", provider)
      : missingKey(provider);
    return obstacle ? unanswered(obstacle, 0) : call(provider, request);
  };
}

/** Loads the provider packages now, so that the first council does not wait for them. */
export async function preload(providers: ProviderSettings[]): Promise<void> {
  await Promise.all(providers.filter(usesSdk).map(sdkFor));
}

function sdkFor(provider: SdkProvider): Promise<Sdk> {
  const sdk = sdks.get(provider) ?? loadSdk(provider);
  sdks.set(provider, sdk);
  return sdk;
}

async function call(provider: ProviderSettings, request: CallRequest): Promise<CallResult> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), request.timeoutMs);
  const signal = AbortSignal.any([request.signal, deadline.signal]);
  const interruption = (): Failure | null =>
    signal.aborted
      ? describeFailure(request.signal.aborted ? "aborted" : "timeout", provider)
      : null;
  try {
    const reply = await ask(provider, request, signal);
    const failure = failureIn(reply, provider);
    return answered(reply, request.model, failure && (interruption() ?? failure));
  } catch (error) {
    const symptom = {
      ...readSymptom(error),
      hadSchema: formatFor(provider, request) !== undefined,
    };
    const wasTurnedAway = (symptom.status ?? 0) >= 400 || neverConnected(symptom.text);
    const result = unanswered(
      interruption() ?? classify(provider, symptom),
      wasTurnedAway ? 0 : null,
    );
    return wasTurnedAway ? { ...result, turnedAway: true } : result;
  } finally {
    clearTimeout(timer);
  }
}

function neverConnected(text: string): boolean {
  return [/ECONNREFUSED|ENOTFOUND|EAI_AGAIN/, BAD_CERTIFICATE, PROXY_REFUSAL].some((it) =>
    it.test(text),
  );
}

/** The one place that chooses between a whole reply and a streamed one. */
async function ask(
  provider: ProviderSettings,
  request: CallRequest,
  signal: AbortSignal,
): Promise<ModelReply> {
  const { model, prompt, image, effort, maxOutputTokens } = request;
  const responseFormat = formatFor(provider, request);
  if (!usesSdk(provider)) {
    const asked = { id: model.id, prompt, responseFormat, effort, maxOutputTokens, signal };
    return readStream(await streamFromOllama(provider, { ...asked, base64Image: image?.base64 }));
  }
  const sdk = await sdkFor(provider);
  const sdkModel = sdk.model(model.id);
  const sdkRequest: SdkRequest = {
    ...sdk.tune(model.id, effort, maxOutputTokens),
    prompt: [{ role: "user", content: [...imageParts(request), { type: "text", text: prompt }] }],
    responseFormat,
    maxOutputTokens,
    abortSignal: signal,
  };
  if (maxOutputTokens <= SHORT_CALL_TOKENS) return generateReply(sdkModel, sdkRequest);
  // `streamText` would double the processor time, for steps and retries that we do not use.
  const { stream } = await sdkModel.doStream(sdkRequest);
  return readStream(stream);
}

function imageParts({
  image,
}: CallRequest): { type: "file"; mediaType: string; data: { type: "data"; data: string } }[] {
  return image
    ? [{ type: "file", mediaType: image.mediaType, data: { type: "data", data: image.base64 } }]
    : [];
}

function formatFor(
  provider: ProviderSettings,
  { schema }: CallRequest,
): SdkOptions["responseFormat"] {
  if (!schema || provider.structuredOutput === false) return undefined;
  const format = responseFormats.get(schema) ?? { type: "json", schema: strictJsonSchema(schema) };
  responseFormats.set(schema, format);
  return format;
}

/** Strict mode wants closed objects with every field required, however lenient the parser is. */
function strictJsonSchema(schema: z.ZodType): object {
  return z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    override: ({ jsonSchema }) => {
      delete jsonSchema.default;
      if (!jsonSchema.properties) return;
      jsonSchema.required = Object.keys(jsonSchema.properties);
      jsonSchema.additionalProperties = false;
    },
  });
}

function failureIn(reply: ModelReply, provider: ProviderSettings): Failure | null {
  if (reply.error) return classify(provider, reply.error);
  const flaw = replyFlaw(reply);
  return flaw && describeFailure(flaw, provider);
}

function answered(reply: ModelReply, { price }: Model, failure: Failure | null): CallResult {
  const usage = replyUsage(reply);
  const surcharge = (reply.finish?.usage.inputTokens.cacheWrite ?? 0) * CACHE_WRITE_SURCHARGE;
  const billed = usage && { ...usage, inputTokens: usage.inputTokens + surcharge };
  const costUsd = reportedCostUsd(reply) ?? (billed && price && usageCost(billed, price));
  return { raw: reply.text, answeredBy: reply.answeredBy, usage, costUsd, failure };
}

function unanswered(failure: Failure, costUsd: number | null): CallResult {
  return { raw: "", answeredBy: null, usage: null, costUsd, failure };
}
