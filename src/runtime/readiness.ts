import { errorMessage } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { probe } from "../lib/async.ts";
import type { Gateway } from "../chat/contract.ts";
import type { Runtime } from "./runtime.ts";

export type Lifecycle = "starting" | "running" | "shutting down";

/** Returns the check behind /readyz. It gives names only, since a cause can hold an address. */
export function readiness(
  { context, queue }: Runtime,
  gateways: Gateway[],
  lifecycle: () => Lifecycle,
): () => Promise<string[]> {
  const pingDatabase = probe(loggingCause(() => context.store.ping(), context.log));
  const pingQueue = probe(loggingCause(() => queue.ping(), context.log));
  return async () => {
    if (lifecycle() !== "running") return [lifecycle()];
    const [databaseAnswer, queueAnswer] = await Promise.all([pingDatabase(), pingQueue()]);
    return [
      ...(databaseAnswer === null ? ["database"] : []),
      ...(queueAnswer === null ? ["queue"] : []),
      ...gateways.filter((it) => !it.isConnected()).map(({ chat }) => chat.platform),
    ];
  };
}

/** Logs why a check fails, once for as long as the cause stays the same. */
function loggingCause(check: () => Promise<void>, log: Log): () => Promise<void> {
  let logged: string | null = null;
  return async () => {
    try {
      await check();
      logged = null;
    } catch (error) {
      if (logged !== errorMessage(error)) log.warn(`Not ready. ${errorMessage(error)}`);
      logged = errorMessage(error);
      throw error;
    }
  };
}
