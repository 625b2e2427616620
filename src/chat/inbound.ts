import { configFor } from "../config/channels.ts";
import { Refusal } from "../lib/errors.ts";
import { requireRight } from "../service/access.ts";
import { Claims, eventKey } from "../service/inbox.ts";
import { maskSecrets } from "../service/secrets.ts";
import type { Service } from "../service/service.ts";
import { type Action, readAction, type Verb } from "../view/buttons.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { inLanguage, plainly, t } from "../words/words.ts";
import { chatContext, RIGHTS } from "./access.ts";
import type { ChatContext } from "./context.ts";
import type {
  Answer,
  Chat,
  ChatHandler,
  Command,
  Incoming,
  Joining,
  Press,
  Submission,
} from "./contract.ts";
import { failureAnswer, failureView, staysInInbox } from "./failures.ts";
import { homeView } from "./find.ts";
import { MessageHandler } from "./message-handler.ts";
import { answerPress, answerSubmission } from "./on-button.ts";
import { answerCommand } from "./on-command.ts";
import { PrivateReplies } from "./private-replies.ts";
import { DONE, tell } from "./replies.ts";
import { welcome } from "./welcome.ts";

/** These buttons change or send something, so a click that is delivered again is dropped. */
const ONCE_PER_CLICK: Verb[] = [
  "start",
  "meant",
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

type Interaction = Omit<Press, "action">;

/** Takes in what people do on one platform, checks that they may, and sees that they get an answer. */
export class InboundHandler implements ChatHandler {
  readonly #service: Service;
  readonly #chat: Chat;
  readonly #claims: Claims<Incoming | Submission>;
  readonly #replies: PrivateReplies;
  readonly #messages: MessageHandler;

  /** `onKept` is told of each message as soon as a crash can no longer lose it. */
  constructor(service: Service, chat: Chat, onKept?: (message: Incoming) => void) {
    const claims = new Claims<Incoming | Submission>(service, chat.platform);
    const replies = new PrivateReplies(service, chat);
    this.#service = service;
    this.#chat = chat;
    this.#claims = claims;
    this.#replies = replies;
    this.#messages = new MessageHandler({ service, chat, claims, replies, onKept });
  }

  onMessage(heard: Incoming): Promise<void> {
    return this.#messages.receive(heard);
  }

  /** Takes up messages and forms that were received but never dealt with. */
  async resume(): Promise<void> {
    for (const { event, receivedAt } of await this.#claims.takeAbandoned()) {
      if ("action" in event)
        await this.#serve(event, (context) => this.#resumeSubmission(context, event, receivedAt));
      else await this.#messages.handle(event, receivedAt);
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

  onSubmit(typed: Submission, onKept?: () => void): Promise<Answer> {
    return this.#serve(typed, async (context) => {
      let submission = typed;
      try {
        const values = { ...typed.values };
        for (const [name, value] of Object.entries(values)) values[name] = await maskSecrets(value);
        submission = { ...typed, values };
        if (!(await this.#claims.take(submission))) return DONE;
      } catch (error) {
        return failureAnswer(context, error, submission.values);
      }
      onKept?.();
      const withTyped = { ...context, typed: typed.values.question };
      const answer = await this.#submit(withTyped, submission, Date.now());
      if (!answer) {
        return tell(
          t(
            "I could not finish that just now. I have kept your form and will try again, so do not send it twice.",
          ),
        );
      }
      await this.#claims.settle(submission);
      return answer;
    });
  }

  async onJoin(joining: Joining): Promise<void> {
    await welcome(this.#service, this.#chat, joining).catch((error: unknown) => {
      this.#service.log.warn({ err: error }, "could not post a welcome");
    });
  }

  onHome(visit: Interaction): Promise<View> {
    return this.#serve(visit, async (context) => {
      try {
        await requireRight(this.#service, context.actor, "read");
        return await homeView(context);
      } catch (error) {
        return failureView(context, error);
      }
    });
  }

  /** Only the person sees the answer, so it is in their language. */
  #serve<T>(event: Interaction, work: (context: ChatContext) => Promise<T>): Promise<T> {
    const language = event.locale ?? configFor(this.#service.config, event.place).language;
    return inLanguage(language ?? undefined, () =>
      plainly(!this.#chat.terms.trusted, () => work(chatContext(this.#service, this.#chat, event))),
    );
  }

  #answer(event: Interaction, act: (context: ChatContext) => Promise<Answer>): Promise<Answer> {
    return this.#serve(event, (context) =>
      act(context).catch((error: unknown) => failureAnswer(context, error)),
    );
  }

  /** Null if the form stays in the inbox. */
  async #submit(
    context: ChatContext,
    submission: Submission,
    receivedAt: number,
  ): Promise<Answer | null> {
    try {
      const action = actionIn(submission);
      await requireRight(this.#service, context.actor, RIGHTS[action.verb]);
      return await answerSubmission(context, submission, action);
    } catch (error) {
      if (!staysInInbox(this.#chat, error, receivedAt))
        return failureAnswer(context, error, submission.values);
      this.#service.log.warn(
        { err: error },
        "could not deal with a message; it stays in the inbox",
      );
      this.#claims.release(submission);
      return null;
    }
  }

  async #resumeSubmission(
    context: ChatContext,
    submission: Submission,
    receivedAt: number,
  ): Promise<void> {
    const answer = await this.#submit({ ...context, isResumed: true }, submission, receivedAt);
    if (!answer) return;
    if ("view" in answer) {
      const { title, buttons } = answer.view;
      const { person } = submission;
      // What was typed may be a hidden view, so only the first line is said in public.
      const reply = this.#chat.privateRepliesArePublic
        ? notice(
            t("{name}, about your form: {answer}", { name: person.name, answer: title }),
            buttons,
          )
        : answer.view;
      await this.#replies.send({ ...submission, author: person }, reply);
    }
    await this.#claims.settle(submission);
  }
}

function actionIn(press: Press): Action {
  const action = readAction(press.action);
  if (!action) throw new Refusal(t("I do not know that button. It may need a newer Council."));
  return action;
}
