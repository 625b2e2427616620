import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "./log.ts";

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
