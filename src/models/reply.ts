import { z } from "zod";
import { type FailureKind, REPLY_CHARACTERS, type Usage } from "../engine/record/model.ts";
import { readSymptom, type Symptom } from "./failure.ts";
import type { SdkPart } from "./sdk-types.ts";

type FinishPart = Extract<SdkPart, { type: "finish" }>;

/** The fields of a stream's last part that `generateText` reports too. */
interface Finish extends Pick<FinishPart, "providerMetadata"> {
  finishReason: Pick<FinishPart["finishReason"], "unified">;
  usage: {
    inputTokens: { total?: number; cacheRead?: number; cacheWrite?: number };
    outputTokens: { total?: number };
    raw?: Record<string, unknown>;
  };
}

/** What a model delivered before its call ended, in whatever way. */
export interface ModelReply {
  text: string;
  answeredBy: string | null;
  refused: boolean;
  finish: Finish | null;
  error: Symptom | null;
}

export const EMPTY_REPLY: Readonly<ModelReply> = {
  text: "",
  answeredBy: null,
  refused: false,
  finish: null,
  error: null,
};

export async function readStream(stream: AsyncIterable<SdkPart>): Promise<ModelReply> {
  const reply: ModelReply = { ...EMPTY_REPLY };
  const commentary = new Set<string>();
  try {
    for await (const part of stream) {
      if (part.type === "text-delta" && !commentary.has(part.id)) reply.text += part.delta;
      else if (part.type === "text-start" && isCommentary(part)) commentary.add(part.id);
      else if (part.type === "response-metadata")
        reply.answeredBy = part.modelId ?? reply.answeredBy;
      else if (part.type === "raw") reply.refused ||= refusalChunk.safeParse(part.rawValue).success;
      else if (part.type === "finish") reply.finish = part;
      else if (part.type === "error") reply.error ??= readSymptom(part.error);
      if (reply.text.length > REPLY_CHARACTERS) return { ...reply, text: limitText(reply.text) };
    }
  } catch (error) {
    reply.error ??= readSymptom(error);
  }
  return reply;
}

/** Keeps one character too many, by which `replyFlaw` knows that the text was cut. */
export function limitText(text: string): string {
  return text.slice(0, REPLY_CHARACTERS + 1);
}

/** OpenAI can send a message about what it is going to do before the answer. */
export function isCommentary(part: Pick<FinishPart, "providerMetadata">): boolean {
  const { openai, azure } = part.providerMetadata ?? {};
  return (openai ?? azure)?.phase === "commentary";
}

const refusalChunk = z.object({
  choices: z.tuple([z.object({ delta: z.object({ refusal: z.string().min(1) }) })]),
});

/** Why a reply that carried no error is still no answer. Null for a good one. */
export function replyFlaw({ text, refused, finish }: ModelReply): FailureKind | null {
  const reason = finish?.finishReason.unified;
  if (refused || reason === "content-filter") return "refused";
  if (reason === "length" || text.length > REPLY_CHARACTERS) return "cut-off";
  if (reason !== "stop") return "unavailable";
  return text.trim() === "" ? "blank" : null;
}

export function replyUsage({ finish }: ModelReply): Usage | null {
  const inputTokens = finish && promptTokensIn(finish.usage);
  const outputTokens = finish?.usage.outputTokens.total;
  // No prompt is free: zero input means that the server does not count.
  if (!inputTokens || outputTokens === undefined) return null;
  // Some compatible servers leave reasoning out of the output count, but not out of the total.
  const total = finish?.usage.raw?.total_tokens;
  const beyondInput = typeof total === "number" ? total - inputTokens : 0;
  return { inputTokens, outputTokens: Math.max(outputTokens, beyondInput) };
}

const count = z.number().catch(0);
const cacheCounts = z.object({
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  completion_tokens: count,
  total_tokens: count,
});

/** Some gateways leave cached tokens out of the prompt's count, as Anthropic's own API does. */
function promptTokensIn({ inputTokens, raw }: Finish["usage"]): number {
  const { total: counted = 0, cacheRead = 0 } = inputTokens;
  const counts = cacheCounts.parse(raw ?? {});
  const cached =
    Math.max(cacheRead, counts.cache_read_input_tokens) + counts.cache_creation_input_tokens;
  const areApart =
    cached > counted || counts.total_tokens === counted + cached + counts.completion_tokens;
  return areApart ? counted + cached : counted;
}

const XAI_TICKS_PER_USD = 1e10;
const openRouterUsage = z.object({
  cost: z.number().min(0),
  costDetails: z.object({ upstreamInferenceCost: z.number().nullish() }).nullish(),
});

export function reportedCostUsd({ finish }: ModelReply): number | null {
  const { xai, openrouter } = finish?.providerMetadata ?? {};
  if (typeof xai?.costInUsdTicks === "number") return xai.costInUsdTicks / XAI_TICKS_PER_USD;
  const usage = openrouter && openRouterUsage.safeParse(openrouter.usage).data;
  if (!usage) return null;
  // With the operator's own vendor key, `cost` is only the router's fee and the vendor bills the rest.
  const upstream = usage.costDetails?.upstreamInferenceCost ?? 0;
  const isOwnKey = finish?.usage.raw?.is_byok ?? upstream > 2 * usage.cost;
  return isOwnKey === true ? usage.cost + upstream : usage.cost;
}
