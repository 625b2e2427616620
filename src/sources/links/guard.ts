// Which hosts may be opened, and at which addresses. `hosts` is as src/config/schema-parts.ts leaves it.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { NotRead } from "../not-read.ts";
import { phrase } from "../../words/words.ts";

type Resolver = (hostname: string) => Promise<LookupAddress[]>;

export interface LinkAccess {
  hosts: string[];
  resolve: Resolver;
  signal: AbortSignal;
}

/** Azure serves its own machines at this public address. */
const AZURE_HOST = "168.63.129.16";
/** Outside it lie the local ranges, and those that wrap an IPv4 address. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

export function isListed(url: URL, hosts: string[]): boolean {
  const matches = (entry: string): boolean =>
    entry.startsWith("*.") && spellingsOf(url).some((it) => it.endsWith(entry.slice(1)));
  return hosts.includes("*") || isNamed(url, hosts) || hosts.some(matches);
}

/** The only addresses that may be connected to. A wildcard never reaches a private one. */
export async function allowedAddresses(
  url: URL,
  hosts: string[],
  resolve: Resolver,
): Promise<LookupAddress[]> {
  if (!isListed(url, hosts)) throw new NotRead("host-not-listed");
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const family = isIP(host);
  const found = family ? [{ address: host, family }] : await resolve(host);
  const allowed = isNamed(url, hosts) ? found : found.filter(({ address }) => isPublic(address));
  if (allowed.length === 0) throw new NotRead("private-address");
  return allowed;
}

/** A proxy looks the host up, so no address can be checked, and only a named host is trusted. */
export function checkProxied(url: URL, hosts: string[]): void {
  if (!isListed(url, hosts)) throw new NotRead("host-not-listed");
  if (!isNamed(url, hosts)) {
    throw new NotRead(
      "host-not-listed",
      phrase("through a proxy, only a host listed by name is read"),
    );
  }
}

function isNamed(url: URL, hosts: string[]): boolean {
  return spellingsOf(url).some((it) => hosts.includes(it));
}

/** An entry without a port means the usual one, so that naming a wiki does not open its database. */
function spellingsOf({ hostname, port, protocol }: URL): string[] {
  const host = hostname.replace(/\.$/, "");
  return port ? [`${host}:${port}`] : [host, `${host}:${protocol === "https:" ? 443 : 80}`];
}

function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address);
  if (parsed.range() !== "unicast") return false;
  return parsed.kind() === "ipv4" ? address !== AZURE_HOST : parsed.match(GLOBAL_IPV6);
}
