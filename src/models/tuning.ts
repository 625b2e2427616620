import type { Tuning } from "./sdk-types.ts";

export const LOW: Tuning = { reasoning: "low" };
/** The least thinking budget that Claude takes, and enough for Gemini 2.5. */
const THINKING_TOKENS = 1024;

/** The package asks for reasoning summaries by default, and we never show them. */
export const OPENAI_TUNING: Tuning = {
  ...LOW,
  providerOptions: { openai: { store: false, reasoningSummary: null } },
};

/** Older models take a thinking budget, which the package adds on top of the limit. */
export async function claudeTuner(): Promise<(id: string) => Tuning> {
  const { anthropicModelCapabilities } = await import("@ai-sdk/anthropic");
  return (id) => {
    // Bedrock and Vertex put their own prefixes and versions around Anthropic's id.
    const own = id.replace(/^.*anthropic\./, "").replace(/(-v\d|@).*/, "");
    const { reasoning } = anthropicModelCapabilities(own)?.endpoints.messages?.capabilities ?? {};
    return reasoning?.adaptive === true ? LOW : {};
  };
}

export function tuneGemini(id: string, maxOutputTokens: number): Tuning {
  if (/^gemini-([3-9]|(pro|flash)-latest)/.test(id)) return LOW;
  if (!/^gemini-2\.5-(?!flash-lite)/.test(id)) return {};
  // For these, "low" is a budget of 6,554 tokens, which could leave none for the answer.
  const thinkingBudget = Math.max(128, Math.min(THINKING_TOKENS, Math.floor(maxOutputTokens / 4)));
  return { providerOptions: { google: { thinkingConfig: { thinkingBudget } } } };
}

export function tuneOpenRouter(_id: string, maxOutputTokens: number): Tuning {
  const hasRoomToThink = maxOutputTokens >= 2 * THINKING_TOKENS;
  return {
    // The package drops the common `reasoning` option, and a refusal shows only in raw chunks.
    providerOptions: hasRoomToThink ? { openrouter: { reasoning: { effort: "low" } } } : {},
    includeRawChunks: true,
  };
}
