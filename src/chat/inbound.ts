import PQueue from "p-queue";
import { clip } from "../text/text.ts";
import { Refusal } from "../lib/errors.ts";
import type { Intent } from "../intent/intent.ts";
import { parse } from "../intent/parse.ts";
import { type Action, readAction } from "../views/actions.ts";
import { startOffer } from "../views/messages/notices.ts";
import { notice } from "../views/sections.ts";
import type { View } from "../views/view.ts";
import {
  type Answer,
  type Chat,
  ChatError,
  type ChatHandler,
  type Incoming,
  type Joining,
  type Press,
  type Submission,
  type Command,
} from "./contract.ts";
import { requireRight } from "../service/access.ts";
import { actorOf, isHeard, RIGHTS } from "./access.ts";
import { NeedsConfirmation } from "../service/convene/budget.ts";
import { InvalidField } from "../service/actions/decide.ts";
import { ReplyThrottle } from "./reply-throttle.ts";
import { saveOffer } from "../service/convene/offers.ts";
import { isTransient, retryThroughOutage } from "./outages.ts";
import { maskSecrets } from "../service/secrets.ts";
import { answerMessage } from "./on-message.ts";
import { answerPress, answerSubmission } from "./on-button.ts";
import type { Service } from "../service/service.ts";
import { answerCommand, reopenForm, submitConveneForm } from "./on-command.ts";
import { homeView } from "./find.ts";
import { welcome } from "./welcome.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { type ChatContext, idempotencyKeyOf } from "./context.ts";

/** After this the asker is told what is wrong, and no council starts long after it was wanted. */
const GIVE_UP_MS = 1_800_000;
const OUR_FAULT =
  "That failed on my side. Try again; if it keeps failing, the bot's log has the cause.";

/** The replies to these are only hints or offers, so they may be throttled. */
const HINTS: Intent["intent"][] = ["help", "invalid", "offer", "convene"];

type ChatEvent = Incoming | Omit<Press, "action"> | Submission;

/** Takes in what people do on one platform, checks that they may, and sees that they get an answer. */
export class InboundHandler implements ChatHandler {
  readonly #service: Service;
  readonly #chat: Chat;
  readonly #onKept: ((message: Incoming) => void) | undefined;
  readonly #handling = new Set<string>();
  readonly #keeping = new Map<string, Promise<unknown>>();
  readonly #throttle = new ReplyThrottle();
  /** A few messages in each turn of the event loop, which leaves gaps to acknowledge the others in. */
  readonly #reading = new PQueue({ intervalCap: 12, interval: 1 });

  /** `onKept` is told of each message as soon as a crash can no longer lose it. */
  constructor(service: Service, chat: Chat, onKept?: (message: Incoming) => void) {
    this.#onKept = onKept;
    this.#service = service;
    this.#chat = chat;
  }

  async onMessage(heard: Incoming): Promise<void> {
    if (!isHeard(this.#service.config, heard)) return;
    const key = idempotencyKeyOf(heard);
    // Slack sends a mention twice, as a message too. The second waits for the first to be kept.
    const first = this.#keeping.get(key);
    if (first) {
      await first.catch(() => null);
      return;
    }
    try {
      const keeping = this.#keep(heard).finally(() => this.#keeping.delete(key));
      this.#keeping.set(key, keeping);
      const kept = await keeping;
      if (kept) await this.#handle(kept.message, kept.intent);
    } catch (error) {
      await this.#hint(heard, await this.#explain(error, heard));
    }
  }

  /** Takes up messages that were received but never dealt with. */
  async resume(): Promise<void> {
    const { inbox } = this.#service.store;
    const before = Date.now() - this.#service.config.timing.abandonedMs;
    const abandoned = await inbox.reclaim<Omit<Incoming, "parts">>(this.#chat.platform, before);
    for (const { message: stored, receivedAt } of abandoned) {
      // The first release stored no parts.
      const message = { parts: [], ...stored };
      if (!this.#handling.has(idempotencyKeyOf(message)))
        await this.#handle(message, null, receivedAt);
    }
  }

  onCommand(command: Command): Promise<Answer> {
    return this.#answer(command, async (context) => {
      await requireRight(this.#service, context.actor, "read");
      return answerCommand(context, command);
    });
  }

  onPress(press: Press): Promise<Answer> {
    return this.#answer(press, async (context) => {
      const action = actionIn(press);
      await requireRight(this.#service, context.actor, RIGHTS[action.verb]);
      return action.verb === "convene" ? reopenForm(context, action) : answerPress(context, action);
    });
  }

  onSubmit(typed: Submission): Promise<Answer> {
    return this.#answer(typed, async (context) => {
      const action = actionIn(typed);
      await requireRight(this.#service, context.actor, RIGHTS[action.verb]);
      const values = { ...typed.values };
      for (const [name, value] of Object.entries(values)) values[name] = await maskSecrets(value);
      const answer = action.verb === "convene" ? submitConveneForm : answerSubmission;
      return answer(context, { ...typed, values }, action);
    });
  }

  async onJoin(joining: Joining): Promise<void> {
    await welcome(this.#service, this.#chat, joining).catch((error: unknown) => {
      this.#service.log.warn({ err: error }, "could not post a welcome");
    });
  }

