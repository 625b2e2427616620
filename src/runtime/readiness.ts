import { probe } from "../lib/probe.ts";
import type { Gateway } from "../chat/contract.ts";
import type { Runtime } from "./runtime.ts";

export type Phase = "starting" | "running" | "shutting down";

/** Returns the check behind /readyz. It gives names only, since a cause can hold an address. */
export function readiness(
  { crew, queue }: Runtime,
  gateways: Gateway[],
  phase: () => Phase,
): () => Promise<string[]> {
  const pingDatabase = probe(() => crew.store.ping());
  const pingQueue = probe(() => queue.ping());
  return async () => {
    if (phase() !== "running") return [phase()];
    const [databaseAnswer, queueAnswer] = await Promise.all([pingDatabase(), pingQueue()]);
    return [
      ...(databaseAnswer === null ? ["database"] : []),
      ...(queueAnswer === null ? ["queue"] : []),
      ...gateways.filter((it) => !it.isConnected()).map(({ chat }) => chat.platform),
    ];
  };
}
