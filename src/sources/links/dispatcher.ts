// The one place where a link is connected to.
import { Agent, buildConnector, type Dispatcher, interceptors, Pool, ProxyAgent } from "undici";
import { proxyFor } from "../../lib/proxies.ts";
import { allowedAddresses, checkProxied, type LinkAccess } from "./guard.ts";

/** Reaches only what the guard passes. `maxBytes` limits a body both as sent and once unpacked. */
export function createLinkDispatcher(access: LinkAccess, maxBytes: number): Dispatcher {
  const createPool = (origin: string | URL, options: object): Pool =>
    new Pool(origin, { ...options, allowH2: false, maxResponseSize: maxBytes });
  return new Agent({
    factory(origin) {
      const url = new URL(origin);
      const proxy = proxyFor(url);
      if (!proxy) return createPool(url, { connect: checkedConnector(url, access) });
      checkProxied(url, access.hosts);
      return new ProxyAgent({ uri: proxy.href, allowH2: false, factory: createPool });
    },
  }).compose(interceptors.decompress({ maxSize: maxBytes, preserveHeaders: true }));
}

/** The check comes before `lookup`, which Node skips for a host that is an IP address. */
function checkedConnector(url: URL, access: LinkAccess): buildConnector.connector {
  return (target, done) => {
    allowedAddresses(url, access.hosts, access.resolve)
      .then((addresses) => {
        const connect = buildConnector({
          allowH2: false,
          autoSelectFamily: true,
          signal: access.signal,
          timeout: 0,
          // A second lookup could lead to an address that was never checked.
          lookup: (_hostname, _options, found) => process.nextTick(found, null, addresses),
        });
        return connect(target, done);
      })
      .catch((error: Error) => done(error, null));
  };
}
