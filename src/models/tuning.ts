import type { Effort } from "../engine/record/model.ts";
import type { Tuning } from "./sdk-types.ts";

/** The least thinking budget that Claude takes. */
const THINKING_TOKENS = 1024;
/** The share of a reply's limit that Gemini 2.5 may think for, and the most in tokens. */
const GEMINI_BUDGETS: Record<Effort, [share: number, most: number]> = {
  low: [0.25, THINKING_TOKENS],
  medium: [0.4, 4096],
  high: [0.6, 16_384],
};

export function tuneOpenAi(reasoning: Effort, { skipsCache = false } = {}): Tuning {
  const openai = {
    store: false,
    // The package asks for summaries by default, and we never show them.
    reasoningSummary: null,
    // This mode caches only the parts of a prompt that are marked, and we mark none.
    ...(skipsCache && { promptCacheOptions: { mode: "explicit" } }),
  };
  return { reasoning, providerOptions: { openai } };
}

/** Older models take a thinking budget, which the package adds on top of the limit. */
export async function claudeTuner(): Promise<(id: string, effort: Effort) => Tuning> {
  const { anthropicModelCapabilities } = await import("@ai-sdk/anthropic");
  return (id, effort) => {
    // Bedrock and Vertex put their own prefixes and versions around Anthropic's id.
    const own = id.replace(/^.*anthropic\./, "").replace(/(-v\d|@).*/, "");
    const { reasoning } = anthropicModelCapabilities(own)?.endpoints.messages?.capabilities ?? {};
    return reasoning?.adaptive === true ? { reasoning: effort } : {};
  };
}

export function tuneGemini(id: string, effort: Effort, maxOutputTokens: number): Tuning {
  if (/^gemini-([3-9]|(pro|flash)-latest)/.test(id)) return { reasoning: effort };
  if (!/^gemini-2\.5-(?!flash-lite)/.test(id)) return {};
  // For these, "low" is a budget of 6,554 tokens, which could leave none for the answer.
  const [share, most] = GEMINI_BUDGETS[effort];
  const thinkingBudget = Math.max(128, Math.min(most, Math.floor(maxOutputTokens * share)));
  return { providerOptions: { google: { thinkingConfig: { thinkingBudget } } } };
}

export function tuneOpenRouter(_id: string, effort: Effort, maxOutputTokens: number): Tuning {
  const hasRoomToThink = maxOutputTokens >= 2 * THINKING_TOKENS;
  return {
    // The package drops the common `reasoning` option, and a refusal shows only in raw chunks.
    providerOptions: hasRoomToThink ? { openrouter: { reasoning: { effort } } } : {},
    includeRawChunks: true,
  };
}
