import { randomUUID } from "node:crypto";
import { Redis } from "ioredis";
import { Client } from "pg";

export { freePort, startRedis } from "./server-process.ts";

// Set by global-setup.ts.
const { COUNCIL_TEST_POSTGRES: postgresUrl, COUNCIL_TEST_REDIS: redisUrl } = process.env;

export const hasServers: boolean = Boolean(postgresUrl && redisUrl);

export async function freshDatabaseUrl(): Promise<string> {
  const url = new URL(postgresUrl);
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const client = new Client(postgresUrl);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  url.pathname = name;
  return url.href;
}

/** A numbered database that nobody else has. Empty it with FLUSHDB, never FLUSHALL. */
export async function freshRedisUrl(): Promise<string> {
  const url = new URL(redisUrl);
  const redis = new Redis(url.href);
  url.pathname = String(await redis.incr("databases").finally(() => redis.disconnect()));
  return url.href;
}
