import { clip } from "../council/text.ts";
import { Refusal } from "../errors.ts";
import type { Intent } from "../intent/intent.ts";
import { parse } from "../intent/parse.ts";
import { type Action, readAction } from "../views/actions.ts";
import { notice } from "../views/sections.ts";
import type { View } from "../views/view.ts";
import {
  type Answer,
  type Chat,
  ChatError,
  type Desk,
  type Incoming,
  type Press,
  type Submission,
  type Summons,
} from "./chat.ts";
import { InvalidField } from "./decide.ts";
import { answerMessage, sourceOf } from "./messages.ts";
import { answerPress, answerSubmission } from "./presses.ts";
import type { Service } from "./service.ts";
import { answerSummons, reopenForm, submitSummons } from "./summons.ts";
import { vocabularyOf } from "./vocabulary.ts";

/** A message still in the inbox after this long was with a process that died. */
const ABANDONED_MS = 6_000;
const OUR_FAULT =
  "That failed on my side. Try again; if it keeps failing, the bot's log has the cause.";

/** Takes in what people do on one platform, and sees that each of them gets an answer. */
export class FrontDesk implements Desk {
  readonly #service: Service;
  readonly #chat: Chat;
  readonly #inHand = new Set<string>();

  constructor(service: Service, chat: Chat) {
    this.#service = service;
    this.#chat = chat;
  }

  async hear(message: Incoming): Promise<void> {
    if (message.sender !== "person") return;
    try {
      const intent = await this.#intentOf(message);
      if (intent.intent === "none") return;
      const { inbox } = this.#service.store;
      if (await inbox.claim(sourceOf(message), this.#chat.platform, message)) {
        await this.#handle(message, intent);
      }
    } catch (error) {
      await this.#whisper(message, this.#explain(error));
    }
  }

  /** Takes up messages that were received but never dealt with. */
  async resume(): Promise<void> {
    const { inbox } = this.#service.store;
    for (const message of await inbox.reclaim<Incoming>(
      this.#chat.platform,
      Date.now() - ABANDONED_MS,
    )) {
      if (!this.#inHand.has(sourceOf(message)))
        await this.#handle(message, await this.#intentOf(message));
    }
  }

  open(summons: Summons): Promise<Answer> {
    return this.#answer(() => answerSummons(this.#service, this.#chat, summons));
  }

  press(press: Press): Promise<Answer> {
    return this.#answer(() => {
      const action = actionIn(press);
      return (action.verb === "convene" ? reopenForm : answerPress)(
        this.#service,
        this.#chat,
        press,
        action,
      );
    });
  }

  submit(submission: Submission): Promise<Answer> {
    return this.#answer(() => {
      const action = actionIn(submission);
      return action.verb === "convene"
        ? submitSummons(this.#service, this.#chat, submission, action)
        : answerSubmission(this.#service, submission, action);
    }, submission);
  }

  /** Most messages are not for us, and are turned away without a look at the record. */
  async #intentOf({ text, addressed, place }: Incoming): Promise<Intent> {
    const vocabulary = vocabularyOf(this.#service.config);
    const inCouncilThread = parse({ text, addressed, inCouncilThread: true }, vocabulary);
    if (inCouncilThread.intent === "none" && !addressed) return inCouncilThread;
    const councils = await this.#service.store.register.inThread(place);
    return councils.length > 0
      ? inCouncilThread
      : parse({ text, addressed, inCouncilThread: false }, vocabulary);
  }

  async #handle(message: Incoming, intent: Intent): Promise<void> {
    const source = sourceOf(message);
    this.#inHand.add(source);
    try {
      const reply = await answerMessage(this.#service, this.#chat, message, intent);
      if (reply) await this.#whisper(message, reply);
    } catch (error) {
      if (isPassing(error)) {
        this.#service.log.warn(
          { err: error },
          "could not deal with a message; it stays in the inbox",
        );
        return;
      }
      await this.#whisper(message, this.#explain(error));
    } finally {
      this.#inHand.delete(source);
    }
    await this.#service.store.inbox.settle(source);
  }

  async #answer(act: () => Promise<Answer>, submission?: Submission): Promise<Answer> {
    try {
      return await act();
    } catch (error) {
      const view = this.#explain(error, submission);
      return error instanceof InvalidField
        ? { kind: "invalid", field: error.field, problem: error.message, view }
        : { kind: "notice", view };
    }
  }

  /** What was typed into a form is handed back, since the form may have closed. */
  #explain(error: unknown, submission?: Submission): View {
    const isExpected = error instanceof Refusal || error instanceof ChatError;
    if (!isExpected) this.#service.log.error({ err: error }, "could not answer a person");
    const { other, reason, question, fact } = submission?.values ?? {};
    const typed = [other, reason, question, fact].flatMap((it) =>
      it ? `You wrote: ${clip(it, 1_500)}` : [],
    );
    return notice([isExpected ? error.message : OUR_FAULT, ...typed].join("\n"));
  }

  async #whisper({ place, author, id }: Incoming, view: View): Promise<void> {
    await this.#chat.whisper(place, author, view, id).catch((error: unknown) => {
      this.#service.log.warn({ err: error }, "could not reply to a message");
    });
  }
}

function actionIn(press: Press): Action {
  const action = readAction(press.action);
  if (!action) throw new Refusal("I do not know that button. It may need a newer Council.");
  return action;
}

/** A busy platform or a database that is restarting: worth another try. */
function isPassing(error: unknown): boolean {
  if (error instanceof ChatError) return error.retryAfterMs !== null;
  return !(error instanceof Refusal) && error instanceof Error && isConnectionError(error);
}

function isConnectionError(error: Error): boolean {
  const code = "code" in error ? String(error.code) : "";
  return /^(E[A-Z]+|57P0\d|08\w{3})$/.test(code) || /connection|timeout/i.test(error.message);
}
