import { probe } from "../lib/probe.ts";
import type { Gateway } from "../chat/contract.ts";
import type { Runtime } from "./runtime.ts";

export type Lifecycle = "starting" | "running" | "shutting down";

/** Returns the check behind /readyz. It gives names only, since a cause can hold an address. */
export function readiness(
  { context, queue }: Runtime,
  gateways: Gateway[],
  lifecycle: () => Lifecycle,
): () => Promise<string[]> {
  const pingDatabase = probe(() => context.store.ping());
  const pingQueue = probe(() => queue.ping());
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
