import type { Platform } from "../src/engine/record/place.ts";
import { REPLAYED } from "../src/service/demo.ts";
import type { Queue } from "./queue/queue.ts";

/** Every worker works it: for the demo, for look-ups, and for turns whose provider no worker has, which must still end. */
export const OTHER_LANE = "turns";

const PROVIDER_PREFIX = "turns-";
/** A lane's turns would wait out a short absence anyway, so Redis is not asked again for each. */
const TRUSTED_SHARE_OF_PATIENCE = 0.1;

export function providerLane(provider: string): string {
  return PROVIDER_PREFIX + provider;
}

export function platformLane(platform: Platform): string {
  return `posts-${platform}`;
}

/** The providers that at least one worker has. */
export async function workedProviders(queue: Queue): Promise<string[]> {
  return (await queue.workedLanes())
    .filter((lane) => lane.startsWith(PROVIDER_PREFIX))
    .map((lane) => lane.slice(PROVIDER_PREFIX.length));
}

/** Chooses a turn's lane by what the workers have, whatever this process's own settings say. */
export class TurnRouter {
  readonly #queue: Queue;
  readonly #patienceMs: number;
  readonly #absences = new Map<string, { since: number; lastSeen: number }>();
  readonly #trustedUntil = new Map<string, number>();

  /** A provider's turns wait `patienceMs` for a worker that has it, which may only be restarting. */
  constructor(queue: Queue, patienceMs: number) {
    this.#queue = queue;
    this.#patienceMs = patienceMs;
  }

  async laneFor(provider: string): Promise<string> {
    if (provider === REPLAYED.provider) return OTHER_LANE;
    const lane = providerLane(provider);
    if (performance.now() < (this.#trustedUntil.get(lane) ?? 0)) return lane;
    const worked = await this.#queue.workedLanes();
    const now = performance.now();
    for (const it of worked)
      this.#trustedUntil.set(it, now + this.#patienceMs * TRUSTED_SHARE_OF_PATIENCE);
    // With no worker at all, the next to start may well have the provider.
    if (worked.includes(lane) || !worked.includes(OTHER_LANE)) {
      this.#absences.delete(provider);
      return lane;
    }
    const known = this.#absences.get(provider);
    // After a long gap between two looks, a worker may have come and gone.
    const since = known && now - known.lastSeen < this.#patienceMs ? known.since : now;
    this.#absences.set(provider, { since, lastSeen: now });
    return this.#hasGivenUpOn(provider) ? OTHER_LANE : lane;
  }

  /** Whether a turn for the provider may run from the lane, whose limits it would count against. */
  belongsIn(lane: string, provider: string): boolean {
    if (lane !== OTHER_LANE) return lane === providerLane(provider);
    return provider === REPLAYED.provider || this.#hasGivenUpOn(provider);
  }

  #hasGivenUpOn(provider: string): boolean {
    const absence = this.#absences.get(provider);
    return absence !== undefined && absence.lastSeen - absence.since >= this.#patienceMs;
  }
}
