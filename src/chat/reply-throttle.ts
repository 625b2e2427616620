import { LRUCache } from "lru-cache";
import { channelKey, type Place } from "../engine/record/place.ts";

const REPLIES_PER_MINUTE = 3;

/** Where everyone sees the bot's refusals and hints, a crowd gets a few of them and not one each. */
export class ReplyThrottle {
  readonly #replies = new LRUCache<string, number>({ max: 10_000, ttl: 60_000, noUpdateTTL: true });

  allows(place: Place): boolean {
    const count = (this.#replies.get(channelKey(place)) ?? 0) + 1;
    this.#replies.set(channelKey(place), count);
    return count <= REPLIES_PER_MINUTE;
  }
}
