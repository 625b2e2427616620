import { setTimeout as sleep } from "node:timers/promises";

/** False if the time ran out first. */
export async function until(holds: () => unknown, limitMs: number, pauseMs = 20): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!(await holds())) {
    if (Date.now() > deadline) return false;
    await sleep(pauseMs);
  }
  return true;
}
