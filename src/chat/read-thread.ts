import type { Place } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { Source } from "../engine/record/source.ts";
import { NO_QUESTION } from "../engine/record/topic.ts";
import { parse } from "../intent/parse.ts";
import { Refusal } from "../lib/errors.ts";
import { gather, type Material, type Utterance } from "../service/convene/gather.ts";
import type { GatheredTopic } from "../service/convene/request.ts";
import { shortHash } from "../service/ids.ts";
import { THREAD_MESSAGES } from "../service/limits.ts";
import { FILE_BYTES } from "../sources/documents/limits.ts";
import { type FileInput, Unavailable } from "../sources/files.ts";
import { clip, oneLine } from "../text/text.ts";
import { type ChatContext, seatVocabulary } from "./context.ts";
import { type Attachment, type Chat, ChatError, type Incoming, type Message } from "./contract.ts";
import { t } from "../words/words.ts";

export const RECENT_MESSAGES = 6;
const REQUEST_CHARACTERS = 1_000;
const NAME_CHARACTERS = 60;

/** What "this" means: the thread; outside one, the message replied to. Null when it is neither. */
export async function readThis(chat: Chat, message: Incoming): Promise<Message[] | null> {
  const { place, replyTo } = message;
  if (place.thread) return worthReading(await wholeThread(chat, message));
  const replied = replyTo ? await chat.readMessage(place, replyTo) : null;
  return replied && worthReading([replied]);
}

export async function readRecent(chat: Chat, { place, id }: Incoming): Promise<Message[]> {
  return worthReading(await chat.readRecent(place, id, RECENT_MESSAGES));
}

/** The topic of a message that asks for a council on `messages`. */
export async function gatherThread(
  context: ChatContext,
  asked: string,
  asking: Incoming,
  messages: Message[],
): Promise<GatheredTopic> {
  const material = threadMaterial(context, asked, asking, messages);
  const first = asked ? undefined : questionIn(messages);
  const hasContext = material.utterances.length + material.files.length > 0;
  const { question, aliases, sources, unread } = await gather(context.service, context.actor, {
    ...material,
    question: asked || first?.text || (hasContext ? NO_QUESTION : ""),
    mentions: (first ?? asking).mentions,
  });
  const topic = {
    question,
    aliases,
    sources,
    unread,
    ...(first && { isQuestionTyped: first.sender === "person" }),
  };
  if (asking.place.thread) return { ...topic, threadKey: discussionKey(context, asking, messages) };
  const ids = new Map(messages.map(({ id }) => [context.chat.link(asking.place, id), id]));
  const outside = sources.map((it): Source => {
    const messageId = ids.get(it.link ?? "");
    return messages.length > 0 ? { ...it, isOutside: true, ...(messageId && { messageId }) } : it;
  });
  return { ...topic, sources: outside };
}

/** A council's thread as it now stands, without the message that asks. Null if it cannot be read. */
export async function rereadThread(
  { service, chat, actor }: ChatContext,
  { place, id = "" }: { place: Place; id?: string },
): Promise<Message[] | null> {
  if (!chat.terms.needsPosts || (service.config.access.mentionOnly && !actor.direct)) return null;
  return wholeThread(chat, { place, id });
}

/** What people said in a thread: all of it, or only what came after a council's status. */
export function saidSince(thread: Message[], since: CouncilRecord | null): Message[] {
  const status = since?.posts.status;
  const start =
    status?.state === "posted" ? thread.findIndex(({ id }) => id === status.messageId) : -1;
  return worthReading(thread.slice(start + 1));
}

/** The asking message's own words are the question. What came with them is context. */
export function threadMaterial(
  { chat, typed }: ChatContext,
  question: string,
  asking: Incoming,
  messages: Message[],
): Material {
  const all = [...messages, { ...asking, text: "" }];
  const linkTo = ({ id }: Message): string | null => chat.link(asking.place, id) || null;
  return {
    question,
    typed,
    mentions: asking.mentions,
    utterances: all.flatMap((it) => toUtterances(it, linkTo(it))),
    files: [asking, ...messages].flatMap((it) =>
      it.attachments.map((file) => downloadableFile(chat, file, linkTo(it))),
    ),
    unread: all.flatMap(({ parts }) =>
      parts.flatMap((it) =>
        it.kind === "unread"
          ? [{ name: it.name, phrase: it.phrase, cause: "unsupported" as const }]
          : [],
      ),
    ),
  };
}

