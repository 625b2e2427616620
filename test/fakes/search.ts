// The five search services, and pages for them to point at, on loopback.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { WebSettings } from "../../src/config/research.ts";
import { type FakeResult, SEARCH_PROTOCOLS, type SearchAnswer } from "./search-protocols.ts";

export const SEARCH_KEY = "search-secret-key";

/** The results of a search, a way to fail, or a reply to send as it is. */
export type SearchOutcome =
  | FakeResult[]
  | "rate-limit"
  | "no-credit"
  | "malformed"
  | "hang"
  | SearchAnswer;

async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => {
      server.close(resolve);
    });
  };
  return { server, host, close };
}

/** Refuses any key but `SEARCH_KEY`, and any request that the service would. The caller closes it. */
export async function startSearch(
  type: WebSettings["type"],
  search: (query: string) => SearchOutcome | Promise<SearchOutcome>,
) {
  const protocol = SEARCH_PROTOCOLS[type];
  const queries: string[] = [];
  const requests: { url: string; headers: IncomingHttpHeaders; body: unknown }[] = [];

  async function answer(url: URL, headers: IncomingHttpHeaders, raw: string) {
    const body: unknown = raw ? JSON.parse(raw) : Object.fromEntries(url.searchParams);
    requests.push({ url: url.pathname, headers, body });
    if (url.pathname !== protocol.base + protocol.path) return { status: 404, body: "Not Found" };
    if (!protocol.hasKey(headers, SEARCH_KEY)) return protocol.errors["bad-key"];
    const query = protocol.query.safeParse(body).data;
    if (query === undefined) return protocol.errors.invalid;
    queries.push(query);
    const outcome = await search(query);
    if (outcome === "hang") return null;
    if (outcome === "malformed") return { status: 200, body: '{"results": [{"url"' };
    if (typeof outcome === "string") return protocol.errors[outcome];
    return Array.isArray(outcome) ? { status: 200, body: protocol.found(outcome, query) } : outcome;
  }

  const { host, close } = await listen((request, response) => {
    void text(request).then(async (raw) => {
      const url = new URL(request.url ?? "", "http://localhost");
      const sent: SearchAnswer | null = await answer(url, request.headers, raw);
      if (!sent) return null;
      const isText = typeof sent.body === "string";
      const contentType = isText ? "text/html" : "application/json";
      response.writeHead(sent.status, { "content-type": contentType, ...sent.headers });
      return response.end(isText ? sent.body : JSON.stringify(sent.body));
    });
  });
  const baseUrl = `http://${host}${protocol.base}`;
  const settings: WebSettings = {
    type,
    baseUrl,
    apiKey: SEARCH_KEY,
    reading: { hosts: [], documents: true },
  };
  return { baseUrl, settings, queries, requests, close };
}

/** A web site that serves HTML by path. Null hangs, and a URL redirects. The caller closes it. */
export async function startPages(pages: Record<string, string | URL | null>) {
  const visits: { path: string; headers: IncomingHttpHeaders }[] = [];
  const { server, host, close } = await listen(({ url: path = "", headers }, response) => {
    visits.push({ path, headers });
    const page = pages[path];
    if (page === undefined) response.writeHead(404).end();
    else if (page instanceof URL) response.writeHead(302, { location: page.href }).end();
    else if (page !== null) response.writeHead(200, { "content-type": "text/html" }).end(page);
  });
  const site = { host, origin: `http://${host}`, visits, connections: 0, close };
  server.on("connection", () => site.connections++);
  return site;
}
