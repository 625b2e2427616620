import { X509Certificate } from "node:crypto";
import { resolve } from "node:path";
import type { Proxies } from "../lib/proxies.ts";
import type { Environment } from "./environment.ts";
import { readText } from "./files.ts";

const LOOPBACK = "localhost,127.0.0.0/8,::1";
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

export function proxySettings(env: Environment): Proxies {
  const http = proxyIn(env, "HTTP_PROXY");
  const direct = env.get(env.spellingOf("NO_PROXY")) ?? LOOPBACK;
  return {
    http,
    https: proxyIn(env, "HTTPS_PROXY") ?? http,
    direct: direct.toLowerCase().match(/[^\s,;]+/g) ?? [],
  };
}

function proxyIn(env: Environment, variable: string): URL | null {
  const name = env.spellingOf(variable);
  const written = env.get(name);
  if (written === null) return null;
  // A % that starts no escape is part of the password.
  const address = written.replace(/%(?![\da-f]{2})/gi, "%25");
  const url = URL.parse(address.includes("://") ? address : `http://${address}`);
  if (url && /^https?:$/.test(url.protocol) && url.pathname + url.search + url.hash === "/") {
    return url;
  }
  throw env.error(
    name,
    "is not the address of an HTTP proxy. Write http://user:password@host:port, with any / ? or # in the password as %2F %3F or %23.",
  );
}

/** The certificates in the file that NODE_EXTRA_CA_CERTS names. */
export function extraAuthorities(env: Environment, cwd: string): string[] {
  const name = "NODE_EXTRA_CA_CERTS";
  const file = env.get(name);
  if (file === null) return [];
  const path = resolve(cwd, file);
  try {
    const found = readText(path).match(CERTIFICATE) ?? [""];
    return found.map((pem) => new X509Certificate(pem).toString());
  } catch {
    throw env.error(name, `names ${path}, which is not a readable file of PEM certificates.`);
  }
}
