import { channelKey, type Place, type Platform } from "../engine/record/place.ts";
import { withRetry } from "../lib/async.ts";
import type { RecordService, Service } from "./service.ts";

/** A message, a form or a press, as a platform delivers it. */
interface Delivered {
  id: string;
  place: Place;
}

/** The same each time that the platform delivers the event. */
export function eventKey({ place, id }: Delivered): string {
  return `${channelKey(place)}:${id}`;
}

/**
 * Acts at most once for a key, in any process and for good. The key is free again after a failure
 * of which `hadNoEffect` is true.
 */
export async function doOnce(
  { store }: RecordService,
  key: string,
  act: () => Promise<unknown>,
  hadNoEffect: (error: unknown) => boolean,
): Promise<void> {
  if (!(await store.leases.once(key))) return;
  try {
    await act();
  } catch (error) {
    if (hadNoEffect(error)) await store.leases.revoke([key]);
    throw error;
  }
}

/** What this process has taken from the inbox. It renews its claims, so slow work is not taken for abandoned. */
export class Claims<Kept extends Delivered> {
  readonly #service: Service;
  readonly #platform: Platform;
  readonly #renewals = new Map<string, NodeJS.Timeout>();

  constructor(service: Service, platform: Platform) {
    this.#service = service;
    this.#platform = platform;
  }

  /** Keeps an event until it is settled. False for one that has come before. */
  async take(event: Kept): Promise<boolean> {
    const key = eventKey(event);
    const isNew = await this.#service.store.inbox.claim(key, this.#platform, event);
    if (isNew) this.#hold(key);
    return isNew;
  }

  /** True for the first delivery with this key. Only the key is kept, so a crash loses the event. */
  isFirst(key: string): Promise<boolean> {
    return this.#service.store.inbox.claim(key, this.#platform, null);
  }

  /** The events of processes that died, oldest first. */
  async takeAbandoned(): Promise<{ event: Kept; receivedAt: number }[]> {
    const { store, config } = this.#service;
    // One that is settled while the query runs may still be among its rows.
    const ours = new Set(this.#renewals.keys());
    const before = Date.now() - config.timing.abandonedMs;
    const rows = await store.inbox.reclaim<Kept>(this.#platform, before);
    const abandoned = rows
      .map(({ message, receivedAt }) => ({ event: message, receivedAt }))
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

  /** Leaves the event in the inbox, for any process to take up. */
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

/** Long enough to hold a message through a restart of the database. */
const OUTAGE_MS = 60_000;
const PAUSE_MS = 500;

const NETWORK_CODE =
  /^(?:ECONN(?:REFUSED|RESET|ABORTED)|ETIMEDOUT|EPIPE|E(?:HOST|NET)(?:UNREACH|DOWN)|EAI_AGAIN|ENOTFOUND)$/;
/** PostgreSQL's: a lost connection, a restart, a full disk, too many clients, a conflict, and a standby during a failover. */
const POSTGRES_CODE = /^(?:08\w{3}|57P0[1-35]|53[13]00|40001|40P01|25006)$/;
/** The drivers give these no code of their own. */
const DRIVER_MESSAGE =
  /^(?:Connection terminated|timeout exceeded when trying to connect|timeout expired|Query read timeout|Client has encountered a connection error|database is locked|database or disk is full|disk I\/O error)/;

export function retryThroughOutage<T>(query: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + OUTAGE_MS;
  return withRetry(query, (error) => (isOutage(error) && Date.now() <= deadline ? PAUSE_MS : null));
}

/** A lost connection, or a database that is restarting: worth another try. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return (
    NETWORK_CODE.test(code) ||
    POSTGRES_CODE.test(code) ||
    (error.name === "Error" && DRIVER_MESSAGE.test(error.message))
  );
}
