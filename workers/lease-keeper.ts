import { randomUUID } from "node:crypto";
import type { Timing } from "../src/config/timing.ts";
import type { Log } from "../src/lib/log.ts";
import type { Leases } from "../src/store/leases.ts";

interface Holding {
  owner: string;
  lost: AbortController;
  /** Until then, nobody else can have taken the lease. */
  sureUntil: number;
}

/** Holds this process's leases, and renews them all in one query. */
export class LeaseKeeper {
  readonly #leases: Leases;
  readonly #leaseMs: number;
  readonly #log: Log;
  readonly #holdings = new Map<string, Holding>();
  readonly #timer: NodeJS.Timeout;

  constructor(leases: Leases, { leaseMs, renewMs }: Timing, log: Log) {
    this.#leaseMs = leaseMs;
    this.#leases = leases;
    this.#log = log;
    this.#timer = setInterval(() => void this.#renew(), renewMs).unref();
  }

  /** Runs `work` unless someone else holds the lease. The signal aborts if the lease is taken away. */
  async hold<T>(key: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    // Our own lease may have lapsed while this process was frozen. Its work is still going on.
    if (this.#holdings.has(key)) return undefined;
    const owner = randomUUID();
    const sureUntil = Date.now() + this.#leaseMs;
    if (!(await this.#leases.acquire(key, owner, this.#leaseMs))) return undefined;
    const lost = new AbortController();
    this.#holdings.set(key, { owner, lost, sureUntil });
    try {
      return await work(lost.signal);
    } finally {
      this.#holdings.delete(key);
      await this.#leases.release(key, owner);
    }
  }

  /** Whether the lease is still ours, before a call or a post. Asks the store only if it may have lapsed. */
  async confirm(key: string): Promise<boolean> {
    const holding = this.#holdings.get(key);
    if (holding && holding.sureUntil <= Date.now()) await this.#renew([holding]);
    return holding?.lost.signal.aborted === false;
  }

  /** Aborts all work under a lease, so that another process can take it up. */
  abortAll(): void {
    for (const { lost } of this.#holdings.values()) lost.abort();
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #renew(holdings = [...this.#holdings.values()]): Promise<void> {
    if (holdings.length === 0) return;
    const owners = holdings.map(({ owner }) => owner);
    const sureUntil = Date.now() + this.#leaseMs;
    try {
      const kept = await this.#leases.renew(owners, this.#leaseMs);
      for (const holding of holdings) {
        if (kept.has(holding.owner)) holding.sureUntil = sureUntil;
        else holding.lost.abort();
      }
    } catch (error) {
      // Nobody else can reach the store either, so the calls in flight go on.
      this.#log.warn({ err: error }, "could not renew leases");
    }
  }
}
