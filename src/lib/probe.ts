import { within } from "./time-limit.ts";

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
