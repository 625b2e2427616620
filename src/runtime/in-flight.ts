import type { ChatHandler } from "../chat/contract.ts";
import { InFlight } from "../lib/in-flight.ts";
import { within } from "../lib/time-limit.ts";

/** Enough to read a thread. A message that takes longer is in the inbox, for the next process. */
const SETTLE_MS = 4_000;

/** What people have asked of this process and it has not yet dealt with. */
export class InFlightRequests {
  readonly #requests = new InFlight();
  #deadline: number | undefined;

  watch(handler: ChatHandler): ChatHandler {
    return {
      onMessage: (message) => this.#requests.track(handler.onMessage(message)),
      onCommand: (command) => this.#requests.track(handler.onCommand(command)),
      onPress: (press) => this.#requests.track(handler.onPress(press)),
      onSubmit: (submission, onKept) => this.#requests.track(handler.onSubmit(submission, onKept)),
      onJoin: (joining) => this.#requests.track(handler.onJoin(joining)),
      onHome: (visit) => this.#requests.track(handler.onHome(visit)),
    };
  }

  /** Resolves when none is left. All calls share one deadline, which the first sets. */
  async settled(): Promise<void> {
    this.#deadline ??= Date.now() + SETTLE_MS;
    await within(Math.max(0, this.#deadline - Date.now()), this.#requests.settled());
  }
}
