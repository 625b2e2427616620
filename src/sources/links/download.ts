import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { proxyRefusal } from "../../lib/proxies.ts";
import { NotRead } from "../not-read.ts";
import { type LinkConnection, get, type LinkResponse } from "./connect.ts";
import { parseAddress } from "./find.ts";
import { leadsToSignIn } from "./sign-in.ts";

/** Both as sent and once unpacked. */
const MOST_BYTES = 10_000_000;
const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const UNPACKERS = new Map([
  ["gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);

export interface DownloadedBody {
  /** The whole header, with its charset. */
  mimeType: string;
  bytes: Buffer;
}

/** Rejects with `NotRead` for whatever the network or the server does wrong. */
export async function downloadLink(url: URL, connection: LinkConnection): Promise<DownloadedBody> {
  try {
    return await follow(url, connection, MOST_REDIRECTS);
  } catch (error) {
    if (error instanceof NotRead) throw error;
    if (connection.signal.aborted) throw new NotRead("too-slow");
    const refusal = proxyRefusal(error);
    if (refusal) throw new NotRead("unavailable", `the proxy refused it: HTTP ${refusal}`);
    // Only the code is passed on, since a message may quote the address.
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    if (code === "ERR_BUFFER_TOO_LARGE") throw new NotRead("too-large");
    if (/^Z_|^ERR__ERROR_/.test(code)) throw new NotRead("broken");
    throw new NotRead("unavailable", `it could not be fetched: ${code}`);
  }
}

async function follow(
  url: URL,
  connection: LinkConnection,
  redirectsLeft: number,
): Promise<DownloadedBody> {
  const response = await get(url, connection);
  const { statusCode: status = 0, headers } = response;
  if (status === 200 || status === 203) return bodyOf(response).finally(() => response.destroy());
  response.destroy();
  if (status === 401) throw new NotRead("sign-in");
  if (!REDIRECTS.has(status) || !headers.location) {
    throw new NotRead("unavailable", `HTTP ${status}`);
  }
  const next = parseAddress(headers.location, url);
  if (!next) throw new NotRead("unavailable", "it redirects to no web address");
  if (leadsToSignIn(url, next)) throw new NotRead("sign-in");
  if (redirectsLeft === 0) throw new NotRead("unavailable", "too many redirects");
  return follow(next, connection, redirectsLeft - 1).catch((error: unknown) => {
    if (!(error instanceof NotRead) || error.why.cause !== "host-not-listed" || error.why.detail)
      throw error;
    // The link's own host is listed, so the admin needs the name of the other.
    throw new NotRead("host-not-listed", `it leads to ${next.host}, which is not allowed`);
  });
}

async function bodyOf(response: LinkResponse): Promise<DownloadedBody> {
  const { headers } = response;
  const mimeType = headers["content-type"] ?? "";
  if (/^(video|audio)\//i.test(mimeType)) throw new NotRead("unsupported");
  if (Number(headers["content-length"]) > MOST_BYTES) throw new NotRead("too-large");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new NotRead("too-large");
    chunks.push(chunk);
  }
  const sent = Buffer.concat(chunks);
  const unpack = UNPACKERS.get(headers["content-encoding"]?.toLowerCase() ?? "");
  const bytes = unpack ? await unpack(sent, { maxOutputLength: MOST_BYTES }) : sent;
  return { mimeType, bytes };
}
