import PQueue from "p-queue";
import { clip } from "../text/text.ts";
import { errorMessage, InvalidField, Refusal } from "../lib/errors.ts";
import type { Intent } from "../intent/intent.ts";
import { parse } from "../intent/parse.ts";
import { type Action, readAction, type Verb } from "../view/buttons.ts";
import { startOffer } from "../messages/notices.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import {
  type Answer,
  type Chat,
  ChatError,
  type ChatHandler,
  type Command,
  type Incoming,
  type Joining,
  type Press,
  type Submission,
} from "./contract.ts";
import { requireRight } from "../service/access.ts";
import { chatActor, isHeard, RIGHTS } from "./access.ts";
import { NeedsConfirmation } from "../service/convene/budget.ts";
import { ReplyThrottle } from "./reply-throttle.ts";
import { saveOffer } from "../service/convene/offers.ts";
import { hasCouncil } from "../service/actions/read.ts";
import { Claims, eventKey, isOutage, retryThroughOutage } from "../service/inbox.ts";
import { maskSecrets } from "../service/secrets.ts";
import { answerMessage } from "./on-message.ts";
import { answerPress, answerSubmission } from "./on-button.ts";
import type { Service } from "../service/service.ts";
import { answerCommand } from "./on-command.ts";
import { DONE, tell } from "./replies.ts";
import { homeView } from "./find.ts";
import { welcome } from "./welcome.ts";
import { type ChatContext, seatVocabulary } from "./context.ts";

/** After this long the asker is told what is wrong, and no council starts long after it was wanted. */
const GIVE_UP_MS = 1_800_000;
/** A person who hears nothing for longer will ask again. */
const SILENT_WAIT_MS = 15_000;
const MISSED =
  "I was offline when you wrote this, so I did nothing. Send it again if you still want it.";
const OUR_FAULT =
  "That failed on my side. Try again; if it keeps failing, the bot's log has the cause.";

/** The replies to these intents are only hints or offers, so they may be throttled. */
const HINTS: Intent["intent"][] = ["help", "invalid", "offer", "convene"];

/** These buttons change or send something, so a click that is delivered again is dropped. */
const ONCE_PER_CLICK: Verb[] = [
  "start",
  "stop",
  "recall",
  "repost",
  "invert",
  "proceed",
  "skip",
  "unseal",
  "download",
  "export",
  "prompt",
];

type ChatEvent = Incoming | Omit<Press, "action"> | Submission;

/** Takes in what people do on one platform, checks that they may, and sees that they get an answer. */
export class InboundHandler implements ChatHandler {
  readonly #service: Service;
  readonly #chat: Chat;
  readonly #onKept: ((message: Incoming) => void) | undefined;
  readonly #claims: Claims<Incoming | Submission>;
  readonly #keeping = new Map<string, Promise<unknown>>();
  readonly #throttle = new ReplyThrottle();
  /** A few messages in each turn of the event loop, which leaves gaps to acknowledge the others in. */
  readonly #reading = new PQueue({ intervalCap: 12, interval: 1 });

  /** `onKept` is told of each message as soon as a crash can no longer lose it. */
  constructor(service: Service, chat: Chat, onKept?: (message: Incoming) => void) {
    this.#onKept = onKept;
    this.#service = service;
    this.#chat = chat;
    this.#claims = new Claims(service, chat.platform);
  }

