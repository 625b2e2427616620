import type { LanguageModel } from "ai";
import type { Effort } from "../engine/record/model.ts";

export type SdkModel = Extract<LanguageModel, { specificationVersion: "v4" }>;
export type SdkOptions = Parameters<SdkModel["doStream"]>[0];
type SdkStream = Awaited<ReturnType<SdkModel["doStream"]>>["stream"];
export type SdkPart = SdkStream extends ReadableStream<infer Part> ? Part : never;

/** The options that `doStream` and `generateText` both take. */
export type SdkRequest = Tuning &
  Pick<SdkOptions, "responseFormat" | "maxOutputTokens" | "abortSignal"> & {
    prompt: Extract<SdkOptions["prompt"][number], { role: "user" }>[];
  };

export type Tuning = Pick<SdkOptions, "reasoning" | "providerOptions" | "includeRawChunks">;

/** One provider package, set up for one provider. */
export interface Sdk {
  model(id: string): SdkModel;
  /** Asks for reasoning only where that is accepted and stays inside the token limit. */
  tune(id: string, effort: Effort, maxOutputTokens: number): Tuning;
}

export interface ProviderConnection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}
