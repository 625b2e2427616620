// A new message, in two steps: what its event says, which is stored at once, and then the look-ups.
import { LRUCache } from "lru-cache";
import type { Incoming } from "../../src/chat/contract.ts";
import { within } from "../../src/lib/async.ts";
import { isOurs, type SlackMessage } from "./content.ts";
import { callSlack, nullIfRefused } from "./errors.ts";
import { fetchMessage } from "./history.ts";
import { referencesIn } from "./markup.ts";
import { isSlackSpeech, type Lookups, toUnresolved } from "./messages.ts";
import type { Provenance } from "./people.ts";
import { resolve } from "./resolve.ts";
import { isDirect, placeIn, type Session } from "./session.ts";
import { phrase } from "../../src/words/words.ts";

/** How long a mention waits for its `message` event, which spares a read of the history. */
const EVENT_WAIT_MS = 500;

/** What the first step leaves for the second. */
interface Pending extends Lookups, Provenance {
  /** The message came as `app_mention`, which need not list its files. */
  mayLackFiles: boolean;
}

/** Null for anything but a new message from someone else. `shared` is true in Slack Connect. */
export function incomingFromSlack(
  session: Session,
  event: SlackMessage & { channel: string },
  shared: boolean,
): Incoming | null {
  // An edited message that mentions the bot can arrive again as `app_mention`.
  if (!isSlackSpeech(event) || event.edited || isOurs(session, event)) return null;
  const place = placeIn(session, event.channel, event.thread_ts ?? null);
  const direct = isDirect(place);
  const mentionsUs = referencesIn(event.text ?? "").some(({ id }) => id === session.botUserId);
  const addressed = direct || mentionsUs;
  if (session.mentionOnly && !addressed) return null;

  const { message, lookups } = toUnresolved(session, event);
  const pending: Pending = {
    ...lookups,
    team: event.user_team ?? event.team,
    shared,
    mayLackFiles: event.type === "app_mention" && !event.files && !session.mentionOnly,
  };
  // The sender counts as an outsider until the look-up has cleared them.
  return { ...message, place, addressed, direct, outsider: true, replyTo: null, pending };
}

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
    return callSlack(
      phrase("Could not look up a message's sender and files on Slack"),
      async () => {
        const [whole, profile] = await Promise.all([
          lookups.mayLackFiles ? this.#withFiles(message) : null,
          lookups.user ? session.lookUpProfile(lookups.user) : null,
        ]);
        const fuller = whole && toUnresolved(session, whole);
        const unresolved = fuller?.message.attachments.length ? fuller : { message, lookups };
        const outsider = session.isOutsider(profile, lookups);
        return { ...message, ...(await resolve(session, unresolved)), outsider };
      },
    );
  }

  async #withFiles({ place, id }: Incoming): Promise<SlackMessage | null> {
    const event = await within(EVENT_WAIT_MS, this.#events.memo(`${place.channel}:${id}`).promise);
    return event ?? fetchMessage(this.#session, place, id).catch(nullIfRefused);
  }
}
