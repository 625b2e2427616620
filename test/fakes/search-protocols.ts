// Each search service's requests, replies and errors, as its docs and its own client give them.
import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import type { WebSettings } from "../../src/config/research.ts";

export interface FakeResult {
  title: string;
  url: string;
  /** The page's text, which only Tavily and OpenRouter pass on. */
  text?: string;
}

export interface SearchAnswer {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

interface Protocol {
  base: string;
  path: string;
  hasKey(headers: IncomingHttpHeaders, key: string): boolean;
  /** Takes a valid request to its query. */
  query: z.ZodType<string>;
  found(results: FakeResult[], query: string): unknown;
  errors: Record<"bad-key" | "rate-limit" | "no-credit" | "invalid", SearchAnswer>;
}

/** Stands wherever a service puts words that are not the page's. */
const ACCOUNT = "An account of the page, in other words.";

const hasBearer: Protocol["hasKey"] = (headers, key) => headers.authorization === `Bearer ${key}`;
const messages = z
  .array(z.object({ role: z.string(), content: z.string().min(1) }))
  .transform((list) => list.at(-1)?.content ?? "");

const tavilyError = (status: number, error: string) => ({ status, body: { detail: { error } } });

const tavily: Protocol = {
  base: "",
  path: "/search",
  hasKey: hasBearer,
  query: z
    .object({
      query: z.string().min(1).max(400),
      search_depth: z.enum(["basic", "advanced", "fast", "ultra-fast"]),
      max_results: z.int().min(0).max(20),
      include_raw_content: z.literal("text"),
    })
    .transform(({ query }) => query),
  found: (results, query) => ({
    query,
    answer: null,
    images: [],
    results: results.map(({ title, url, text = null }) => ({
      title,
      url,
      content: ACCOUNT,
      score: 0.8,
      raw_content: text,
    })),
    response_time: 1.2,
  }),
  errors: {
    "bad-key": tavilyError(401, "Unauthorized: missing or invalid API key."),
    "rate-limit": tavilyError(429, "Your request has been blocked due to excessive requests."),
    "no-credit": tavilyError(432, "This request exceeds your plan's set usage limit."),
    invalid: tavilyError(400, "Query is too long. Max query length is 400 characters."),
  },
};

/** SearXNG has no keys or credits. Those two errors are a gateway's in front of it. */
const searxng: Protocol = {
  base: "",
  path: "/search",
  hasKey: (headers, key) => !headers.authorization || hasBearer(headers, key),
  query: z.object({ q: z.string().min(1), format: z.literal("json") }).transform(({ q }) => q),
  found: (results, query) => ({
    query,
    results: results.map(({ title, url }) => ({ title, url, content: ACCOUNT, engine: "brave" })),
    answers: [],
    corrections: [],
    infoboxes: [],
    suggestions: [],
    unresponsive_engines: [],
  }),
  errors: {
    "bad-key": { status: 401, body: "Unauthorized" },
    "rate-limit": { status: 429, body: "Too Many Requests" },
    "no-credit": { status: 402, body: "Payment Required" },
    invalid: { status: 400, body: { error: "No query" } },
  },
};

const routerError = (code: number, message: string) => ({
  status: code,
  body: { error: { code, message } },
});

const openrouter: Protocol = {
  base: "/api/v1",
  path: "/chat/completions",
  hasKey: hasBearer,
  query: z
    .object({
      model: z.string().includes("/"),
      messages,
      tools: z.tuple([
        z.strictObject({
          type: z.literal("openrouter:web_search"),
          parameters: z.object({
            engine: z.enum(["auto", "native", "exa", "firecrawl", "parallel", "perplexity"]),
            max_results: z.int().min(1).max(25),
            max_characters: z.int().min(1).max(100_000),
          }),
        }),
      ]),
    })
    .transform((request) => request.messages),
  found: (results) => ({
    id: "gen-1",
    choices: [
      {
        finish_reason: "stop",
        message: {
          role: "assistant",
          content: ACCOUNT,
          annotations: results.map(({ title, url, text }) => ({
            type: "url_citation",
            url_citation: { url, title, content: text, start_index: 0, end_index: 0 },
          })),
        },
      },
    ],
    usage: {
      prompt_tokens: 10_000,
      completion_tokens: 100,
      server_tool_use_details: { web_search_requests: 1 },
    },
  }),
  errors: {
    "bad-key": routerError(401, "User not found."),
    "rate-limit": routerError(429, "Rate limit exceeded"),
    "no-credit": routerError(402, "Insufficient credits"),
    invalid: routerError(400, "Invalid request parameters"),
  },
};

const openAiError = (status: number, code: string, message: string) => ({
  status,
  body: { error: { message, type: "invalid_request_error", param: null, code } },
});

const openai: Protocol = {
  base: "/v1",
  path: "/responses",
  hasKey: hasBearer,
  query: z
    .object({
      model: z.string(),
      input: z.string().min(1),
      max_output_tokens: z.int().min(16),
      tools: z.tuple([z.object({ type: z.literal("web_search") })]),
      include: z.tuple([z.literal("web_search_call.action.sources")]),
    })
    .transform(({ input }) => input),
  found: (results, query) => ({
    id: "resp_1",
    status: "completed",
    error: null,
    output: [
      {
        type: "web_search_call",
        id: "ws_1",
        status: "completed",
        action: {
          type: "search",
          query,
          sources: [
            ...results.map(({ url }) => ({ type: "url", url })),
            { type: "api", name: "oai-finance" },
          ],
        },
      },
      {
        type: "message",
        role: "assistant",
        status: "completed",
        content: [
          {
            type: "output_text",
            text: ACCOUNT,
            annotations: results.map(({ title, url }) => ({
              type: "url_citation",
              title,
              url: `${url}${url.includes("?") ? "&" : "?"}utm_source=openai`,
            })),
          },
        ],
      },
    ],
    usage: { input_tokens: 10_000, output_tokens: 100 },
  }),
  errors: {
    "bad-key": openAiError(401, "invalid_api_key", "Incorrect API key provided: wrong-key."),
    "rate-limit": openAiError(429, "rate_limit_exceeded", "Rate limit reached for requests"),
    "no-credit": openAiError(429, "insufficient_quota", "You exceeded your current quota."),
    invalid: openAiError(400, "invalid_value", "Invalid value."),
  },
};

const anthropicError = (status: number, type: string, message: string) => ({
  status,
  body: { type: "error", error: { type, message } },
});

/** A message with one search for each entry: its results, or the code of its error. */
export function anthropicSearches(searches: (FakeResult[] | string)[]) {
  const blocks = searches.flatMap((outcome, index) => [
    { type: "server_tool_use", id: `srvtoolu_${index}`, name: "web_search", input: {} },
    {
      type: "web_search_tool_result",
      tool_use_id: `srvtoolu_${index}`,
      content:
        typeof outcome === "string"
          ? { type: "web_search_tool_result_error", error_code: outcome }
          : outcome.map(({ title, url }) => ({
              type: "web_search_result",
              title,
              url,
              encrypted_content: "EqgfCioIARgB",
              page_age: null,
            })),
    },
  ]);
  return {
    type: "message",
    role: "assistant",
    content: [...blocks, { type: "text", text: ACCOUNT }],
    stop_reason: "end_turn",
    usage: { input_tokens: 10_000, output_tokens: 100 },
  };
}

const anthropic: Protocol = {
  base: "/v1",
  path: "/messages",
  hasKey: (headers, key) => headers["x-api-key"] === key && "anthropic-version" in headers,
  query: z
    .object({
      model: z.string(),
      max_tokens: z.int().min(1),
      messages,
      tools: z.tuple([
        z.object({ type: z.literal("web_search_20250305"), name: z.literal("web_search") }),
      ]),
    })
    .transform((request) => request.messages),
  found: (results) => anthropicSearches([results]),
  errors: {
    "bad-key": anthropicError(401, "authentication_error", "invalid x-api-key"),
    "rate-limit": anthropicError(429, "rate_limit_error", "Rate limited"),
    "no-credit": anthropicError(400, "invalid_request_error", "Your credit balance is too low."),
    invalid: anthropicError(400, "invalid_request_error", "Invalid request"),
  },
};

export const SEARCH_PROTOCOLS: Record<WebSettings["type"], Protocol> = {
  tavily,
  searxng,
  openrouter,
  openai,
  anthropic,
};
