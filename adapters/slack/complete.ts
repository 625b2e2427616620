import { LRUCache } from "lru-cache";
import type { Incoming } from "../../src/chat/contract.ts";
import { within } from "../../src/lib/async.ts";
import type { SlackMessage } from "./content.ts";
import { callSlack, nullIfRefused } from "./errors.ts";
import { fetchMessage } from "./history.ts";
import { toUnresolved, type Pending } from "./messages.ts";
import { resolve } from "./resolve.ts";
import type { Session } from "./session.ts";

/** How long a mention waits for its `message` event, which spares a read of the history. */
const EVENT_WAIT_MS = 500;

/**
 * Finishes a message after it has been acknowledged. Slack sends a mention as `app_mention` and as
 * `message`, in either order and perhaps to two processes, and only the second is sure to list files.
 */
export class Completer {
  readonly #session: Session;
  readonly #events = new LRUCache<string, PromiseWithResolvers<SlackMessage>>({
    max: 1000,
    ttl: 60_000,
    memoMethod: () => Promise.withResolvers(),
  });

  constructor(session: Session) {
    this.#session = session;
  }

  noteEvent({ place, id, addressed }: Incoming, event: SlackMessage): void {
    if (addressed && event.type === "message")
      this.#events.memo(`${place.channel}:${id}`).resolve(event);
  }

  complete({ pending, ...message }: Incoming): Promise<Incoming> {
    const session = this.#session;
    const lookups = pending as Pending;
    return callSlack("look up a message's sender and files", async () => {
      const [whole, profile] = await Promise.all([
        lookups.mayLackFiles ? this.#whole(message) : null,
        lookups.user ? session.profileOf(lookups.user) : null,
      ]);
      const fuller = whole && toUnresolved(session, whole);
      const draft = fuller?.message.attachments.length ? fuller : { message, lookups };
      const outsider = session.isOutsider(profile, lookups);
      return { ...message, ...(await resolve(session, draft)), outsider };
    });
  }

  async #whole({ place, id }: Incoming): Promise<SlackMessage | null> {
    const event = await within(EVENT_WAIT_MS, this.#events.memo(`${place.channel}:${id}`).promise);
    return event ?? fetchMessage(this.#session, place, id).catch(nullIfRefused);
  }
}
