import { Queue as BullQueue, type Job as BullJob, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { Timing } from "../../src/config/timing.ts";
import type { Log } from "../../src/lib/log.ts";
import { within } from "../../src/lib/time-limit.ts";
import type { Job, Limits, Processor, Queue } from "./queue.ts";
import { connectRedis, diagnose, waitingCopyOf, probe } from "./redis-connection.ts";
import { RunningJobs } from "./running-jobs.ts";

const PREFIX = "council";
const ANNOUNCE_EVERY_MS = 1000;
const ANNOUNCEMENT_LASTS_MS = 5000;
const RUN_RETRY_MS = 1000;
const CLOSE_DEADLINE_MS = 2000;
const QUIET_AFTER_WARNING_MS = 30_000;
/** The workers' connections come back a little later, and until then still report the outage. */
const QUIET_AFTER_OUTAGE_MS = 5000;

/** A queue that any number of processes share. Throws a UsageError when Redis cannot be used. */
export async function connectRedisQueue(url: string, timing: Timing, log: Log): Promise<Queue> {
  return new RedisQueue(await connectRedis(url), timing, log);
}

/** BullMQ allows no colon in a queue's name. */
function queueName(lane: string): string {
  return encodeURIComponent(lane);
}

function workedKey(lane: string): string {
  return `${PREFIX}:worked.${queueName(lane)}`;
}

class RedisQueue implements Queue {
  readonly #redis: Redis;
  readonly #timing: Timing;
  readonly #log: Log;
  readonly #running: RunningJobs;
  readonly #queues = new Map<string, BullQueue<Job>>();
  readonly #workers: { lane: string; limits: Limits; worker: Worker<Job> }[] = [];
  readonly #announcer = setInterval(() => this.#announceAll(), ANNOUNCE_EVERY_MS).unref();
  #workerRedis: Redis | undefined;
  #state: "open" | "drained" | "closed" = "open";
  #isLost = false;
  #quietUntil = 0;

  constructor(redis: Redis, timing: Timing, log: Log) {
    this.#timing = timing;
    this.#redis = redis;
    this.#log = log;
    this.#running = new RunningJobs(log);
    redis.on("reconnecting", () => {
      if (!this.#isLost) log.warn("Lost Redis. Councils wait, and go on when it is back.");
      this.#isLost = true;
    });
    redis.on("ready", () => {
      log.info("Redis is back");
      this.#isLost = false;
      this.#quietUntil = Date.now() + QUIET_AFTER_OUTAGE_MS;
      this.#announceAll();
    });
  }

  async add(lane: string, job: Job, delayMs = 0): Promise<void> {
    await this.#ask(() =>
      this.#queue(lane).add("job", job, {
        // BullMQ refuses an id that is all digits.
        jobId: `job.${job.id}`,
        delay: Math.max(0, Math.ceil(delayMs)),
        // A job that is kept would swallow the next one with its id.
        removeOnComplete: true,
        removeOnFail: true,
      }),
    );
  }

  async work(lane: string, processor: Processor, limits: Limits): Promise<void> {
    // The limits go first, so that jobs already waiting start under them.
    await this.#announce(lane, limits).catch((error: unknown) => this.#warn(error));
    if (this.#state !== "open") return;
    this.#workerRedis ??= waitingCopyOf(this.#redis);
    const worker = new Worker<Job>(queueName(lane), (job) => this.#take(lane, processor, job), {
      // BullMQ's defaults take a minute to release a killed worker's job.
      lockDuration: this.#timing.abandonedMs,
      lockRenewTime: this.#timing.renewMs,
      stalledInterval: this.#timing.reconcileMs,
      runRetryDelay: RUN_RETRY_MS,
      connection: this.#workerRedis,
      prefix: PREFIX,
      concurrency: limits.concurrency,
    });
    worker.on("error", (error) => this.#warn(error));
    this.#workers.push({ lane, limits, worker });
  }

  async isWorked(lane: string): Promise<boolean> {
    return (await this.#ask(() => this.#redis.exists(workedKey(lane)))) === 1;
  }

  async ping(): Promise<void> {
    await this.#ask(() => probe(this.#redis));
  }

  async drain(): Promise<void> {
    if (this.#state === "open") this.#state = "drained";
    // BullMQ's own wait for running jobs needs Redis, and would hang without it.
    await Promise.all(this.#workers.map(({ worker }) => worker.pause(true)));
    await this.#running.ended();
  }

  async close(): Promise<void> {
    this.#state = "closed";
    clearInterval(this.#announcer);
    // An unforced close lets jobs that have just ended be marked as done.
    const force = this.#isLost || this.#running.count > 0;
    const closed = Promise.allSettled([
      ...this.#workers.map(({ worker }) => worker.close(force)),
      ...this.#queues.values().map((queue) => queue.close()),
    ]);
    await within(CLOSE_DEADLINE_MS, closed);
    this.#redis.disconnect();
    this.#workerRedis?.disconnect();
  }

  async #take(lane: string, processor: Processor, job: BullJob<Job>): Promise<void> {
    if (this.#state === "open") return this.#running.run(lane, processor, job.data);
    // A paused worker still receives the job that it was waiting for. Leave it to another.
    await job.moveToWait(job.token);
    throw new WaitingError();
  }

  async #ask<T>(command: () => Promise<T>): Promise<T> {
    if (this.#state === "closed") throw new Error("The queue is closed.");
    try {
      return await command();
    } catch (cause) {
      throw new Error(diagnose(this.#redis, cause), { cause });
    }
  }

  #queue(lane: string): BullQueue<Job> {
    const known = this.#queues.get(lane);
    if (known) return known;
    const queue = new BullQueue<Job>(queueName(lane), {
      connection: this.#redis,
      prefix: PREFIX,
      // Without these, a queue first used while Redis is away would hang, or stay broken.
      skipWaitingForReady: true,
      skipVersionCheck: true,
    });
    queue.on("error", (error) => this.#warn(error));
    this.#queues.set(lane, queue);
    return queue;
  }

  /** Repeated, because limits live in Redis, which can be emptied at any time. */
  #announceAll(): void {
    if (this.#state !== "open" || this.#isLost) return;
    for (const { lane, limits } of this.#workers) {
      this.#announce(lane, limits).catch((error: unknown) => this.#warn(error));
    }
  }

  async #announce(lane: string, { totalConcurrency, perMinute }: Limits): Promise<void> {
    const queue = this.#queue(lane);
    await Promise.all([
      totalConcurrency
        ? queue.setGlobalConcurrency(totalConcurrency)
        : queue.removeGlobalConcurrency(),
      perMinute ? queue.setGlobalRateLimit(perMinute, 60_000) : queue.removeGlobalRateLimit(),
    ]);
    await this.#redis.set(workedKey(lane), "", "PX", ANNOUNCEMENT_LASTS_MS);
  }

  /**
   * Warns once in a while, because every lane reports every retry. An outage has its own line, and
   * a worker's connection can notice one before ours does, so Redis must first answer.
   */
  #warn(err: unknown): void {
    if (Date.now() < this.#quietUntil) return;
    const warn = (): void => {
      if (Date.now() < this.#quietUntil) return;
      this.#quietUntil = Date.now() + QUIET_AFTER_WARNING_MS;
      this.#log.warn({ err }, "The Redis queue reported an error");
    };
    this.#redis.ping().then(warn, () => {});
  }
}
