/** Ids only: the record holds everything else, so a queue can be lost at any time. */
export interface Job {
  /** A job is dropped while another with its id waits or runs. Letters, digits, `.` and `-`. */
  id: string;
  councilId: string;
  /** The step to take, or null to bring the council's messages up to date. */
  step: string | null;
}

export interface Limits {
  /** Jobs at once in this process. */
  concurrency: number;
  /** Jobs at once, and jobs started a minute, over all processes. */
  totalConcurrency?: number | undefined;
  perMinute?: number | undefined;
}

/** A job that throws is logged and dropped: the reconciler adds it again if it is still due. */
export type Processor = (job: Job) => Promise<void>;

/** Each provider and each platform has a lane of its own, so a slow one delays no other. */
export interface Queue {
  /** Rejects quickly when the queue cannot be reached. */
  add(lane: string, job: Job, delayMs?: number): Promise<void>;
  work(lane: string, processor: Processor, limits: Limits): Promise<void>;
  /** The lanes that any process works. */
  workedLanes(): Promise<string[]>;
  /** Rejects, naming the cause and the fix, when a job cannot be added. Needs no worker. */
  ping(): Promise<void>;
  /** Takes no more jobs, and resolves when those that are running have ended. */
  drain(): Promise<void>;
  close(): Promise<void>;
}
