import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "./log.ts";

/** The promise's value, or null once the time is up. The work itself carries on. */
export async function within<T>(limitMs: number, promise: Promise<T>): Promise<T | null> {
  const late = Promise.withResolvers<null>();
  const timer = setTimeout(late.resolve, limitMs, null);
  try {
    return await Promise.race([promise, late.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Runs a task until it succeeds. After each failure, `pauseMs` says how long to wait, or null to
 * give up with that error. `tries` counts those made so far. The signal cuts a pause short, and rejects.
 */
export async function withRetry<T>(
  task: () => Promise<T>,
  pauseMs: (error: unknown, tries: number) => number | null,
  signal?: AbortSignal,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await task();
    } catch (error) {
      const pause = pauseMs(error, tries);
      if (pause === null) throw error;
      await sleep(pause, null, { signal });
    }
  }
}

/** Runs a task now, and again after each pause, until the signal aborts. */
export async function repeat(
  task: () => Promise<void>,
  { name, pauseMs, signal, log }: { name: string; pauseMs: number; signal: AbortSignal; log: Log },
): Promise<void> {
  while (!signal.aborted) {
    await task().catch((error: unknown) => log.warn({ err: error }, `${name} failed`));
    await sleep(pauseMs, null, { signal }).catch(() => null);
  }
}

/** Callers who ask for one key at the same time share one call. Its answer is not kept. */
export function shareWhileRunning<T>(
  ask: (key: string) => Promise<T>,
): (key: string) => Promise<T> {
  const running = new Map<string, Promise<T>>();
  return (key) => {
    const call = running.get(key) ?? ask(key).finally(() => running.delete(key));
    running.set(key, call);
    return call;
  };
}

/** Work that has begun and not yet ended, for a shutdown to wait on. */
export class InFlight {
  readonly #pending = new Set<Promise<unknown>>();

  track<T>(work: Promise<T>): Promise<T> {
    this.#pending.add(work);
    return work.finally(() => this.#pending.delete(work));
  }

  /** Also waits for work that begins meanwhile. */
  async settled(): Promise<void> {
    while (this.#pending.size > 0) await Promise.allSettled(this.#pending);
  }
}

const PROBE_MS = 2_000;

/**
 * Wraps a question to a server that may be away: the answer is null if it fails or is slow.
 * Callers share the one under way, so probes cannot pile up on a server that hangs.
 */
export function probe<T>(ask: () => Promise<T>): () => Promise<T | null> {
  let asking: Promise<T | null> | undefined;
  return () => {
    asking ??= ask()
      .catch(() => null)
      .finally(() => (asking = undefined));
    return within(PROBE_MS, asking);
  };
}
