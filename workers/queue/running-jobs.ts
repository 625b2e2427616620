import type { Log } from "../../src/lib/log.ts";
import type { Job, Processor } from "./queue.ts";

/** The jobs that this process is running now. */
export class RunningJobs {
  readonly #running = new Set<Promise<void>>();
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  get count(): number {
    return this.#running.size;
  }

  /** Never rejects: a job that throws is logged and dropped. */
  async run(lane: string, processor: Processor, job: Job): Promise<void> {
    const outcome = Promise.try(processor, job).catch((err: unknown) => {
      this.#log.error({ err, lane, job: job.id, council: job.councilId }, "A job failed");
    });
    this.#running.add(outcome);
    await outcome;
    this.#running.delete(outcome);
  }

  async ended(): Promise<void> {
    await Promise.all(this.#running);
  }
}