async function wholeThread(
  chat: Chat,
  { place, id }: Pick<Incoming, "place" | "id">,
): Promise<Message[]> {
  const thread = await chat.readThread(place, THREAD_MESSAGES);
  if (thread.length > THREAD_MESSAGES) {
    throw new Refusal(
      t(
        "This thread has more than {count, plural, one {# message} other {# messages}}, which is the limit. Ask in a new thread, with a summary.",
        { count: THREAD_MESSAGES },
      ),
    );
  }
  return thread.filter((it) => it.id !== id);
}

function discussionKey({ service }: ChatContext, asking: Incoming, messages: Message[]): string {
  const isRequest = ({ text }: Message): boolean => {
    const { intent } = parse(
      { text, addressed: text.includes("@council"), inCouncilThread: false },
      seatVocabulary(service.config),
    );
    return intent.intent === "convene" && !intent.confirm;
  };
  // Only a short message is parsed: a long one has facts in it whatever it asks.
  const said = messages
    .filter((it) => it.text.length > REQUEST_CHARACTERS || !isRequest(it))
    .map(({ text }) => text);
  const brought = [...messages, asking].flatMap(({ parts, attachments }) => [
    ...parts,
    ...attachments.map(({ name, sizeBytes }) => [name, sizeBytes]),
  ]);
  return shortHash(JSON.stringify([said, [...new Set(brought.map((it) => JSON.stringify(it)))]]));
}

export function toUtterances(
  { author, sender, text, mentions, parts, attachments, at }: Message,
  link: string | null,
): Utterance[] {
  const own = { kind: "message" as const, author, isApp: sender !== "person", mentions, link, at };
  const utterances: Utterance[] = [];
  const say = (more: string): void => {
    const last = utterances.at(-1);
    if (last?.kind === "message") last.text += `\n${more}`;
    else utterances.push({ ...own, text: more });
  };
  if (text.trim()) utterances.push({ ...own, text, ...(sender === "person" && { typed: text }) });
  for (const part of parts) {
    if (part.kind === "unread" || !part.text.trim()) continue;
    if (part.kind === "content") say(part.text);
    // Our own words would carry one council's answers into the next one's blind round.
    else if (part.sender !== "self")
      utterances.push({
        ...own,
        kind: "forward",
        author: part.author,
        isApp: part.sender === "bot",
        text: part.text,
        at: part.at,
      });
  }
  // Says who brought a file, and where in the conversation.
  if (text.trim() && attachments.length > 0)
    say(`(attached: ${attachments.map(({ name }) => name).join(", ")})`);
  return utterances;
}

function downloadableFile(chat: Chat, attachment: Attachment, link: string | null): FileInput {
  const { mimeType, sizeBytes } = attachment;
  const download = (): Promise<Uint8Array> =>
    chat.download(attachment, FILE_BYTES).catch((error: unknown) => {
      const isFinal = error instanceof ChatError && error.retryAfterMs === null;
      throw isFinal ? new Unavailable(error.phrase, { cause: error }) : error;
    });
  return { name: attachmentName(attachment), mimeType, sizeBytes, link, download };
}

export function attachmentName({ name }: Attachment): string {
  return clip(oneLine(name), NAME_CHARACTERS);
}

/** Whether a message brings something to read besides its own words. */
export function bringsContext({ attachments, parts }: Message): boolean {
  return attachments.length > 0 || parts.some(({ kind }) => kind !== "unread");
}

/** A thread that opens with a short question is about that question. */
function questionIn([first]: Message[]): Message | undefined {
  return first && first.text.length <= 300 && first.text.trim().endsWith("?") ? first : undefined;
}

function worthReading(messages: Message[]): Message[] {
  return messages.filter(
    (it) =>
      it.sender !== "self" &&
      (it.text.trim() !== "" || it.attachments.length + it.parts.length > 0),
  );
}
