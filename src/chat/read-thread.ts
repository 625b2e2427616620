import { NO_QUESTION } from "../council/record/topic.ts";
import { Refusal } from "../lib/errors.ts";
import { gather, type Utterance } from "../service/convene/gather.ts";
import type { GatheredTopic } from "../service/convene/request.ts";
import { THREAD_MESSAGES } from "../service/limits.ts";
import { type FileInput, Unavailable } from "../sources/files.ts";
import { clip, oneLine, plural } from "../text/text.ts";
import type { ChatContext } from "./context.ts";
import { type Attachment, type Chat, ChatError, type Incoming, type Message } from "./contract.ts";

const RECENT_MESSAGES = 6;
const NAME_CHARACTERS = 60;

/** What "this" means: the thread; outside one, the message replied to. Null when it is neither. */
export async function readThis(chat: Chat, message: Incoming): Promise<Message[] | null> {
  const { place, replyTo, id } = message;
  if (place.thread) {
    const thread = await chat.readThread(place, THREAD_MESSAGES);
    if (thread.length > THREAD_MESSAGES) {
      throw new Refusal(
        `This thread has more than ${plural(THREAD_MESSAGES, "message")}, which is the limit. Ask in a new thread, with a summary.`,
      );
    }
    return worthReading(thread.filter((it) => it.id !== id));
  }
  const replied = replyTo ? await chat.readMessage(place, replyTo) : null;
  return replied && worthReading([replied]);
}

export async function readRecent(chat: Chat, { place, id }: Incoming): Promise<Message[]> {
  return worthReading(await chat.readRecent(place, id, RECENT_MESSAGES));
}

/** The topic of a message that asks for a council on `messages`. */
export function gatherThread(
  { service, chat, actor }: ChatContext,
  asked: string,
  asking: Incoming,
  messages: Message[],
): Promise<GatheredTopic> {
  // The asking message's own words are the question. What came with them is context.
  const all = [...messages, { ...asking, text: "" }];
  const linkTo = ({ id }: Message): string | null => chat.link(asking.place, id) || null;
  const utterances = all.flatMap((it) => utterancesOf(it, linkTo(it)));
  const files = [asking, ...messages].flatMap((it) =>
    it.attachments.map((file) => fileOf(chat, file, linkTo(it))),
  );
  const first = asked ? undefined : questionIn(messages);
  return gather(service, actor, {
    question: asked || first?.text || (utterances.length + files.length > 0 ? NO_QUESTION : ""),
    mentions: (first ?? asking).mentions,
    utterances,
    files,
    unread: all.flatMap(({ parts }) =>
      parts.flatMap((it) =>
        it.kind === "unread" ? [{ name: it.name, cause: "unsupported" as const }] : [],
      ),
    ),
  });
}

function utterancesOf(
  { author, sender, text, mentions, parts, attachments }: Message,
  link: string | null,
): Utterance[] {
  const own = { kind: "message" as const, author, isApp: sender !== "person", mentions, link };
  const utterances: Utterance[] = [];
  const say = (more: string): void => {
    const last = utterances.at(-1);
    if (last?.kind === "message") last.text += `\n${more}`;
    else utterances.push({ ...own, text: more });
  };
  if (text.trim()) say(text);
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
      });
  }
  // Says who brought a file, and where in the conversation.
  if (text.trim() && attachments.length > 0)
    say(`(attached: ${attachments.map(({ name }) => name).join(", ")})`);
  return utterances;
}

function fileOf(chat: Chat, attachment: Attachment, link: string | null): FileInput {
  const { name, mimeType, sizeBytes } = attachment;
  const download = (): Promise<Uint8Array> =>
    chat.download(attachment).catch((error: unknown) => {
      const isFinal = error instanceof ChatError && error.retryAfterMs === null;
      throw isFinal ? new Unavailable(error.message, { cause: error }) : error;
    });
  return { name: clip(oneLine(name), NAME_CHARACTERS), mimeType, sizeBytes, link, download };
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
