import { request } from "undici";
import { z } from "zod";
import type { WebSettings } from "../../config/research.ts";
import { createDispatcher } from "../../lib/dispatcher.ts";
import { failureKindOf } from "../../models/failure.ts";
import { SEARCH_APIS, type SearchReply, type SearchRequest } from "./services.ts";
import type { SearchTrouble } from "./trouble.ts";

const MOST_BYTES = 10_000_000;
/** Tavily's statuses for the plan's limit, and for the limit on paying as you go. */
const OVER_LIMIT = new Set([432, 433]);

/** OpenRouter has sent its HTTP 200 by the time that a model fails. */
const failed = z.object({ error: z.object({ code: z.int() }) });
const lateFailure = failed.or(
  z.object({ choices: z.tuple([failed]) }).transform(({ choices }) => choices[0]),
);

interface NoReply {
  trouble: SearchTrouble;
  mayBeBilled: boolean;
}

/** Follows no redirect, which would take the key elsewhere. No word of an error is passed on. */
export async function sendSearch(
  settings: WebSettings,
  { path, headers, body }: SearchRequest,
  signal: AbortSignal,
): Promise<SearchReply | NoReply> {
  if (signal.aborted) return { trouble: "too-slow", mayBeBilled: false };
  if (settings.apiKeyEnv && !settings.apiKey) return { trouble: "no-key", mayBeBilled: false };
  const url = new URL(settings.baseUrl + path);
  for (const [name, value] of new URLSearchParams(settings.query))
    url.searchParams.append(name, value);
  const dispatcher = createDispatcher();
  let isAnswered = false;
  try {
    const response = await request(url, {
      method: body ? "POST" : "GET",
      headers: { ...headers, ...(body && { "content-type": "application/json" }) },
      body: body ? JSON.stringify(body) : null,
      dispatcher,
      signal,
    });
    isAnswered = true;
    const pieces: Buffer[] = [];
    let bytes = 0;
    for await (const piece of response.body as AsyncIterable<Buffer>) {
      bytes += piece.length;
      if (bytes > MOST_BYTES) return { trouble: "too-large", mayBeBilled: true };
      pieces.push(piece);
    }
    return readResponse(settings.type, response.statusCode, Buffer.concat(pieces).toString());
  } catch {
    if (signal.aborted) return { trouble: "too-slow", mayBeBilled: true };
    return { trouble: isAnswered ? "malformed" : "unreachable", mayBeBilled: isAnswered };
  } finally {
    await dispatcher.destroy();
  }
}

/** Throws if a success is malformed. */
function readResponse(
  type: WebSettings["type"],
  status: number,
  text: string,
): SearchReply | NoReply {
  if (status !== 200) return { trouble: troubleOf(type, status, text), mayBeBilled: false };
  const body: unknown = JSON.parse(text);
  const late = lateFailure.safeParse(body).data;
  if (late) return { trouble: troubleOf(type, late.error.code, text), mayBeBilled: true };
  return SEARCH_APIS[type].reply.parse(body);
}

function troubleOf(type: WebSettings["type"], status: number, text: string): SearchTrouble {
  if (status >= 300 && status < 400) return "wrong-address";
  if (OVER_LIMIT.has(status)) return "no-credit";
  if (status === 403 && type === "searxng") return "json-off";
  // OpenRouter answers so when a workspace forbids the engine.
  if (status === 403 && type === "openrouter") return "rejected";
  const kind = failureKindOf({ status, text, headers: {} });
  if (kind === "unknown-model") return "wrong-address";
  const alike = ["bad-key", "no-credit", "rate-limited", "unavailable"] as const;
  return alike.find((it) => it === kind) ?? "rejected";
}
