// The one place where a link is connected to.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import http, { type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import type { Readable } from "node:stream";
import { proxyFor } from "../../lib/proxies.ts";
import { NotRead } from "../not-read.ts";
import { allowedAddresses, isListed, isNamed, type Resolver } from "./guard.ts";

const HEADERS = {
  "user-agent": "council-bot",
  accept: "text/html, text/*;q=0.9, */*;q=0.8",
  "accept-encoding": "gzip, br",
};

export interface LinkConnection {
  hosts: string[];
  resolve: Resolver;
  signal: AbortSignal;
}

export type LinkResponse = Readable & Pick<IncomingMessage, "statusCode" | "headers">;

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

/** One GET, with no cookie or credential, to an address that the guard has passed. */
export async function get(url: URL, connection: LinkConnection): Promise<LinkResponse> {
  connection.signal.throwIfAborted();
  return proxyFor(url) ? getThroughProxy(url, connection) : getDirectly(url, connection);
}

/** The proxy looks the host up, so no address can be checked, and only a named host is trusted. */
async function getThroughProxy(url: URL, { hosts, signal }: LinkConnection): Promise<LinkResponse> {
  if (!isListed(url, hosts)) throw new NotRead("host-not-listed");
  if (!isNamed(url, hosts)) {
    throw new NotRead("host-not-listed", "through a proxy, only a host listed by name is read");
  }
  const { createDispatcher } = await import("../../lib/dispatcher.ts");
  const { body, statusCode, headers } = await createDispatcher().request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: "GET",
    headers: HEADERS,
    signal,
    reset: true,
  });
  // A body that is dropped unread reports that as an error.
  body.on("error", () => {});
  const joined = Object.entries(headers).map(([name, value]) => [name, String(value)] as const);
  return Object.assign(body, { statusCode, headers: Object.fromEntries(joined) });
}

async function getDirectly(
  url: URL,
  { hosts, resolve, signal }: LinkConnection,
): Promise<LinkResponse> {
  const addresses = await Promise.race([
    allowedAddresses(url, hosts, resolve),
    // A lookup takes no signal.
    once(signal, "abort").then(() => Promise.reject(signal.reason)),
  ]);
  const options: RequestOptions & { autoSelectFamily: true } = {
    headers: HEADERS,
    signal,
    // A pooled socket, or a second lookup, could lead to an address that was never checked.
    agent: false,
    autoSelectFamily: true,
    lookup: (_hostname, _options, found) => process.nextTick(found, null, addresses),
  };
  const client = url.protocol === "https:" ? https : http;
  return new Promise((respond, reject) => client.get(url, options, respond).on("error", reject));
}
