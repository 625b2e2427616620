// A process that takes a job and never ends it, for a test to kill.
import { timingForLease } from "../../src/config/timing.ts";
import { createLog } from "../../src/lib/log.ts";
import { connectRedisQueue } from "../../workers/queue/redis.ts";

const queue = await connectRedisQueue(process.argv[2], timingForLease(2), createLog("silent"));
await queue.work("lane", () => new Promise(() => console.log("taken")), { concurrency: 1 });
