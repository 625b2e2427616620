import type { Phrase } from "../../words/words.ts";

/** USD per million tokens. */
export interface Price {
  input: number;
  output: number;
}

export interface Model {
  /** The provider's name in the settings, such as `openrouter`. */
  provider: string;
  id: string;
  /** The maker's line of models as people call it, such as `Claude`. A router serves many. */
  family: string;
  /** Null when unknown, which is never the same as free. */
  price: Price | null;
  /** Whether it takes images, where the settings say. */
  vision?: boolean;
  /** Its context window, where that is known. */
  windowTokens?: number;
}

/** How hard a model is asked to reason. */
export type Effort = "low" | "medium" | "high";

/** Stands for whatever a person pastes from. No provider in the settings can have this name. */
export const PASTED: Model = {
  provider: "(paste)",
  id: "pasted reply",
  family: "pasted",
  price: { input: 0, output: 0 },
};

export function isPasted({ provider }: Model): boolean {
  return provider === PASTED.provider;
}

/** The longest reply. The token limit is far lower, but some servers and every paste ignore it. */
export const REPLY_CHARACTERS = 100_000;

/**
 * A call whose limit is at most this is short, and gets its reply in one piece. A longer one is
 * streamed, because a proxy may cut a connection that stays silent for a minute.
 */
export const SHORT_CALL_TOKENS = 2_048;

export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
}

export type FailureKind =
  | "refused"
  | "blank"
  | "cut-off"
  | "timeout"
  | "bad-key"
  | "no-credit"
  /** A region, a certificate or an account's standing is in the way, and waiting will not help. */
  | "blocked"
  | "unknown-model"
  | "rate-limited"
  /** A server error, a broken stream or no connection. */
  | "unavailable"
  /** The vendor would not take the request as it was written. */
  | "rejected"
  /** We hung up: the council was stopped, or the process is shutting down. */
  | "aborted";

export interface Failure {
  kind: FailureKind;
  /** The cause and the fix in one short line, fit for a card: no secret, no prompt. */
  message: string;
  /** The same, for a person's language. Earlier releases stored none. */
  phrase?: Phrase;
  retryAfterMs: number | null;
  /** Set when a kind that usually holds for the whole provider holds for this model alone. */
  scope?: "model";
}

/** What one request to a model came to. A failed request can still have text and a cost. */
export interface CallResult {
  /** The answer as it arrived, without the reasoning that the vendor sent apart from it. */
  raw: string;
  /** The model id in the response. Aliases and routers can change who answers. */
  answeredBy: string | null;
  usage: Usage | null;
  /** Null when the price or the usage is unknown; 0 when the vendor turned the request away. */
  costUsd: number | null;
  failure: Failure | null;
  /** The vendor did no work on it, so it counts as no call. The first release counted each. */
  turnedAway?: true;
}

export function usageCost(usage: Usage, price: Price): number {
  return (usage.inputTokens * price.input + usage.outputTokens * price.output) / 1_000_000;
}

export function isSameModel(a: Model, b: Model): boolean {
  return a.provider === b.provider && a.id === b.id;
}

/** What routes put around a maker's own id, in the order in which it comes off. */
const ROUTE_MARKS: [RegExp, string][] = [
  [/^.*\//, ""],
  // Bedrock's region and maker. DeepSeek's name is also part of its models' names.
  [/^([a-z-]+\.)?deepseek\./, "deepseek-"],
  [/^([a-z-]+\.)+/, ""],
  // Bedrock's and Vertex's revisions, OpenRouter's ways to route, and a snapshot's date.
  [/(-v1|-v?\d:\d|(-v\d)?@.*|:(free|nitro|floor|exacto|latest))$/, ""],
  [/-20\d\d-?\d\d-?\d\d$/, ""],
  // One route writes 4-5 and llama3 where another has 4.5 and llama-3.
  [/(?<=\d)-(?=\d\b)/, "."],
  [/^llama(?=\d)/, "llama-"],
];

/** The same for one model, whichever provider serves it. No model shares a pasted reply's. */
export function modelName(model: Model): string {
  if (isPasted(model)) return PASTED.provider;
  return ROUTE_MARKS.reduce((id, [mark, by]) => id.replace(mark, by), model.id.toLowerCase());
}
