import { Agent, type Dispatcher, Pool, ProxyAgent } from "undici";
import { proxyFor } from "./proxies.ts";

type Options = Pick<Pool.Options, "headersTimeout" | "bodyTimeout"> & {
  /** For a WebSocket, which a proxy passes only through a tunnel even when it has no TLS. */
  proxyTunnel?: boolean;
};

/** Connects to each origin directly or through its proxy. */
export function createDispatcher({ proxyTunnel, ...limits }: Options = {}): Dispatcher {
  // Over HTTP/2 all calls to a host share a connection, and fail together when it breaks.
  const options = { ...limits, allowH2: false };
  return new Agent({
    allowH2: false,
    factory(origin) {
      const proxy = proxyFor(origin);
      if (!proxy) return new Pool(origin, options);
      return new ProxyAgent({ ...options, uri: proxy.href, proxyTunnel });
    },
  });
}
