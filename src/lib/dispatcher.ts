import { Agent, type Dispatcher, Pool, ProxyAgent, setGlobalDispatcher } from "undici";
import { proxyFor } from "./proxies.ts";

/**
 * Connects to each origin directly or through its proxy. A WebSocket needs `proxyTunnel`, because
 * a proxy passes one only through a tunnel, even when it has no TLS.
 */
export function createDispatcher({ proxyTunnel = false } = {}): Dispatcher {
  // Over HTTP/2 all calls to a host share a connection, and fail together when it breaks.
  const options = { allowH2: false };
  return new Agent({
    ...options,
    factory(origin) {
      const proxy = proxyFor(origin);
      if (!proxy) return new Pool(origin, options);
      return new ProxyAgent({ ...options, uri: proxy.href, proxyTunnel });
    },
  });
}

export function routeGlobalFetch(): void {
  setGlobalDispatcher(createDispatcher());
}
