// Which hosts may be opened, and at which addresses. `hosts` is as src/config/schema-parts.ts leaves it.
import type { LookupAddress } from "node:dns";
import { BlockList, isIP } from "node:net";
import { NotRead } from "../not-read.ts";

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

/** IANA's special-purpose ranges, multicast, and the address at which Azure serves its hosts. */
const RESERVED = subnets(`
  0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12
  192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24
  203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20`);
/** Outside it lie the local ranges, and those that wrap an IPv4 address. */
const GLOBAL_IPV6 = subnets("2000::/3");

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

export function isNamed(url: URL, hosts: string[]): boolean {
  return spellingsOf(url).some((it) => hosts.includes(it));
}

/** An entry without a port means the usual one, so that naming a wiki does not open its database. */
function spellingsOf({ hostname, port, protocol }: URL): string[] {
  const host = hostname.replace(/\.$/, "");
  return port ? [`${host}:${port}`] : [host, `${host}:${protocol === "https:" ? 443 : 80}`];
}

function isPublic(address: string): boolean {
  if (isIP(address) === 4) return !RESERVED.check(address);
  return GLOBAL_IPV6.check(address, "ipv6") && !RESERVED.check(address, "ipv6");
}

function subnets(ranges: string): BlockList {
  const list = new BlockList();
  for (const range of ranges.trim().split(/\s+/)) {
    const [address = "", bits] = range.split("/");
    list.addSubnet(address, Number(bits), isIP(address) === 4 ? "ipv4" : "ipv6");
  }
  return list;
}
