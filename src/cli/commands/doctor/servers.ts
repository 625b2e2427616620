import { redisAddress, connectRedis } from "../../../../workers/queue/redis-connection.ts";
import type { Config } from "../../../config/config.ts";
import { postgresHost, sqlitePath } from "../../../config/store-settings.ts";
import { passesAJob } from "../../../runtime/queue-trial.ts";
import { leftBehindWarning } from "../../../store/left-behind.ts";
import { openStore } from "../../../store/store.ts";
import { fail, type Finding, note, ok } from "./finding.ts";

const OLDEST_NODE = 24;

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
    ? `PostgreSQL at ${postgresHost(config.databaseUrl)}`
    : `SQLite at ${sqlitePath(config.dataDir)}`;
  return [
    ok("Database", where),
    ...(leftBehind ? [fail("Record", leftBehind)] : []),
    ...(clock ? [fail("Clock", clock)] : []),
  ];
}

export async function checkRedis({ redisUrl, timing }: Config): Promise<Finding[]> {
  if (redisUrl === null) return [ok("Redis", "not used, so the queue runs in the process")];
  const queue = checkQueue(await passesAJob(redisUrl, timing));
  const redis = await connectRedis(redisUrl);
  // Hosted servers often forbid CONFIG, and allow INFO.
  const info = await redis.info("memory").catch(() => "");
  redis.disconnect();
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  const where = redisAddress(redisUrl) + (redis.isCluster ? ", a cluster" : "");
  return [ok("Redis", where), queue, checkEviction(policy)];
}

function checkQueue(passed: boolean): Finding {
  return passed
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