  async onMessage(heard: Incoming): Promise<void> {
    if (!isHeard(this.#service.config, heard)) return;
    const key = eventKey(heard);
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
      if (kept) await this.#handle(kept.message, kept.intent, Date.now(), heard.text);
    } catch (error) {
      await this.#hint(heard, await this.#explain(error, heard));
    }
  }

  /** Takes up messages and forms that were received but never dealt with. */
  async resume(): Promise<void> {
    for (const { event, receivedAt } of await this.#claims.takeAbandoned()) {
      if ("action" in event) await this.#resumeSubmission(event, receivedAt);
      else await this.#handle(event, null, receivedAt);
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
      const isRepeat =
        ONCE_PER_CLICK.includes(action.verb) && !(await this.#claims.isFirst(eventKey(press)));
      return isRepeat ? DONE : answerPress(context, action);
    });
  }

  async onSubmit(typed: Submission, onKept?: () => void): Promise<Answer> {
    let submission = typed;
    try {
      const values = { ...typed.values };
      for (const [name, value] of Object.entries(values)) values[name] = await maskSecrets(value);
      submission = { ...typed, values };
      if (!(await this.#claims.take(submission))) return DONE;
    } catch (error) {
      return this.#answerFor(error, submission);
    }
    onKept?.();
    const answer = await this.#submit(submission, Date.now(), false, typed.values.question);
    if (!answer)
      return tell(
        "I could not finish that just now. I have kept your form and will try again, so do not send it twice.",
      );
    await this.#claims.settle(submission);
    return answer;
  }

  async onJoin(joining: Joining): Promise<void> {
    await welcome(this.#service, this.#chat, joining).catch((error: unknown) => {
      this.#service.log.warn({ err: error }, "could not post a welcome");
    });
  }

  async onHome(visit: Omit<Press, "action">): Promise<View> {
    try {
      const context = this.#contextFor(visit);
      await requireRight(this.#service, context.actor, "read");
      return await homeView(context);
    } catch (error) {
      return this.#explain(error, visit);
    }
  }

  /** Null for a message that is not for us, or has come before. */
  async #keep(heard: Incoming): Promise<{ message: Incoming; intent: Intent | null } | null> {
    // A message addressed to us is kept unread, so that a crowd of them is acknowledged in time.
    const intent = heard.addressed ? null : await retryThroughOutage(() => this.#readIntent(heard));
    if (intent?.intent === "none") return null;
    const message = await withoutSecrets(heard);
    const isNew = await retryThroughOutage(() => this.#claims.take(message));
    this.#onKept?.(heard);
    return isNew ? { message, intent: message.text === heard.text ? intent : null } : null;
  }

  #contextFor(event: ChatEvent): ChatContext {
    return { service: this.#service, chat: this.#chat, actor: chatActor(this.#chat, event) };
  }

  /** Most messages are not for us, and are turned away without a look at the record. */
  async #readIntent(message: Incoming): Promise<Intent> {
    const { addressed, place } = message;
    const text = requestText(message);
    const read = (inCouncilThread: boolean): Intent =>
      parse({ text, addressed, inCouncilThread }, seatVocabulary(this.#service.config)).intent;
    const overheard = addressed ? null : read(true);
    if (overheard?.intent === "none") return overheard;
    return read(await hasCouncil(this.#service, place));
  }

  async #handle(
    kept: Incoming,
    known: Intent | null,
    receivedAt: number,
    typed?: string,
  ): Promise<void> {
    let message = kept;
    try {
      const whole = message.pending && (await this.#chat.complete?.(message));
      if (whole) message = await withoutSecrets(whole);
      if (isHeard(this.#service.config, message))
        await this.#act(message, whole ? null : known, typed);
    } catch (error) {
      if (this.#leavesForLater(kept, error, receivedAt))
        return this.#tellOfWait(message, error, receivedAt);
      await this.#hint(message, await this.#explain(error, message));
    }
    await this.#claims.settle(kept);
  }

  /** Tells the sender once, over all tries and processes. It does not fall back on `notify`, since the sender may be an app. */
  async #tellOfWait(message: Incoming, cause: unknown, receivedAt: number): Promise<void> {
    if (!(cause instanceof ChatError) || cause.isAnnounced) return;
    if (Date.now() - receivedAt + (cause.retryAfterMs ?? 0) <= SILENT_WAIT_MS) return;
    const { place, author, id } = message;
    const view = notice(
      `${cause.message}\nI have kept your message and will try again, so do not send it twice.`,
    );
    try {
      if (await this.#claims.isFirst(`${eventKey(message)}:waits`))
        await this.#chat.replyPrivately(place, author, view, id);
    } catch (error) {
      this.#service.log.warn({ err: error }, "could not say that a message waits");
    }
  }

  /** Null if the event stays in the inbox. */
  async #submit(
    submission: Submission,
    receivedAt: number,
    isResumed: boolean,
    typed?: string,
  ): Promise<Answer | null> {
    try {
      const context = { ...this.#contextFor(submission), isResumed, typed };
      const action = actionIn(submission);
      await requireRight(this.#service, context.actor, RIGHTS[action.verb]);
      return await answerSubmission(context, submission, action);
    } catch (error) {
      return this.#leavesForLater(submission, error, receivedAt)
        ? null
        : this.#answerFor(error, submission);
    }
  }

  async #resumeSubmission(submission: Submission, receivedAt: number): Promise<void> {
    const answer = await this.#submit(submission, receivedAt, true);
    if (!answer) return;
    if ("view" in answer) {
      const { view } = answer;
      // What was typed may be a hidden view, so only the first line is said in public.
      const reply = this.#chat.privateRepliesArePublic
        ? notice(`${submission.person.name}, about your form: ${view.title}`, view.buttons)
        : view;
      await this.#replyPrivately({ ...submission, author: submission.person }, reply);
    }
    await this.#claims.settle(submission);
  }

  /** Nothing reads a terminal's inbox again, so there the person is told at once. */
  #leavesForLater(event: Incoming | Submission, error: unknown, receivedAt: number): boolean {
    const mayWait = this.#chat.terms.needsPosts && Date.now() - receivedAt < GIVE_UP_MS;
    if (!mayWait || !isTransient(error)) return false;
    this.#service.log.warn({ err: error }, "could not deal with a message; it stays in the inbox");
    this.#claims.release(event);
    return true;
  }

  async #act(message: Incoming, known: Intent | null, typed?: string): Promise<void> {
    const intent = known ?? (await this.#reading.add(() => this.#readIntent(message)));
    const context = { ...this.#contextFor(message), typed };
    if (intent.intent === "none") return;
    await requireRight(this.#service, context.actor, RIGHTS[intent.intent]);
    if ((message.lateMs ?? 0) > GIVE_UP_MS) throw new Refusal(MISSED);
    const reply = await answerMessage(context, message, intent);
    if (!reply) return;
    await (HINTS.includes(intent.intent)
      ? this.#hint(message, reply)
      : this.#replyPrivately(message, reply));
  }

  async #answer(event: ChatEvent, act: (context: ChatContext) => Promise<Answer>): Promise<Answer> {
    try {
      return await act(this.#contextFor(event));
    } catch (error) {
      return this.#answerFor(error, event);
    }
  }

  async #answerFor(error: unknown, event: ChatEvent): Promise<Answer> {
    const view = await this.#explain(error, event);
    return error instanceof InvalidField
      ? { kind: "invalid", field: error.field, problem: error.message, view }
      : { kind: "notice", view };
  }

  /** What was typed into a form is handed back, since the form may have closed. */
  async #explain(error: unknown, event: ChatEvent): Promise<View> {
    if (error instanceof NeedsConfirmation) {
      return saveOffer(this.#service, chatActor(this.#chat, event), error.request).then(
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
    if (isAllowed || (await this.#isOwedAnswer(message)))
      return this.#replyPrivately(message, view);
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

  async #replyPrivately(
    { place, author, id }: Pick<Incoming, "place" | "author" | "id">,
    view: View,
  ): Promise<void> {
    const { log } = this.#service;
    try {
      await this.#chat.replyPrivately(place, author, view, id);
    } catch (error) {
      log.warn({ err: error }, "could not reply to a message");
      const why = notice(
        `${author.name}, I could not answer you where you asked.\n${errorMessage(error)}\nAsk again to get the answer.`,
      );
      await this.#chat.notify(place, author, why, id).catch((err: unknown) => {
        log.warn({ err }, "could not tell a person of a refusal");
      });
    }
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
function requestText({ text, sender, parts }: Incoming): string {
  if (text || sender !== "bot") return text;
  return parts.flatMap((it) => (it.kind === "content" ? it.text : [])).join("\n");
}

/** A busy platform or a database that is restarting: worth another try. */
export function isTransient(error: unknown): boolean {
  return error instanceof ChatError ? error.retryAfterMs !== null : isOutage(error);
}
