import { once } from "node:events";
import { Redis } from "ioredis";
import { messageOf, UsageError } from "../../src/lib/errors.ts";

const CONNECT_TIMEOUT_MS = 4000;
const COMMAND_TIMEOUT_MS = 2000;
const RECONNECT_MS = 500;

const START_IT = "Start Redis, correct REDIS_URL, or unset it to run the queue in this process.";

/** Fixed words only: a server's own error can repeat the command, and with it the password. */
const DIAGNOSES: [RegExp, string][] = [
  [/NOAUTH/, "it needs a password. Write REDIS_URL as redis://:PASSWORD@HOST:PORT."],
  [/WRONGPASS|invalid password/, "it refused the user name or password. Correct REDIS_URL."],
  [/NOPERM/, "this user lacks a permission. Allow it all commands on the keys council:*."],
  [/DB index/, "it has no database with that number. Correct the end of REDIS_URL."],
  [/READONLY/, "it is a read-only replica. Point REDIS_URL at the primary."],
  [/\bOOM\b/, "it is out of memory. Raise its maxmemory."],
  [/ECONNREFUSED/, `nothing is listening there. ${START_IT}`],
  [/ENOTFOUND|EAI_AGAIN/, "that host name is unknown. Correct REDIS_URL."],
  [/certificate/i, "its TLS certificate is not trusted. Name its CA in NODE_EXTRA_CA_CERTS."],
  [/RESP type|SSL/, "it does not speak Redis. Check the port, and redis:// or rediss://."],
];

/** What went wrong with Redis and what to do about it, with no secret in it. */
export function diagnose(redis: Redis, error: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const known = DIAGNOSES.find(([pattern]) => pattern.test(message));
  const { host, port } = redis.options;
  return `Cannot use Redis at ${host}:${port}: ${known?.[1] ?? `it does not answer. ${START_IT}`}`;
}

/** A write, because PING also succeeds on a replica and on a server that is full. */
export async function probe(redis: Redis): Promise<void> {
  await redis.set("council:ping", "", "PX", 1000);
}

/** A connection that reconnects for ever, but fails its commands at once while Redis is away. */
export async function connectRedis(url: string): Promise<Redis> {
  const redis = createClient(url);
  // Failures reach callers through their commands. Without a listener ioredis prints each one.
  redis.on("error", () => {});
  try {
    await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    await probe(redis);
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new UsageError(diagnose(redis, error));
  }
}

/** BullMQ's workers need the opposite: commands that wait until Redis is back. */
export function waitingCopyOf(redis: Redis): Redis {
  return redis
    .duplicate({ enableOfflineQueue: true, maxRetriesPerRequest: null, commandTimeout: undefined })
    .on("error", () => {});
}

function createClient(url: string): Redis {
  if (!isRedisUrl(url)) {
    throw new UsageError(
      "REDIS_URL is not a Redis address. Write it as redis://:PASSWORD@HOST:PORT " +
        "(rediss:// for TLS), and percent-encode any # / ? or % in the password.",
    );
  }
  return new Redis(url, {
    enableOfflineQueue: false,
    enableAutoPipelining: true,
    maxRetriesPerRequest: 0,
    commandTimeout: COMMAND_TIMEOUT_MS,
    // A dead socket would otherwise hold the process open for two seconds after it is closed.
    disconnectTimeout: 100,
    retryStrategy: () => RECONNECT_MS,
  });
}

function isRedisUrl(text: string): boolean {
  const url = URL.parse(text);
  if (!url?.hostname || url.hash || /%(?![\da-f]{2})/i.test(text)) return false;
  return /^rediss?:$/.test(url.protocol) && /^(\/\d*)?$/.test(url.pathname);
}
