import { once } from "node:events";
import { isIP } from "node:net";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { errorMessage, UsageError } from "../../src/lib/errors.ts";

export type Client = Redis | Cluster;

const CONNECT_TIMEOUT_MS = 4000;
const RECONNECT_MS = 500;
const FAIL_FAST = {
  maxRetriesPerRequest: 0,
  commandTimeout: 2000,
  // A dead socket would otherwise hold the process open for two seconds after it is closed.
  disconnectTimeout: 100,
} satisfies RedisOptions;

const START_IT = "Start Redis, correct REDIS_URL, or unset it to run the queue in this process.";
const NO_ANSWER = `it does not answer. If it expects TLS, write rediss://. ${START_IT}`;
const NO_CLUSTER =
  "it is a cluster, and its nodes are down or out of reach. See that CLUSTER INFO says ok, and that this machine can reach the addresses in CLUSTER SLOTS.";

/** Fixed words only: a server's own error can repeat the command, and with it the password. */
const DIAGNOSES: [RegExp, string][] = [
  [/NOAUTH/, "it needs a password. Write REDIS_URL as redis://:PASSWORD@HOST:PORT."],
  [/WRONGPASS|invalid password/, "it refused the user name or password. Correct REDIS_URL."],
  [
    /NOPERM|ACL failure/,
    "this user lacks a permission. Allow it all commands on the keys council:*.",
  ],
  [/DB index/, "it has no database with that number. Correct the end of REDIS_URL."],
  [/SELECT is not allowed/, "a cluster has only database 0. Take the number off REDIS_URL."],
  [/CLUSTERDOWN/, "its cluster is down. See that every slot has a node, with CLUSTER INFO."],
  [/unknown command/, "it lacks a command that the queue needs. Use Redis 6.2+ with Lua scripts."],
  [/READONLY/, "it is a read-only replica. Point REDIS_URL at the primary."],
  [/\bOOM\b/, "it is out of memory. Raise its maxmemory."],
  [/MISCONF/, "it cannot save to its disk, which may be full. Free some space there."],
  [/ECONNREFUSED/, `nothing is listening there. ${START_IT}`],
  [/ENOTFOUND|EAI_AGAIN/, "that host name is unknown. Correct REDIS_URL."],
  [/altnames|cert's CN/, "its TLS certificate is for another name. Use that name in REDIS_URL."],
  [/certificate has expired/, "its TLS certificate has expired. Renew it."],
  [/certificate required/, "it wants a client certificate. Set its tls-auth-clients to no."],
  [/certificate/i, "its TLS certificate is not trusted. Name its CA in NODE_EXTRA_CA_CERTS."],
  [/RESP type|SSL/, "it does not speak Redis. Check the port, and redis:// or rediss://."],
];

/** What went wrong with the Redis at `url` and what to do about it, with no secret in it. */
export function diagnoseRedis(url: string, error: unknown, client: Client): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  const message = errorMessage(error instanceof AggregateError ? error.errors[0] : error);
  const known = DIAGNOSES.find(([pattern]) => pattern.test(message))?.[1];
  const noTls = `it does not answer. If it has no TLS, write redis://. ${START_IT}`;
  const silence = url.startsWith("rediss:") ? noTls : NO_ANSWER;
  return `Cannot use Redis at ${redisAddress(url)}: ${known ?? (client.isCluster ? NO_CLUSTER : silence)}`;
}

export function redisAddress(url: string): string {
  const { hostname, port } = new URL(url);
  return `${hostname}:${port || 6379}`;
}

/** A connection that reconnects for ever, but fails its commands at once while Redis is away. */
export async function connectRedis(url: string): Promise<Client> {
  const server = createClient(url);
  const info = await whenReady(url, server, () => server.info());
  if (!info.includes("cluster_enabled:1")) return server;
  server.disconnect();
  const cluster = clusterAround(server);
  return whenReady(url, cluster, async () => cluster);
}

/** BullMQ's workers need the opposite: commands that wait until Redis is back. */
export function waitingClient(client: Client): Client {
  const redisOptions = { maxRetriesPerRequest: null, commandTimeout: undefined };
  const copy =
    client instanceof Cluster
      ? client.duplicate([], { enableOfflineQueue: true, redisOptions })
      : client.duplicate({ enableOfflineQueue: true, ...redisOptions });
  copy.on("error", () => {});
  return copy;
}

async function whenReady<T>(url: string, client: Client, use: () => Promise<T>): Promise<T> {
  // Failures reach callers through their commands. Without a listener ioredis prints each one.
  client.on("error", () => {});
  try {
    await once(client, "ready", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    return await use();
  } catch (error) {
    client.disconnect();
    throw new UsageError(diagnoseRedis(url, error, client));
  }
}

function createClient(url: string): Redis {
  if (!isRedisUrl(url)) {
    throw new UsageError(
      "REDIS_URL is not a Redis address. Write it as redis://:PASSWORD@HOST:PORT " +
        "(rediss:// for TLS), and percent-encode any # / ? or % in the password.",
    );
  }
  const { protocol, hostname } = new URL(url);
  const isName = !isIP(hostname) && !hostname.startsWith("[");
  return new Redis(url, {
    ...FAIL_FAST,
    // ioredis sends no server name by itself, and many hosts route by it.
    ...(protocol === "rediss:" && isName && { tls: { servername: hostname } }),
    enableOfflineQueue: false,
    enableAutoPipelining: true,
    retryStrategy: () => RECONNECT_MS,
  });
}

function clusterAround({ options: { host, port, username, password, tls } }: Redis): Cluster {
  return new Cluster([{ host, port }], {
    redisOptions: { ...FAIL_FAST, username, password, tls },
    enableOfflineQueue: false,
    clusterRetryStrategy: () => RECONNECT_MS,
  });
}

function isRedisUrl(text: string): boolean {
  const url = URL.parse(text);
  if (!url?.hostname || url.hash || /%(?![\da-f]{2})/i.test(text)) return false;
  return /^rediss?:$/.test(url.protocol) && /^(\/\d*)?$/.test(url.pathname);
}
