import PQueue from "p-queue";
import type { Log } from "../../src/lib/log.ts";
import type { Job, Limits, Processor, Queue } from "./queue.ts";
import { RunningJobs } from "./running-jobs.ts";
import { inEnglish } from "../../src/words/words.ts";

interface Lane {
  /** Every job that is delayed, waiting or running. */
  ids: Set<string>;
  /** Jobs that came due before the lane had a processor. */
  early: Job[];
  worker?: { tasks: PQueue; processor: Processor };
}

/** A queue within one process, for when there is no Redis. */
export function createMemoryQueue(log: Log): Queue {
  return new MemoryQueue(log);
}

class MemoryQueue implements Queue {
  readonly #lanes = new Map<string, Lane>();
  readonly #delays = new Set<NodeJS.Timeout>();
  readonly #running: RunningJobs;
  #state: "open" | "drained" | "closed" = "open";

  constructor(log: Log) {
    this.#running = new RunningJobs(log);
  }

  async add(name: string, job: Job, delayMs = 0): Promise<void> {
    await this.ping();
    const { ids } = this.#lane(name);
    if (ids.has(job.id) || this.#state !== "open") return;
    ids.add(job.id);
    if (delayMs <= 0) return this.#enqueue(name, job);
    const delay = setTimeout(() => {
      this.#delays.delete(delay);
      this.#enqueue(name, job);
    }, delayMs);
    this.#delays.add(delay);
  }

  async work(name: string, processor: Processor, limits: Limits): Promise<void> {
    const { concurrency, totalConcurrency = Infinity, perMinute } = limits;
    const tasks = new PQueue({
      concurrency: Math.min(concurrency, totalConcurrency),
      ...(perMinute && { intervalCap: perMinute, interval: 60_000, strict: true }),
    });
    const lane = this.#lane(name);
    lane.worker = { tasks, processor };
    for (const job of lane.early.splice(0)) this.#enqueue(name, job);
  }

  async workedLanes(): Promise<string[]> {
    if (this.#state !== "open") return [];
    return [...this.#lanes].filter(([, { worker }]) => worker).map(([name]) => name);
  }

  async ping(): Promise<void> {
    if (this.#state === "closed") throw new Error("The queue is closed.");
  }

  async drain(): Promise<void> {
    if (this.#state === "open") this.#state = "drained";
    this.#dropWaiting();
    await this.#running.ended();
  }

  async close(): Promise<void> {
    this.#state = "closed";
    this.#dropWaiting();
  }

  #lane(name: string): Lane {
    const lane = this.#lanes.get(name) ?? { ids: new Set<string>(), early: [] };
    this.#lanes.set(name, lane);
    return lane;
  }

  #enqueue(name: string, job: Job): void {
    if (this.#state !== "open") return;
    const { ids, early, worker } = this.#lane(name);
    if (!worker) {
      early.push(job);
      return;
    }
    void worker.tasks.add(async () => {
      // Otherwise the job would inherit the language of whoever queued it.
      await inEnglish(() => this.#running.run(name, worker.processor, job));
      ids.delete(job.id);
    });
  }

  #dropWaiting(): void {
    for (const delay of this.#delays) clearTimeout(delay);
    for (const { worker } of this.#lanes.values()) worker?.tasks.clear();
  }
}
