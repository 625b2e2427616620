// What holds for every connection of the process. A part is imported only if it is set.
import { loadEnvironment } from "../config/environment.ts";

export async function trustAuthorities(): Promise<void> {
  // Node has read the real variable by itself, before `.env` could be.
  if (process.env.NODE_EXTRA_CA_CERTS?.trim()) return;
  const env = loadEnvironment({}, process.cwd());
  if (env.get("NODE_EXTRA_CA_CERTS") === null) return;
  const { extraAuthorities } = await import("../config/network.ts");
  const tls = await import("node:tls");
  tls.setDefaultCACertificates([
    ...tls.getCACertificates(),
    ...extraAuthorities(env, process.cwd()),
  ]);
}

export async function useProxies(): Promise<void> {
  const { proxySettings } = await import("../config/network.ts");
  const { hasProxy, setProxies } = await import("../lib/proxies.ts");
  setProxies(proxySettings(loadEnvironment(process.env, process.cwd())));
  // Slack's client and the downloads of files use Node's own fetch.
  if (hasProxy()) (await import("../lib/dispatcher.ts")).routeGlobalFetch();
}
