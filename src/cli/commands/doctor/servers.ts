import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { addressOf, connectRedis } from "../../../../workers/queue/redis-connection.ts";
import { connectRedisQueue } from "../../../../workers/queue/redis.ts";
import type { Config } from "../../../config/config.ts";
import { createLog } from "../../../lib/log.ts";
import { within } from "../../../lib/time-limit.ts";
import { leftBehindWarning } from "../../../store/left-behind.ts";
import { openStore } from "../../../store/store.ts";
import { fail, type Finding, note, ok } from "./finding.ts";

const OLDEST_NODE = 24;
const JOB_LIMIT_MS = 8_000;

export function checkNode(version: string): Finding {
  return Number(version.split(".")[0]) >= OLDEST_NODE
    ? ok("Node", version)
    : fail("Node", `${version} is too old. Install Node ${OLDEST_NODE} or later.`);
}

export async function checkDatabase(config: Config): Promise<Finding[]> {
  await using stack = new AsyncDisposableStack();
  const store = stack.adopt(await openStore(config), (it) => it.close());
  await store.checkFile();
  await store.ping();
  const leftBehind = await leftBehindWarning(config, store);
  const clock = await store.clockWarning();
  const where = config.databaseUrl
    ? `PostgreSQL at ${URL.parse(config.databaseUrl)?.host || "a local socket"}`
    : `SQLite at ${join(config.dataDir, "council.db")}`;
  return [
    ok("Database", where),
    ...(leftBehind ? [fail("Record", leftBehind)] : []),
    ...(clock ? [fail("Clock", clock)] : []),
  ];
}

export async function checkRedis({ redisUrl, timing }: Config): Promise<Finding[]> {
  if (redisUrl === null) return [ok("Redis", "not used, so the queue runs in the process")];
  const queue = await checkQueue(redisUrl, timing);
  const redis = await connectRedis(redisUrl);
  // Hosted servers often forbid CONFIG, and allow INFO.
  const info = await redis.info("memory").catch(() => "");
  redis.disconnect();
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  const where = addressOf(redisUrl) + (redis.isCluster ? ", a cluster" : "");
  return [ok("Redis", where), queue, checkEviction(policy)];
}

/** Works a lane of its own, so it needs no bot and takes no job from one. */
async function checkQueue(url: string, timing: Config["timing"]): Promise<Finding> {
  await using stack = new AsyncDisposableStack();
  const queue = stack.adopt(await connectRedisQueue(url, timing, createLog("silent")), (it) =>
    it.close(),
  );
  const taken = Promise.withResolvers<true>();
  await queue.work("doctor", async () => taken.resolve(true), { concurrency: 1 });
  await queue.add("doctor", { id: randomUUID(), councilId: "", step: null });
  const wasTaken = await within(JOB_LIMIT_MS, taken.promise);
  await queue.drain();
  return wasTaken
    ? ok("Queue", "a job went in and came out")
    : fail(
        "Queue",
        "A job went in and never came out. Allow this user all commands, blocking ones such as BZPOPMIN too.",
      );
}

function checkEviction(policy: string | undefined): Finding {
  const subject = "Redis eviction";
  if (policy === "noeviction") return ok(subject, policy);
  const fix = "Set maxmemory-policy to noeviction.";
  return policy === undefined
    ? note(subject, `The server does not state its policy. ${fix}`)
    : fail(subject, `${policy} lets Redis drop queued jobs. ${fix}`);
}
