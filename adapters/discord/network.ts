// How discord.js gets through a proxy.
import http, { type ClientRequest, type RequestOptions } from "node:http";
import https from "node:https";
import { HttpsProxyAgent } from "https-proxy-agent";
import { Agent, Pool, ProxyAgent } from "undici6";
import { hasProxy, proxyFor } from "../../src/lib/proxies.ts";

/** The global dispatcher is undici 8's, which cannot send discord.js's uploads. */
export function createRestAgent(): Agent {
  return new Agent({
    factory(origin, options) {
      const proxy = proxyFor(origin);
      return proxy ? new ProxyAgent(proxy.href) : new Pool(origin, options);
    },
  });
}

/**
 * discord.js takes no agent for its socket, and `ws` passes over the global one. So the agent is
 * added where `ws` calls Node. Any other request is left as it is.
 */
export function routeGatewaySocket(): void {
  if (!hasProxy()) return;
  http.request = withTunnel(http.request, "ws");
  https.request = withTunnel(https.request, "wss");
}

function withTunnel(request: typeof http.request, scheme: string): typeof http.request {
  return (...args: unknown[]): ClientRequest => {
    const options = args[0] as RequestOptions;
    if (options.headers && "Sec-WebSocket-Key" in options.headers) {
      const proxy = proxyFor(`${scheme}://${options.host}:${options.port}`);
      if (proxy) options.agent = new HttpsProxyAgent(proxy);
    }
    return Reflect.apply(request, undefined, args) as ClientRequest;
  };
}

/** The REST client adds the version itself. Nothing is set for Discord's own address. */
export function apiOption(apiUrl: string | null): { api?: string } {
  return apiUrl ? { api: apiUrl.replace(/(\/v\d+)?\/*$/, "") } : {};
}

/** The REST client returns `unknown`, so this is where Discord's documented shapes are trusted. */
export async function trusted<T>(response: Promise<unknown>): Promise<T> {
  return (await response) as T;
}
