import type { Platform } from "../council/record/place.ts";
import type { Service } from "../service/service.ts";
import { eventKey } from "./context.ts";
import type { Incoming, Submission } from "./contract.ts";
import { retryThroughOutage } from "./outages.ts";

type Kept = Incoming | Submission;
/** The first release stored no parts. */
type Stored = Omit<Incoming, "parts"> | Submission;

/** What this process has taken from the inbox. It renews its claims, so slow work is not taken for abandoned. */
export class Claims {
  readonly #service: Service;
  readonly #platform: Platform;
  readonly #renewals = new Map<string, NodeJS.Timeout>();

  constructor(service: Service, platform: Platform) {
    this.#service = service;
    this.#platform = platform;
  }

  /** False for what has come before. */
  async take(event: Kept): Promise<boolean> {
    const key = eventKey(event);
    const isNew = await this.#service.store.inbox.claim(key, this.#platform, event);
    if (isNew) this.#hold(key);
    return isNew;
  }

  /** For what must happen at most once, and is not taken up after a crash. */
  isFirst(key: string): Promise<boolean> {
    return this.#service.store.inbox.claim(key, this.#platform, null);
  }

  /** Oldest first. */
  async takeAbandoned(): Promise<{ event: Kept; receivedAt: number }[]> {
    const { store, config } = this.#service;
    // One that is settled while the query runs may still be among its rows.
    const ours = new Set(this.#renewals.keys());
    const before = Date.now() - config.timing.abandonedMs;
    const rows = await store.inbox.reclaim<Stored>(this.#platform, before);
    const abandoned = rows
      .map(({ message, receivedAt }) => ({
        event: "action" in message ? message : { parts: [], ...message },
        receivedAt,
      }))
      .filter(({ event }) => !ours.has(eventKey(event)))
      .toSorted((a, b) => a.receivedAt - b.receivedAt);
    for (const { event } of abandoned) this.#hold(eventKey(event));
    return abandoned;
  }

  /** Never rejects: the person has their answer, and must not be told that it failed. */
  async settle(event: Kept): Promise<void> {
    const { store, log } = this.#service;
    await retryThroughOutage(() => store.inbox.settle(eventKey(event))).catch((error: unknown) =>
      log.warn({ err: error }, "could not take a message out of the inbox"),
    );
    this.release(event);
  }

  /** Leaves it in the inbox, for any process to take up. */
  release(event: Kept): void {
    const key = eventKey(event);
    clearInterval(this.#renewals.get(key));
    this.#renewals.delete(key);
  }

  #hold(key: string): void {
    const { store, config, log } = this.#service;
    const renew = (): void =>
      void store.inbox
        .renew(key)
        .catch((error: unknown) => log.warn({ err: error }, "could not renew an inbox claim"));
    clearInterval(this.#renewals.get(key));
    this.#renewals.set(key, setInterval(renew, config.timing.reconcileMs).unref());
  }
}
