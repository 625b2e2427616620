import { randomUUID } from "node:crypto";
import type { Log } from "../src/log.ts";
import type { Leases } from "../src/store/leases.ts";

/** A lease outlives three missed renewals, and a dead worker's turn is taken up soon after. */
const LEASE_MS = 8_000;
const RENEW_MS = 2_000;

/** Holds this process's leases, and renews them all in one query. */
export class LeaseKeeper {
  readonly #leases: Leases;
  readonly #log: Log;
  readonly #holdings = new Map<string, AbortController>();
  readonly #timer: NodeJS.Timeout;

  constructor(leases: Leases, log: Log) {
    this.#leases = leases;
    this.#log = log;
    this.#timer = setInterval(() => void this.#renew(), RENEW_MS).unref();
  }

  /** Runs `work` unless someone else holds the lease. The signal aborts if the lease is taken away. */
  async hold<T>(key: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const owner = randomUUID();
    if (!(await this.#leases.acquire(key, owner, LEASE_MS))) return undefined;
    const holding = new AbortController();
    this.#holdings.set(owner, holding);
    try {
      return await work(holding.signal);
    } finally {
      this.#holdings.delete(owner);
      await this.#leases.release(key, owner);
    }
  }

  /** Tells every holder to hand its work back. */
  abortAll(): void {
    for (const holding of this.#holdings.values()) holding.abort();
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #renew(): Promise<void> {
    const owners = [...this.#holdings.keys()];
    if (owners.length === 0) return;
    try {
      const kept = await this.#leases.renew(owners, LEASE_MS);
      for (const owner of owners) if (!kept.has(owner)) this.#holdings.get(owner)?.abort();
    } catch (error) {
      // Nobody else can reach the store either, so the calls in flight go on.
      this.#log.warn({ err: error }, "could not renew leases");
    }
  }
}
