import { setTimeout as sleep } from "node:timers/promises";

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
