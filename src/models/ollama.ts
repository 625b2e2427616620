import { z } from "zod";
import type { ProviderSettings } from "../config/providers.ts";
import { tokensAtMost } from "../engine/ceiling.ts";
import type { Effort } from "../engine/record/model.ts";
import { fetchFor } from "./fetch.ts";
import type { SdkOptions, SdkPart } from "./sdk-types.ts";

// Ollama's own API. Its OpenAI-style one cannot set the window, and cuts a prompt that does not fit.

/** Ollama reloads a model whenever its window changes. This one holds every round of most councils. */
const LEAST_WINDOW_TOKENS = 16_384;

const chunk = z.object({
  model: z.string().optional(),
  message: z.object({ content: z.string() }).optional(),
  done: z.boolean().default(false),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
  error: z.string().optional(),
});

interface OllamaRequest {
  id: string;
  prompt: string;
  base64Image: string | undefined;
  responseFormat: SdkOptions["responseFormat"];
  effort: Effort;
  maxOutputTokens: number;
  signal: AbortSignal;
}

/** Ollama takes one request at a time unless told otherwise. The rest wait in our queue, where no clock runs. */
export function providerConcurrency({ type, concurrency }: ProviderSettings): number | undefined {
  return concurrency ?? (type === "ollama" ? 1 : undefined);
}

/** Streams a reply as a provider package would, and rejects as one does when turned away. */
export async function streamFromOllama(
  provider: ProviderSettings,
  request: OllamaRequest,
): Promise<AsyncIterable<SdkPart>> {
  const { prompt, maxOutputTokens } = request;
  const usual = windowFor(tokensAtMost(prompt) + maxOutputTokens);
  // A table of digits can take a token for each byte.
  const widest = windowFor(Buffer.byteLength(prompt) + maxOutputTokens);
  let response = await post(provider, request, usual);
  if (widest > usual && (await isTooLong(response))) {
    response = await post(provider, request, widest);
  }
  if (response.ok && response.body) return partsOf(response.body);
  throw Object.assign(new Error("Ollama turned the request away"), {
    statusCode: response.status,
    responseBody: await response.text(),
    responseHeaders: Object.fromEntries(response.headers),
  });
}

/** Ollama lowers this to what the model was trained for. */
function windowFor(tokens: number): number {
  return Math.max(LEAST_WINDOW_TOKENS, 2 ** Math.ceil(Math.log2(tokens)));
}

async function isTooLong(response: Response): Promise<boolean> {
  return response.status === 400 && /context (length|size)/.test(await response.clone().text());
}

function post(
  provider: ProviderSettings,
  { id, prompt, base64Image, responseFormat, effort, maxOutputTokens, signal }: OllamaRequest,
  windowTokens: number,
): Promise<Response> {
  const { baseUrl, apiKey } = provider;
  const format: unknown = responseFormat?.type === "json" ? responseFormat.schema : undefined;
  return fetchFor(provider)(baseUrl.replace(/\/v1$/, "/api/chat"), {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(apiKey !== null && { authorization: `Bearer ${apiKey}` }),
    },
    body: JSON.stringify({
      model: id,
      messages: [{ role: "user", content: prompt, images: base64Image && [base64Image] }],
      stream: true,
      format,
      think: thinking(id, effort),
      // Left on, these drop the start of the prompt, before the reply or during it.
      truncate: false,
      shift: false,
      options: { num_ctx: windowTokens, num_predict: maxOutputTokens },
    }),
    signal,
  });
}

/** gpt-oss takes a level and cannot stop thinking. Another model thinks, if it can, unless told not to. */
function thinking(id: string, effort: Effort): Effort | false | undefined {
  if (/gpt-oss/i.test(id)) return effort;
  // A model that cannot think refuses `true`.
  return effort === "high" ? undefined : false;
}

async function* partsOf(body: NonNullable<Response["body"]>): AsyncIterable<SdkPart> {
  for await (const line of linesOf(body)) {
    const event = read(line);
    if (!event) return;
    if (event.error) yield { type: "error", error: { message: event.error } };
    if (event.message) yield { type: "text-delta", id: "text", delta: event.message.content };
    if (!event.done) continue;
    yield { type: "response-metadata", modelId: event.model };
    yield finishOf(event);
  }
}

async function* linesOf(body: NonNullable<Response["body"]>): AsyncIterable<string> {
  let rest = "";
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.filter((line) => line.trim() !== "");
  }
  if (rest !== "") yield rest;
}

/** The parser's error would quote the line, and a model's words must not decide a failure's kind. */
function read(line: string): z.infer<typeof chunk> | null {
  try {
    return chunk.parse(JSON.parse(line));
  } catch {
    return null;
  }
}

function finishOf(event: z.infer<typeof chunk>): SdkPart {
  const { done_reason: raw = "stop", prompt_eval_count: input, eval_count: output } = event;
  return {
    type: "finish",
    finishReason: { unified: raw === "stop" || raw === "length" ? raw : "other", raw },
    usage: {
      inputTokens: { total: input, noCache: input, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: output, text: output, reasoning: 0 },
    },
  };
}
