// A message's way from the platform, through the inbox, to its answer.
import PQueue from "p-queue";
import { configFor } from "../config/channels.ts";
import type { Intent } from "../intent/intent.ts";
import { parse, type Parsed } from "../intent/parse.ts";
import { Refusal } from "../lib/errors.ts";
import { requireRight } from "../service/access.ts";
import { hasCouncil } from "../service/actions/read.ts";
import { type Claims, eventKey, retryThroughOutage } from "../service/inbox.ts";
import { removeReading } from "../service/read-message.ts";
import { maskSecrets } from "../service/secrets.ts";
import type { Service } from "../service/service.ts";
import { notice } from "../view/sections.ts";
import { detectLanguage } from "../words/detect.ts";
import { inLanguage, inWords, plainly, t } from "../words/words.ts";
import { chatContext, isHeard } from "./access.ts";
import { seatVocabulary } from "./context.ts";
import { type Chat, ChatError, type Incoming, type Submission } from "./contract.ts";
import { failureView, GIVE_UP_MS, staysInInbox } from "./failures.ts";
import { answerUnderstood } from "./meanings.ts";
import type { PrivateReplies } from "./private-replies.ts";
import { type Understood, understand } from "./understand.ts";
import { memo } from "../lib/memo.ts";

/** A person who hears nothing for longer will ask again. */
const SILENT_WAIT_MS = 15_000;

/** The replies to these intents are only hints or offers, so they may be throttled. */
const HINTS: Intent["intent"][] = ["help", "invalid", "offer", "convene"];

interface Parts {
  service: Service;
  chat: Chat;
  claims: Claims<Incoming | Submission>;
  replies: PrivateReplies;
  /** Is told of each message as soon as a crash can no longer lose it. */
  onKept: ((message: Incoming) => void) | undefined;
}

export class MessageHandler {
  readonly #parts: Parts;
  readonly #keeping = new Map<string, Promise<unknown>>();
  /** A few messages in each turn of the event loop, which leaves gaps to acknowledge the others in. */
  readonly #parsing = new PQueue({ intervalCap: 12, interval: 1 });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async receive(heard: Incoming): Promise<void> {
    if (!isHeard(this.#parts.service.config, heard)) return;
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
      if (kept) await this.handle(kept, Date.now(), heard.text);
    } catch (error) {
      await this.#inLanguageOf(heard, null, () => this.#tellOfFailure(heard, error));
    }
  }

