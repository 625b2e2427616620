import type { ProviderSettings } from "../../src/config/providers.ts";
import { SHORT_CALL_TOKENS } from "../../src/engine/record/model.ts";
import { createCaller, type CallModel } from "../../src/models/call.ts";

export const PROMPT = "Should we buy Initech?";

export const SHORT = { maxOutputTokens: SHORT_CALL_TOKENS };

type Overrides = Partial<Parameters<CallModel>[0]> & { id?: string };

/** One call to a model that costs $1 in and $10 out per million tokens. */
export function ask(
  provider: ProviderSettings,
  { id = "some-model", ...overrides }: Overrides = {},
) {
  return createCaller([provider])({
    model: { provider: provider.name, id, family: "Any", price: { input: 1, output: 10 } },
    prompt: PROMPT,
    schema: null,
    effort: "low",
    maxOutputTokens: 4000,
    timeoutMs: 60_000,
    signal: new AbortController().signal,
    ...overrides,
  });
}
