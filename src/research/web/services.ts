// What each search service is sent, and what its reply means. The requests are written out, since
// the AI SDK's packages would send OpenRouter's options in the wrong place.
import { z } from "zod";
import type { WebSettings } from "../../config/research.ts";
import type { SearchTrouble } from "./trouble.ts";

export const MOST_RESULTS = 5;
export const MOST_OUTPUT_TOKENS = 1024;
const EXCERPT_CHARACTERS = 4000;
/** The model's own words are thrown away, so it is asked for few. */
const INSTRUCTIONS =
  "The user's message is a search query. Search the web once, with exactly that query. Then cite each result, with its title only.";

export interface SearchRequest {
  path: string;
  headers: Record<string, string>;
  /** Without one, the request is a GET. */
  body?: object;
}

export interface SearchResult {
  url: string;
  title?: string | null | undefined;
  /** The page's own words, where the service gives them. Never a snippet or a summary. */
  text?: string | null | undefined;
}

export interface SearchUsage {
  searches: number;
  input: number;
  output: number;
}

export interface SearchReply {
  results: SearchResult[] | SearchTrouble;
  usage: SearchUsage;
}

interface SearchService {
  name: string;
  feeUsd: number;
  /** The default, where a model makes the search. */
  model?: string;
  request(query: string, key: string | null, model?: string): SearchRequest;
  reply: z.ZodType<SearchReply>;
}

const ONE_SEARCH = { searches: 1, input: 0, output: 0 };
const count = z.number().nonnegative();
const address = z.object({ url: z.string(), title: z.string().nullish() });
const tokens = z.object({ input_tokens: count, output_tokens: count });

/** The entries of a mixed list that have one type. One of that type in another shape is an error. */
function entriesOfType<T>(type: string, entry: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(z.looseObject({ type: z.string() }))
    .transform((entries): unknown => entries.filter((it) => it.type === type))
    .pipe(z.array(entry));
}

function bearer(key: string | null): Record<string, string> {
  return key === null ? {} : { authorization: `Bearer ${key}` };
}

const tavily: SearchService = {
  name: "Tavily",
  feeUsd: 0.008,
  request: (query, key) => ({
    path: "/search",
    headers: bearer(key),
    body: { query, search_depth: "basic", max_results: MOST_RESULTS, include_raw_content: "text" },
  }),
  reply: z
    .object({ results: z.array(address.extend({ raw_content: z.string().nullish() })) })
    .transform(({ results }) => ({
      results: results.map(({ url, title, raw_content }) => ({ url, title, text: raw_content })),
      usage: ONE_SEARCH,
    })),
};

const searxng: SearchService = {
  name: "SearXNG",
  feeUsd: 0,
  request: (query, key) => ({
    path: `/search?${new URLSearchParams({ q: query, format: "json" }).toString()}`,
    headers: bearer(key),
  }),
  reply: z
    .object({
      results: z.array(address.extend({ url: z.string().catch("") })),
      unresponsive_engines: z.array(z.unknown()).default([]),
    })
    .transform(({ results, unresponsive_engines: down }): SearchReply => ({
      results: results.length === 0 && down.length > 0 ? "engines-down" : results,
      usage: ONE_SEARCH,
    })),
};

const citation = z.object({ url_citation: address.extend({ content: z.string().nullish() }) });
const searchCount = z.object({ web_search_requests: count.nullish() }).nullish();

const openrouter: SearchService = {
  name: "OpenRouter",
  feeUsd: 0.005,
  model: "openai/gpt-4.1-mini",
  request: (query, key, model) => ({
    path: "/chat/completions",
    headers: bearer(key),
    body: {
      model,
      messages: [
        { role: "system", content: INSTRUCTIONS },
        { role: "user", content: query },
      ],
      max_tokens: MOST_OUTPUT_TOKENS,
      tools: [
        {
          type: "openrouter:web_search",
          parameters: {
            // Left to choose, OpenRouter may take a vendor's own search, which ignores these caps.
            engine: "parallel",
            max_uses: 1,
            max_results: MOST_RESULTS,
            max_characters: EXCERPT_CHARACTERS,
          },
        },
      ],
    },
  }),
  reply: z
    .object({
      choices: z.array(
        z.object({
          error: z.null().optional(),
          message: z.object({ annotations: entriesOfType("url_citation", citation).nullish() }),
        }),
      ),
      usage: z.object({
        prompt_tokens: count,
        completion_tokens: count,
        server_tool_use_details: searchCount,
        server_tool_use: searchCount,
      }),
    })
    .transform(({ choices, usage }): SearchReply => {
      const results = choices
        .flatMap(({ message }) => message.annotations ?? [])
        .map(({ url_citation: { url, title, content } }) => ({ url, title, text: content }));
      const counted = usage.server_tool_use_details ?? usage.server_tool_use;
      const searches = counted?.web_search_requests ?? Math.min(results.length, 1);
      return {
        results: searches === 0 ? "not-searched" : results,
        usage: { searches, input: usage.prompt_tokens, output: usage.completion_tokens },
      };
    }),
};

