// The one place where a link is connected to.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import http, { type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import { allowedAddresses, type Resolver } from "./guard.ts";

const HEADERS = {
  "user-agent": "council-bot",
  accept: "text/html, text/*;q=0.9, */*;q=0.8",
  "accept-encoding": "gzip, br",
};

export interface Connection {
  hosts: string[];
  resolve: Resolver;
  signal: AbortSignal;
}

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

/** One GET, with no cookie or credential, to an address that the guard has passed. */
export async function get(
  url: URL,
  { hosts, resolve, signal }: Connection,
): Promise<IncomingMessage> {
  signal.throwIfAborted();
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
