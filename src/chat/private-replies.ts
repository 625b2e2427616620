// Gets a reply to the one person whom it is for, by whatever route the platform leaves.
import { errorMessage } from "../lib/errors.ts";
import { hasCouncil } from "../service/actions/read.ts";
import type { Service } from "../service/service.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { t } from "../words/words.ts";
import type { Chat, Incoming } from "./contract.ts";
import { expectedCause } from "./failures.ts";
import { ReplyThrottle } from "./reply-throttle.ts";

/** Neither method rejects. */
export class PrivateReplies {
  readonly #service: Service;
  readonly #chat: Chat;
  readonly #throttle = new ReplyThrottle();

  constructor(service: Service, chat: Chat) {
    this.#service = service;
    this.#chat = chat;
  }

  async send(
    { place, author, id }: Pick<Incoming, "place" | "author" | "id">,
    view: View,
  ): Promise<void> {
    const { log } = this.#service;
    try {
      await this.#chat.replyPrivately(place, author, view, id);
    } catch (error) {
      log.warn({ err: error }, "could not reply to a message");
      const why = [
        t("{name}, I could not answer you where you asked.", { name: author.name }),
        expectedCause(error) ?? errorMessage(error),
        t("Ask again to get the answer."),
      ];
      await this.#chat.notify(place, author, notice(why.join("\n")), id).catch((err: unknown) => {
        log.warn({ err }, "could not tell a person of a refusal");
      });
    }
  }

  /** For a hint, an offer or a refusal, which may be throttled where everyone sees it. */
  async hint(message: Incoming, view: View): Promise<void> {
    const isAllowed = !this.#chat.privateRepliesArePublic || this.#throttle.allows(message.place);
    if (isAllowed || (await this.#isOwedAnswer(message))) return this.send(message, view);
    await this.#chat.replyQuietly?.(message, view).catch((err: unknown) => {
      this.#service.log.warn({ err }, "could not tell a person of a refusal");
    });
  }

  /** A person who addresses the bot in a council's thread is answered, however busy the channel. */
  async #isOwedAnswer({ addressed, sender, place }: Incoming): Promise<boolean> {
    if (!addressed || sender !== "person" || place.thread === null) return false;
    // While the store is down, any thread may be a council's.
    return hasCouncil(this.#service, place).catch(() => true);
  }
}
