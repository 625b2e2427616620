import type { Phrase } from "../../words/words.ts";
import type { Source } from "./source.ts";

export const MAX_WEB_QUERIES = 3;
export const MAX_TOOL_CALLS = 3;

export interface AllowedTool {
  server: string;
  tool: string;
  description: string;
  inputSchema: object;
}

/** What a council may look up. */
export interface Research {
  /** The kind of search service, and the most that one search can cost. */
  web: { type: string; worstUsd: number } | null;
  tools: AllowedTool[];
  /** The servers that were allowed, but did not say which tools they have. */
  unreachable: { server: string; problem: Phrase }[];
  /** How much all the results together may add to the context. */
  roomBytes: number;
  /** From the start of the first look-up to the end of the last. */
  limitMs: number;
}

export interface ToolCall {
  server: string;
  tool: string;
  /** As JSON. */
  arguments: string;
}

/** What a model asked to have looked up. None of it has been checked. */
export interface LookUpPlan {
  webQueries: string[];
  toolCalls: ToolCall[];
}

export type LookUpTarget = { kind: "web"; query: string } | ({ kind: "tool" } & ToolCall);

/** One search or call of a tool, stored before it is sent. */
export interface LookUpRequest {
  /** The step whose turn asked for it. */
  step: string;
  target: LookUpTarget;
  /** Why code would not send it. */
  refusal: Phrase | null;
  worstUsd: number;
}

export interface LookUpResult {
  sources: Source[];
  /** How many more it found, which another look-up had stored already. */
  repeats?: number;
  problem: Phrase | null;
  /** Null if it is not known what was charged. */
  costUsd: number | null;
}

export interface LookUp extends LookUpRequest {
  startedAt: number;
  /** Null while it runs. One that was refused ends as it starts. */
  endedAt: number | null;
  result: LookUpResult | null;
}

/** A tool's reads `server.tool {arguments}`. */
export function lookUpQuery(target: LookUpTarget): string {
  return target.kind === "web"
    ? target.query
    : `${target.server}.${target.tool} ${target.arguments}`;
}
