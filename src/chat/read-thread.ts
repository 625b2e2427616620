import { NO_QUESTION } from "../council/record/topic.ts";
import { Refusal } from "../lib/errors.ts";
import type { GatheredTopic } from "../service/convene/request.ts";
import { CONTEXT_CHARACTERS, requireWithin, THREAD_MESSAGES } from "../service/limits.ts";
import { aliasesFor, hideNames } from "../text/aliases.ts";
import { clip, listOf, plural } from "../text/text.ts";
import { present } from "../views/sections.ts";
import { readAttachments } from "./attachments.ts";
import type { Chat, Incoming, Message } from "./contract.ts";

const RECENT_MESSAGES = 6;
const NAMES_SHOWN = 5;
const LINK_CHARACTERS = 60;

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

/** The question, the messages and their files, with the same labels in place of names in all. */
export async function gather(
  chat: Chat,
  question: string,
  asking: Pick<Message, "author" | "mentions" | "attachments">,
  messages: Message[],
): Promise<GatheredTopic> {
  const all = [...messages, asking];
  const aliases = aliasesFor([...all.map((it) => it.author), ...all.flatMap((it) => it.mentions)]);
  const labels = new Map(aliases.map(({ name, label }) => [name, label]));
  const attachments = await readAttachments(
    chat,
    messages.flatMap((it) => it.attachments),
    asking.attachments,
  );
  const files = attachments.filter(({ text }) => text !== null);
  const thread = messages.map(
    ({ author, text }) => `${labels.get(author.name) ?? "Someone"}: ${indent(text || "(a file)")}`,
  );
  const parts = [
    messages.length > 0 && ["Thread so far:", ...thread].join("\n"),
    ...files.map(({ name, text }) => `Attached, ${name}:\n  ${indent(text ?? "")}`),
  ];
  const context = present(parts).join("\n\n");
  requireWithin(
    context,
    CONTEXT_CHARACTERS,
    "The thread with its files",
    "Ask in a new thread, with a summary.",
  );

  const read = [
    messages.length > 0 && plural(messages.length, "message"),
    ...files.map(({ name }) => name),
  ];
  const unread = [
    ...attachments.filter(({ text }) => text === null).map(({ name }) => name),
    ...linksIn([question, ...messages.map(({ text }) => text)].join("\n")),
  ];
  return {
    question: hideNames(question || (context ? questionIn(messages) : ""), aliases),
    context: hideNames(context, aliases),
    aliases,
    sources: [...named("Read", present(read)), ...named("Not read:", unread)],
  };
}

/** The status names them, because no link is ever opened. */
export function linksIn(text: string): string[] {
  const links = text.match(/(?<=https?:\/\/)[^\s<>|)]*[^\s<>|).,;:?!]/gi) ?? [];
  return [
    ...new Set(links.map((link) => clip(link.replace(/^[^/]*@|[?#].*/g, ""), LINK_CHARACTERS))),
  ];
}

export function named(verb: string, names: string[]): string[] {
  const rest = names.length - NAMES_SHOWN;
  const shown = [...names.slice(0, NAMES_SHOWN), ...(rest > 0 ? [`${rest} more`] : [])];
  return names.length > 0 ? [`${verb} ${listOf(shown)}`] : [];
}

/** So that no line of a message can pass for another person's. */
function indent(text: string): string {
  return text.replace(/\r\n?|\n/g, "\n  ");
}

/** A thread that opens with a short question is about that question. */
function questionIn([first]: Message[]): string {
  return first && first.text.length <= 300 && first.text.trim().endsWith("?")
    ? first.text
    : NO_QUESTION;
}

/** Our own posts would carry one council's answers into the next one's blind round. */
function worthReading(messages: Message[]): Message[] {
  return messages.filter(
    ({ sender, text, attachments }) =>
      sender !== "self" && (text.trim() !== "" || attachments.length > 0),
  );
}