  async onHome(visit: Omit<Press, "action">): Promise<View> {
    try {
      const context = this.#contextOf(visit);
      await requireRight(this.#service, context.actor, "read");
      return await homeView(context);
    } catch (error) {
      return this.#explain(error, visit);
    }
  }

  /** Null for a message that is not for us, or has come before. */
  async #keep(heard: Incoming): Promise<{ message: Incoming; intent: Intent | null } | null> {
    // One addressed to us is kept unread, so that a crowd of them is acknowledged in time.
    const intent = heard.addressed ? null : await retryThroughOutage(() => this.#intentOf(heard));
    if (intent?.intent === "none") return null;
    const message = await withoutSecrets(heard);
    const { inbox } = this.#service.store;
    const isNew = await retryThroughOutage(() =>
      inbox.claim(idempotencyKeyOf(message), this.#chat.platform, message),
    );
    this.#onKept?.(heard);
    return isNew ? { message, intent: message.text === heard.text ? intent : null } : null;
  }

  #contextOf(event: ChatEvent): ChatContext {
    return { service: this.#service, chat: this.#chat, actor: actorOf(this.#chat, event) };
  }

  /** Most messages are not for us, and are turned away without a look at the record. */
  async #intentOf(message: Incoming): Promise<Intent> {
    const { addressed, place } = message;
    const text = requestTextOf(message);
    const read = (inCouncilThread: boolean): Intent =>
      parse({ text, addressed, inCouncilThread }, vocabularyOf(this.#service.config));
    const overheard = addressed ? null : read(true);
    if (overheard?.intent === "none") return overheard;
    return read((await this.#service.store.queries.inThread(place)).length > 0);
  }

  async #handle(kept: Incoming, known: Intent | null, receivedAt = Date.now()): Promise<void> {
    let message = kept;
    const key = idempotencyKeyOf(message);
    this.#handling.add(key);
    try {
      const whole = message.pending && (await this.#chat.complete?.(message));
      if (whole) message = await withoutSecrets(whole);
      if (isHeard(this.#service.config, message)) await this.#act(message, whole ? null : known);
    } catch (error) {
      if (isTransient(error) && Date.now() - receivedAt < GIVE_UP_MS) {
        this.#service.log.warn(
          { err: error },
          "could not deal with a message; it stays in the inbox",
        );
        return;
      }
      await this.#hint(message, await this.#explain(error, message));
    } finally {
      this.#handling.delete(key);
    }
    // The person has their answer, and must not be told that it failed.
    await retryThroughOutage(() => this.#service.store.inbox.settle(key)).catch(
      (error: unknown) => {
        this.#service.log.warn({ err: error }, "could not take a message out of the inbox");
      },
    );
  }

  async #act(message: Incoming, known: Intent | null): Promise<void> {
    const intent = known ?? (await this.#reading.add(() => this.#intentOf(message)));
    const context = this.#contextOf(message);
    if (intent.intent !== "none")
      await requireRight(this.#service, context.actor, RIGHTS[intent.intent]);
    const reply = await answerMessage(context, message, intent);
    if (!reply) return;
    await (HINTS.includes(intent.intent)
      ? this.#hint(message, reply)
      : this.#replyPrivately(message, reply));
  }

  async #answer(event: ChatEvent, act: (context: ChatContext) => Promise<Answer>): Promise<Answer> {
    try {
      return await act(this.#contextOf(event));
    } catch (error) {
      const view = await this.#explain(error, event);
      return error instanceof InvalidField
        ? { kind: "invalid", field: error.field, problem: error.message, view }
        : { kind: "notice", view };
    }
  }

  /** What was typed into a form is handed back, since the form may have closed. */
  async #explain(error: unknown, event: ChatEvent): Promise<View> {
    if (error instanceof NeedsConfirmation) {
      return saveOffer(this.#service, actorOf(this.#chat, event), error.request).then(
        (id) => startOffer(id, error.message),
        (failure: unknown) => this.#explain(failure, event),
      );
    }
    const isExpected = error instanceof Refusal || error instanceof ChatError;
    if (!isExpected) this.#service.log.error({ err: error }, "could not answer a person");
    const { other, reason, question, fact } = "values" in event ? event.values : {};
    const typed = [other, reason, question, fact].flatMap((it) =>
      it ? `You wrote: ${clip(it, 1_500)}` : [],
    );
    return notice([isExpected ? error.message : OUR_FAULT, ...typed].join("\n"));
  }

  async #hint(message: Incoming, view: View): Promise<void> {
    const isAllowed = !this.#chat.privateRepliesArePublic || this.#throttle.allows(message.place);
    if (isAllowed || (await this.#isOwedAnswer(message))) await this.#replyPrivately(message, view);
  }

  /** A person who addresses the bot in a council's thread is answered, however busy the channel. */
  async #isOwedAnswer({ addressed, sender, place }: Incoming): Promise<boolean> {
    if (!addressed || sender !== "person" || place.thread === null) return false;
    // While the store is down, any thread may be a council's.
    return this.#service.store.queries.inThread(place).then(
      (councils) => councils.length > 0,
      () => true,
    );
  }

  async #replyPrivately({ place, author, id }: Incoming, view: View): Promise<void> {
    await this.#chat.replyPrivately(place, author, view, id).catch((error: unknown) => {
      this.#service.log.warn({ err: error }, "could not reply to a message");
    });
  }
}

function actionIn(press: Press): Action {
  const action = readAction(press.action);
  if (!action) throw new Refusal("I do not know that button. It may need a newer Council.");
  return action;
}

async function withoutSecrets(message: Incoming): Promise<Incoming> {
  const parts = await Promise.all(
    message.parts.map(async (it) =>
      "text" in it ? { ...it, text: await maskSecrets(it.text) } : it,
    ),
  );
  return { ...message, text: await maskSecrets(message.text), parts };
}

/** An app that `access.bots` lists may have no words but those in its attachment or embed. */
function requestTextOf({ text, sender, parts }: Incoming): string {
  if (text || sender !== "bot") return text;
  return parts.flatMap((it) => (it.kind === "content" ? it.text : [])).join("\n");
}
