import { buffer } from "node:stream/consumers";
import type { Dispatcher } from "undici";
import { proxyRefusal } from "../../lib/proxies.ts";
import { NotRead } from "../not-read.ts";
import { parseAddress } from "./find.ts";
import type { LinkAccess } from "./guard.ts";
import { leadsToSignIn } from "./sign-in.ts";
import { phrase, verbatim } from "../../words/words.ts";

const MOST_BYTES = 10_000_000;
const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = {
  "user-agent": "council-bot",
  accept: "text/html, text/*;q=0.9, */*;q=0.8",
  "accept-encoding": "gzip, br",
};

export interface DownloadedBody {
  /** The whole header, with its charset. */
  mimeType: string;
  bytes: Buffer;
}

/** Sends no cookie or credential. Rejects with `NotRead`. */
export async function downloadLink(url: URL, access: LinkAccess): Promise<DownloadedBody> {
  // undici is slow to load, and most questions hold no link.
  const { createLinkDispatcher } = await import("./dispatcher.ts");
  const dispatcher = createLinkDispatcher(access, MOST_BYTES);
  try {
    return await follow(url, dispatcher, access.signal, MOST_REDIRECTS);
  } catch (error) {
    if (error instanceof NotRead) throw error;
    throw access.signal.aborted ? new NotRead("too-slow") : explainFailure(error);
  } finally {
    await dispatcher.destroy();
  }
}

async function follow(
  url: URL,
  dispatcher: Dispatcher,
  signal: AbortSignal,
  redirectsLeft: number,
): Promise<DownloadedBody> {
  const { statusCode, headers, body } = await dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: "GET",
    headers: HEADERS,
    signal,
    reset: true,
  });
  // A body that is dropped unread reports that as an error.
  body.on("error", () => {});
  const header = (name: string): string => [headers[name]].flat()[0] ?? "";
  if (statusCode === 200 || statusCode === 203) {
    const mimeType = header("content-type");
    if (/^(video|audio)\//i.test(mimeType)) throw new NotRead("unsupported");
    if (Number(header("content-length")) > MOST_BYTES) throw new NotRead("too-large");
    return { mimeType, bytes: await buffer(body) };
  }
  body.destroy();
  if (statusCode === 401) throw new NotRead("sign-in");
  if (!REDIRECTS.has(statusCode) || !header("location")) {
    throw new NotRead("unavailable", verbatim(`HTTP ${statusCode}`));
  }
  const next = parseAddress(header("location"), url);
  if (!next) throw new NotRead("unavailable", phrase("it redirects to no web address"));
  if (leadsToSignIn(url, next)) throw new NotRead("sign-in");
  if (redirectsLeft === 0) throw new NotRead("unavailable", phrase("too many redirects"));
  return follow(next, dispatcher, signal, redirectsLeft - 1).catch((error: unknown) => {
    if (!(error instanceof NotRead) || error.why.cause !== "host-not-listed" || error.why.detail)
      throw error;
    // The link's own host is listed, so the admin needs the name of the other.
    throw new NotRead(
      "host-not-listed",
      phrase("it leads to {host}, which is not allowed", { host: next.host }),
    );
  });
}

function explainFailure(error: unknown): NotRead {
  const refusal = proxyRefusal(error);
  if (refusal)
    return new NotRead(
      "unavailable",
      phrase("the proxy refused it: HTTP {status}", { status: refusal }),
    );
  // Only the code is passed on, since a message may quote the address.
  const { code = "a malformed reply" } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") return new NotRead("too-large");
  if (/^Z_|^ZSTD_|^ERR__ERROR_/.test(code)) return new NotRead("broken");
  return new NotRead("unavailable", phrase("it could not be fetched: {code}", { code }));
}
