// What a message asks for: by the exact grammar where that is enough, and otherwise by the reader.
import type { CouncilRecord } from "../engine/record/record.ts";
import { isSealed } from "../engine/seal.ts";
import { hasEnded, hasVerdict } from "../engine/steps.ts";
import type { Intent } from "../intent/intent.ts";
import type { Parsed } from "../intent/parse.ts";
import { councilsInThread } from "../service/actions/read.ts";
import { eventKey } from "../service/inbox.ts";
import { type ReaderFailure, readMessage } from "../service/read-message.ts";
import { type ChatContext, seatVocabulary, threadOf } from "./context.ts";
import type { Incoming } from "./contract.ts";
import { councilRepliedTo } from "./council-meant.ts";
import { configFor } from "../config/channels.ts";
import { requireRight } from "../service/access.ts";
import { readThis } from "./read-thread.ts";

export type Doubt = ReaderFailure | "unsure";

export interface Understood extends Pick<ChatContext, "readAhead"> {
  intent: Intent;
  /** With a doubt nothing is done: the writer chooses among the intent and the others. */
  doubt?: Doubt;
  others?: Intent[];
  /** The writer's words for options that Council has not got. */
  unhonoured?: string[];
  language?: string | undefined;
  /** The council whose seats, choices and disputes the intents' ids name. */
  councilId?: string | null;
  /** The reader was asked, so its result is in the store. */
  wasRead?: true;
}

export async function understand(
  context: ChatContext,
  message: Incoming,
  { intent, isExact, language }: Parsed,
): Promise<Understood> {
  // An app can press no button, and could write without end.
  if (isExact || message.sender !== "person") return { intent, language };

  const { service, actor } = context;
  const readAhead = intent.intent === "convene" ? startReadingThread(context, message) : undefined;
  const records = await councilsInThread(service, actor);
  const council = councilRepliedTo(records, message) ?? records[0] ?? null;
  const result = await readMessage(service, actor, {
    idempotencyKey: eventKey(message),
    text: message.text,
    mentions: message.mentions,
    place: threadOf(message),
    isInThread: message.place.thread !== null,
    council,
    vocabulary: seatVocabulary(service.config),
  });
  const guesses = usualMeanings(message, council);
  if (!result.reading) {
    // Help is what the grammar falls back on when it has made out nothing.
    const [first = intent, ...others] = intent.intent === "help" ? guesses : [intent, ...guesses];
    return { intent: first, others, doubt: result.failure, language, wasRead: true };
  }
  const { sure, others, ...reading } = result.reading;
  return {
    ...reading,
    ...(!sure && { doubt: "unsure", others: others.length > 0 ? others : guesses }),
    language: reading.language ?? language,
    councilId: result.councilId,
    readAhead,
    wasRead: true,
  };
}

/** Only for a message with a trigger phrase, since Slack rations the calls that read a thread. */
function startReadingThread(
  { service, chat, actor }: ChatContext,
  message: Incoming,
): ChatContext["readAhead"] {
  if (configFor(service.config, message.place).access.mentionOnly) return undefined;
  const thread = requireRight(service, actor, "convene").then(() => readThis(chat, message));
  // A failure matters only if a council is convened, which then awaits it.
  thread.catch(() => null);
  return thread;
}

/** What people mostly want of a message in such a place, the likeliest first. */
function usualMeanings({ text }: Incoming, council: CouncilRecord | null): Intent[] {
  const question = text.replace(/^\s*@council\b[\s,:]*/i, "").trim();
  const view: Intent = { intent: "view", text: question, confirm: true };
  const help: Intent = { intent: "help" };
  if (council && isSealed(council)) return [view, { intent: "unseal" }, help];
  if (council && !hasEnded(council)) return [{ intent: "cancel" }, help];
  if (council && hasVerdict(council))
    return [{ intent: "ask", question }, view, { intent: "follow-up", question, options: {} }];
  return [{ intent: "convene", question, options: {} }, { intent: "search", question }, help];
}
