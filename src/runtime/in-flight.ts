import { setTimeout as sleep } from "node:timers/promises";
import type { ChatHandler } from "../chat/contract.ts";

/** Enough to read a thread. A message that takes longer is in the inbox, for the next process. */
const SETTLE_MS = 4_000;

/** What people have asked of this process and it has not yet dealt with. */
export class InFlightRequests {
  readonly #requests = new Set<Promise<unknown>>();
  #deadline: Promise<void> | undefined;

  watch(handler: ChatHandler): ChatHandler {
    return {
      hear: (message) => this.#keep(handler.hear(message)),
      open: (command) => this.#keep(handler.open(command)),
      press: (press) => this.#keep(handler.press(press)),
      submit: (submission) => this.#keep(handler.submit(submission)),
    };
  }

  /** Resolves when nothing is in hand. All calls share one deadline, which the first sets. */
  settled(): Promise<void> {
    this.#deadline ??= sleep(SETTLE_MS, undefined, { ref: false });
    return Promise.race([this.#emptied(), this.#deadline]);
  }

  async #emptied(): Promise<void> {
    while (this.#requests.size > 0) await Promise.allSettled(this.#requests);
  }

  #keep<T>(request: Promise<T>): Promise<T> {
    this.#requests.add(request);
    return request.finally(() => this.#requests.delete(request));
  }
}
