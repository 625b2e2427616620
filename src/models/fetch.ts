import type { Readable } from "node:stream";
import { type Dispatcher, interceptors, request } from "undici";
import type { ProviderSettings } from "../config/providers.ts";
import { createDispatcher } from "../lib/dispatcher.ts";
import { joinPieces } from "./join-pieces.ts";

const WITHOUT_BODY = new Set([204, 205, 304]);

const dispatcher = createDispatcher().compose(interceptors.redirect({ maxRedirections: 5 }));

/**
 * The `fetch` for every call to a vendor. It goes through the proxy, if there is one, and waits
 * for a reply until the caller's signal ends it. It is built on `request`, which takes less
 * processor time for each piece of a streamed reply.
 */
export const vendorFetch: typeof fetch = async (input, init = {}) => {
  const { url, ...options } = await partsOf(input, init);
  const reply = await request(url, {
    ...options,
    dispatcher,
    // Both are otherwise 300 seconds, which is shorter than a round may be.
    headersTimeout: 0,
    bodyTimeout: 0,
  }).catch((cause: unknown) => {
    options.signal?.throwIfAborted();
    // The SDK knows a network fault by these words.
    throw new TypeError("fetch failed", { cause });
  });
  return responseOf(reply);
};

/** The packages add a path to the end of the address, so its query has to be put back after that. */
export function fetchFor({ query }: ProviderSettings): typeof fetch {
  if (query === undefined) return vendorFetch;
  return (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
    return vendorFetch(url, init);
  };
}

type Parts = Pick<Request, "url" | "method"> & {
  headers: Record<string, string>;
  body: string | Buffer | null;
  signal: AbortSignal | null;
};

async function partsOf(input: string | URL | Request, init: RequestInit): Promise<Parts> {
  const { method = "GET", body = null, signal = null } = init;
  if (!(input instanceof Request) && (body === null || typeof body === "string")) {
    const headers = Object.fromEntries(new Headers(init.headers));
    return { url: input.toString(), method, headers, body, signal };
  }
  const whole = new Request(input, init);
  return {
    url: whole.url,
    method: whole.method,
    headers: Object.fromEntries(whole.headers),
    body: whole.body && Buffer.from(await whole.arrayBuffer()),
    signal: signal ?? (input instanceof Request ? input.signal : null),
  };
}

async function responseOf(reply: Dispatcher.ResponseData): Promise<Response> {
  const { statusCode, statusText, headers, body } = reply;
  const pairs = Object.entries(headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const isEvents = String(headers["content-type"]).startsWith("text/event-stream");
  const stream = WITHOUT_BODY.has(statusCode)
    ? null
    : await streamOf(body, isEvents ? joinPieces(body) : body[Symbol.asyncIterator]());
  return new Response(stream, { status: statusCode, statusText, headers: pairs });
}

/**
 * Waits for the first piece, which for joined events is usually the whole reply. The SDK's chain
 * of streams, some 25 kB for each call, then lives for a moment and not for as long as the call.
 */
async function streamOf(
  body: Readable,
  pieces: AsyncIterator<Buffer, undefined>,
): Promise<ReadableStream<Uint8Array>> {
  let first: Promise<IteratorResult<Buffer, undefined>> | null = pieces.next();
  // A failure belongs to the stream: the vendor has answered, and may bill for it.
  await Promise.allSettled([first]);
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await (first ?? pieces.next());
      first = null;
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}