  /** Deals with a message that is in the inbox, and takes it out unless it is worth another try. */
  async handle(kept: Incoming, receivedAt: number, typed?: string): Promise<void> {
    const { service, chat, claims } = this.#parts;
    let message = kept;
    let understood: Understood | null = null;
    try {
      const whole = message.pending && (await chat.complete?.(message));
      if (whole) message = await withoutSecrets(whole);
      understood = await this.#understand(message);
      await this.#answer(message, understood, typed);
    } catch (error) {
      if (staysInInbox(chat, error, receivedAt)) {
        service.log.warn({ err: error }, "could not deal with a message; it stays in the inbox");
        claims.release(kept);
        return this.#inLanguageOf(message, understood, () =>
          this.#tellOfWait(message, error, receivedAt),
        );
      }
      await this.#inLanguageOf(message, understood, () => this.#tellOfFailure(message, error));
    }
    await claims.settle(kept);
    if (!understood?.wasRead) return;
    await removeReading(service, eventKey(kept)).catch((err: unknown) =>
      service.log.warn({ err }, "could not remove a reading; it expires with the offers"),
    );
  }

  /** Null for a message that is not for us, or has come before. */
  async #keep(heard: Incoming): Promise<Incoming | null> {
    // A message addressed to us is kept unread, so that a crowd of them is acknowledged in time.
    const parsed = heard.addressed ? null : await retryThroughOutage(() => this.#parse(heard));
    if (parsed?.intent.intent === "none") return null;
    const message = await withoutSecrets(heard);
    const isNew = await retryThroughOutage(() => this.#parts.claims.take(message));
    this.#parts.onKept?.(heard);
    return isNew ? message : null;
  }

  /** Most messages are not for us, and are turned away without a look at the record. */
  async #parse(message: Incoming): Promise<Parsed> {
    const { service } = this.#parts;
    const { addressed, place } = message;
    const text = requestText(message);
    const read = (inCouncilThread: boolean): Parsed =>
      parse({ text, addressed, inCouncilThread }, seatVocabulary(service.config));
    const overheard = addressed ? null : read(true);
    if (overheard?.intent.intent === "none") return overheard;
    return read(await hasCouncil(service, place));
  }

  /** Null if the message asks nothing of us. */
  async #understand(message: Incoming): Promise<Understood | null> {
    const { service, chat } = this.#parts;
    if (!isHeard(service.config, message)) return null;
    const parsed = await this.#parsing.add(() => this.#parse(message));
    if (parsed.isExact && parsed.intent.intent === "none") return null;
    const context = chatContext(service, chat, message);
    // A refusal is worded when it is thrown.
    return this.#inLanguageOf(message, parsed, async () => {
      await requireRight(service, context.actor, "read");
      if ((message.lateMs ?? 0) > GIVE_UP_MS) {
        throw new Refusal(
          t(
            "I was offline when you wrote this, so I did nothing. Send it again if you still want it.",
          ),
        );
      }
      return understand(context, message, parsed);
    });
  }

  async #answer(message: Incoming, understood: Understood | null, typed?: string): Promise<void> {
    if (!understood) return;
    const { service, chat, replies } = this.#parts;
    const context = { ...chatContext(service, chat, message), typed };
    await this.#inLanguageOf(message, understood, async () => {
      const reply = await answerUnderstood(context, message, understood);
      if (!reply) return;
      const isHint = understood.doubt || HINTS.includes(understood.intent.intent);
      await (isHint ? replies.hint(message, reply) : replies.send(message, reply));
    });
  }

  /** People write short commands in English whatever they read best, so English settles nothing. */
  async #inLanguageOf<T>(
    message: Incoming,
    known: { language?: string | undefined } | null,
    work: () => Promise<T>,
  ): Promise<T> {
    const { service, chat } = this.#parts;
    const written = known?.language ?? writtenLanguage(message).tag;
    const language =
      written && !written.startsWith("en")
        ? written
        : ((await chat.locale?.(message.author)) ??
          configFor(service.config, message.place).language);
    return plainly(!chat.terms.trusted, () => inLanguage(language ?? undefined, work));
  }

  async #tellOfFailure(message: Incoming, error: unknown): Promise<void> {
    const { service, chat, replies } = this.#parts;
    await replies.hint(message, await failureView(chatContext(service, chat, message), error));
  }

  /** Tells the sender once, over all tries and processes. It does not fall back on `notify`, since the sender may be an app. */
  async #tellOfWait(message: Incoming, cause: unknown, receivedAt: number): Promise<void> {
    if (!(cause instanceof ChatError) || cause.isAnnounced) return;
    if (Date.now() - receivedAt + (cause.retryAfterMs ?? 0) <= SILENT_WAIT_MS) return;
    const { service, chat, claims } = this.#parts;
    const { place, author, id } = message;
    const kept = t("I have kept your message and will try again, so do not send it twice.");
    try {
      if (await claims.isFirst(`${eventKey(message)}:waits`))
        await chat.replyPrivately(place, author, notice(`${inWords(cause.phrase)}\n${kept}`), id);
    } catch (error) {
      service.log.warn({ err: error }, "could not say that a message waits");
    }
  }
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

/** A message is understood and then answered in its language, which is slow to detect. */
const writtenLanguage = memo(({ text }: Incoming) => ({ tag: detectLanguage(text) }));
