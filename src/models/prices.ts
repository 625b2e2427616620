import type { ProviderType } from "../config/vendors.ts";
import type { Price } from "../engine/record/model.ts";

const HOUR_MS = 3_600_000;
/** Short enough to stay under every long-prompt surcharge. */
const SAMPLE = { input_tokens: 1000, output_tokens: 1000 };

const TABLE_NAMES: Partial<Record<ProviderType, string>> = { bedrock: "aws", vertex: "google" };

/** The list price from the bundled table, which is loaded only when it has to be asked. */
export async function lookUpPrice(type: ProviderType, id: string): Promise<Price | null> {
  if (type === "ollama") return /[:-]cloud$/.test(id) ? null : { input: 0, output: 0 };
  // Anyone can serve a model of any name, at any price.
  if (type === "openai-compatible") return null;

  const { calcPrice } = await import("@pydantic/genai-prices");
  // DeepSeek charges by the hour and the day, and a ceiling has to hold at the dearest.
  const hours = Array.from({ length: type === "deepseek" ? 7 * 24 : 1 }, (_, hour) => hour);
  const quotes = hours.flatMap((hour) => {
    const timestamp = new Date(Date.now() + hour * HOUR_MS);
    return calcPrice(SAMPLE, id, { providerId: TABLE_NAMES[type] ?? type, timestamp }) ?? [];
  });
  const [dearest] = quotes.toSorted((a, b) => b.total_price - a.total_price);
  if (!dearest?.total_price) return null;
  return {
    input: perMillion(dearest.input_price / SAMPLE.input_tokens),
    output: perMillion(dearest.output_price / SAMPLE.output_tokens),
  };
}

/** The context window from the same table. A server of one's own may give a model any window. */
export async function lookUpWindow(type: ProviderType, id: string): Promise<number | undefined> {
  if (type === "ollama" || type === "openai-compatible") return undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  return calcPrice(SAMPLE, id, { providerId: TABLE_NAMES[type] ?? type })?.model.context_window;
}

export function perMillion(usdPerToken: number): number {
  return Number((usdPerToken * 1_000_000).toPrecision(8));
}
