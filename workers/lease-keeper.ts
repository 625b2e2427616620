import { randomUUID } from "node:crypto";
import type { Log } from "../src/lib/log.ts";
import type { Leases } from "../src/store/leases.ts";

/** A lease outlives three missed renewals, and a dead worker's turn is taken up soon after. */
const LEASE_MS = 8_000;
const RENEW_MS = 2_000;

interface Holding {
  owner: string;
  lost: AbortController;
  /** Until then, nobody else can have taken the lease. */
  sureUntil: number;
}

/** Holds this process's leases, and renews them all in one query. */
export class LeaseKeeper {
  readonly #leases: Leases;
  readonly #log: Log;
  readonly #holdings = new Map<string, Holding>();
  readonly #timer: NodeJS.Timeout;

  constructor(leases: Leases, log: Log) {
    this.#leases = leases;
    this.#log = log;
    this.#timer = setInterval(() => void this.#renew(), RENEW_MS).unref();
  }

  /** Runs `work` unless someone else holds the lease. The signal aborts if the lease is taken away. */
  async hold<T>(key: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    // After a pause our own lease has lapsed, but the reply that it covers is still worth having.
    if (this.#holdings.has(key)) return undefined;
    const owner = randomUUID();
    const sureUntil = Date.now() + LEASE_MS;
    if (!(await this.#leases.acquire(key, owner, LEASE_MS))) return undefined;
    const lost = new AbortController();
    this.#holdings.set(key, { owner, lost, sureUntil });
    try {
      return await work(lost.signal);
    } finally {
      this.#holdings.delete(key);
      await this.#leases.release(key, owner);
    }
  }

  /** For just before what cannot be undone. It asks the store only if the lease may have lapsed. */
  async confirm(key: string): Promise<boolean> {
    const holding = this.#holdings.get(key);
    if (holding && holding.sureUntil <= Date.now()) await this.#renew([holding]);
    return holding?.lost.signal.aborted === false;
  }

  /** Tells every holder to hand its work back. */
  abortAll(): void {
    for (const { lost } of this.#holdings.values()) lost.abort();
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #renew(holdings = [...this.#holdings.values()]): Promise<void> {
    if (holdings.length === 0) return;
    const owners = holdings.map(({ owner }) => owner);
    const sureUntil = Date.now() + LEASE_MS;
    try {
      const kept = await this.#leases.renew(owners, LEASE_MS);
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
