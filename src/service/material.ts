import { aliasesFor, hideNames } from "../council/aliases.ts";
import { plural } from "../council/text.ts";
import { Refusal } from "../errors.ts";
import type { Chat, Incoming, Message } from "./chat.ts";
import type { Material } from "./convene.ts";
import { THREAD_MESSAGES } from "./limits.ts";

const RECENT_MESSAGES = 6;
const NO_QUESTION = "What should the team do about the matter that this thread discusses?";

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

/** The question and the messages, with the same labels in place of people's names in both. */
export function materialOf(question: string, asking: Message, messages: Message[]): Material {
  const all = [...messages, asking];
  const aliases = aliasesFor([...all.map((it) => it.author), ...all.flatMap((it) => it.mentions)]);
  const thread = messages.map(({ author, text }) => {
    const label = aliases.find(({ name }) => name === author.name)?.label ?? "Someone";
    // Indented, so that no line of a message can pass for another person's.
    return `${label}: ${text.replaceAll("\n", "\n  ")}`;
  });
  return {
    question: hideNames(question || (messages.length > 0 ? questionIn(messages) : ""), aliases),
    context:
      messages.length > 0 ? hideNames(["Thread so far:", ...thread].join("\n"), aliases) : "",
    aliases,
    sources: messages.length > 0 ? [`Read ${plural(messages.length, "message")}`] : [],
  };
}

/** A thread that opens with a short question is about that question. */
function questionIn([first]: Message[]): string {
  return first && first.text.length <= 300 && first.text.trim().endsWith("?")
    ? first.text
    : NO_QUESTION;
}

/** Our own posts would carry one council's answers into the next one's blind round. */
function worthReading(messages: Message[]): Message[] {
  return messages.filter(({ sender, text }) => sender !== "self" && text.trim() !== "");
}
