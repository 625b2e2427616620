import { randomUUID } from "node:crypto";
import { connectRedisQueue } from "../../workers/queue/redis.ts";
import type { Timing } from "../config/timing.ts";
import { createLog } from "../lib/log.ts";
import { within } from "../lib/async.ts";

const LANE = "doctor";
const LIMIT_MS = 8_000;

/** Whether a job that goes in comes out. In a lane of its own, it needs no bot and takes no job from one. */
export async function passesAJob(redisUrl: string, timing: Timing): Promise<boolean> {
  const queue = await connectRedisQueue(redisUrl, timing, createLog("silent"));
  try {
    const taken = Promise.withResolvers<true>();
    await queue.work(LANE, async () => taken.resolve(true), { concurrency: 1 });
    await queue.add(LANE, { id: randomUUID(), councilId: "", step: null });
    return (await within(LIMIT_MS, taken.promise)) ?? false;
  } finally {
    await queue.drain();
    await queue.close();
  }
}
