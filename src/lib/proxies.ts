// Which proxy leads to which address. Every client in the process asks here, so that they agree.
import { BlockList, isIP } from "node:net";

export interface Proxies {
  http: URL | null;
  https: URL | null;
  /** The entries of NO_PROXY, in lower case. */
  direct: string[];
}

let proxies: Proxies = { http: null, https: null, direct: [] };

/** To be called before the first request, since a client keeps the route that it found. */
export function setProxies(chosen: Proxies): void {
  proxies = chosen;
}

export function hasProxy(): boolean {
  return proxies.http !== null || proxies.https !== null;
}

/** Null for an address that is reached directly. The result may hold a password. */
export function proxyFor(address: string | URL): URL | null {
  const url = new URL(address);
  const isSecure = url.protocol === "https:" || url.protocol === "wss:";
  const proxy = isSecure ? proxies.https : proxies.http;
  const host = url.hostname.replace(/^\[|[\].]$/g, "");
  const port = url.port || (isSecure ? "443" : "80");
  return proxy && !proxies.direct.some((entry) => covers(entry, host, port)) ? proxy : null;
}

/** The status with which a proxy turned a request away. undici gives it only in its message. */
export function proxyRefusal(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  return /^Proxy [\w ]+\((\d{3})\)/.exec(error.message)?.[1] ?? proxyRefusal(error.cause);
}

/** An entry is `*`, a domain with all below it, an address or a range, and may name a port. */
function covers(entry: string, host: string, port: string): boolean {
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  const bare = name.replace(/^\*?\.|^\[|[\].]$/g, "");
  if (bare === "*") return true;
  return isIP(host) ? isInRange(host, bare) : `.${host}`.endsWith(`.${bare}`);
}

function isInRange(address: string, range: string): boolean {
  const [family, allBits] =
    isIP(address) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const [, first = "", bits = allBits] = /^([^/]*)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(first) !== isIP(address) || Number(bits) > allBits) return false;
  const list = new BlockList();
  list.addSubnet(first, Number(bits), family);
  return list.check(address, family);
}