const openAiOutput = z.object({
  type: z.string(),
  status: z.string().nullish(),
  action: z.object({ sources: entriesOfType("url", address).nullish() }).nullish(),
  content: z
    .array(z.object({ annotations: entriesOfType("url_citation", address).nullish() }))
    .nullish(),
});

const openai: SearchService = {
  name: "OpenAI",
  feeUsd: 0.01,
  model: "gpt-4.1-mini",
  request: (query, key, model) => ({
    path: "/responses",
    headers: bearer(key),
    body: {
      model,
      instructions: INSTRUCTIONS,
      input: query,
      max_output_tokens: MOST_OUTPUT_TOKENS,
      tools: [{ type: "web_search", search_context_size: "low" }],
      tool_choice: "required",
      max_tool_calls: 1,
      include: ["web_search_call.action.sources"],
      store: false,
    },
  }),
  reply: z
    .object({ output: z.array(openAiOutput), usage: tokens })
    .transform(({ output, usage }): SearchReply => {
      const calls = output.filter(({ type }) => type === "web_search_call");
      const searches = calls.filter(({ status }) => status === "completed").length;
      // The cited ones come first, since only they have titles.
      const results = [
        ...output.flatMap((it) => it.content ?? []).flatMap((it) => it.annotations ?? []),
        ...calls.flatMap(({ action }) => action?.sources ?? []),
      ].map(({ url, title }) => ({ url: url.replace(/[?&]utm_source=openai$/, ""), title }));
      const trouble = calls.length === 0 ? "not-searched" : "unavailable";
      return {
        results: searches === 0 ? trouble : results,
        usage: { searches, input: usage.input_tokens, output: usage.output_tokens },
      };
    }),
};

/** Anthropic reports these inside an HTTP 200. */
const ANTHROPIC_ERRORS = new Map<string, SearchTrouble>([
  ["too_many_requests", "rate-limited"],
  ["unavailable", "unavailable"],
]);

const anthropicSearch = z.object({
  content: z.union([z.array(address), z.object({ error_code: z.string() })]),
});

const anthropic: SearchService = {
  name: "Anthropic",
  feeUsd: 0.01,
  model: "claude-haiku-4-5",
  request: (query, key, model) => ({
    path: "/messages",
    headers: { "x-api-key": key ?? "", "anthropic-version": "2023-06-01" },
    body: {
      model,
      system: INSTRUCTIONS,
      messages: [{ role: "user", content: query }],
      max_tokens: MOST_OUTPUT_TOKENS,
      // Later versions filter the results in a code sandbox, which small models lack.
      tools: [{ type: "web_search_20250305", name: "web_search", max_uses: 1 }],
    },
  }),
  reply: z
    .object({ content: entriesOfType("web_search_tool_result", anthropicSearch), usage: tokens })
    .transform(({ content, usage }): SearchReply => {
      const outcomes = content.map((it) => it.content);
      const lists = outcomes.filter((it) => Array.isArray(it));
      const error = outcomes.find((it) => "error_code" in it)?.error_code;
      const trouble = error ? (ANTHROPIC_ERRORS.get(error) ?? "rejected") : "not-searched";
      return {
        results: lists.length === 0 ? trouble : lists.flat(),
        usage: { searches: lists.length, input: usage.input_tokens, output: usage.output_tokens },
      };
    }),
};

export const SEARCH_APIS: Record<WebSettings["type"], SearchService> = {
  tavily,
  searxng,
  openrouter,
  openai,
  anthropic,
};
