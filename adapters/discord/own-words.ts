// Recognises the bot's own words in others' messages, so that they stay out of a blind round.
import { type APIMessage, type Client, ComponentType, Routes } from "discord.js";
import type { Message } from "../../src/chat/contract.ts";
import type { MessageBody } from "./parts.ts";

/** How far a forward of a forward is followed. */
const MAX_HOPS = 3;
/** Fewer words could be anyone's. */
const MIN_QUOTED_WORDS = 4;
const WORDS = new Intl.Segmenter("en", { granularity: "word" });
const EXPORT_NAME = /^council-/;

export type WordsOrigin = "ours" | "another's" | "unknown";

/** All that we post is components that begin with text or a separator, or an export with nothing beside it. */
function couldBeOurs({ content, embeds, components = [], attachments }: MessageBody): boolean {
  if (content || embeds.length > 0) return false;
  const [first] = components;
  if (first) return [ComponentType.TextDisplay, ComponentType.Separator].includes(first.type);
  return attachments.some(({ filename }) => EXPORT_NAME.test(filename));
}

/** A snapshot has no author, so one that could be ours is looked up where it came from. */
export async function findOwnWords(
  { rest, user }: Client<true>,
  forward: Pick<APIMessage, "message_reference">,
  snapshot: MessageBody,
): Promise<WordsOrigin> {
  if (!couldBeOurs(snapshot)) return "another's";
  let from = forward.message_reference;
  for (let hops = 0; hops < MAX_HOPS && from?.message_id; hops++) {
    const route = Routes.channelMessage(from.channel_id, from.message_id);
    // The original may be deleted, or somewhere that the bot cannot see.
    const original = (await rest.get(route).catch(() => null)) as APIMessage | null;
    if (!original) break;
    if (original.author.id === user.id) return "ours";
    if (!original.message_snapshots?.length) return "another's";
    from = original.message_reference;
  }
  return "unknown";
}

/** Copying a message loses its markup, so only letters and digits are compared. */
function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Japanese and Chinese have no spaces to count words by. */
function countWords(text: string): number {
  return [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length;
}

/** A quotation on Discord is only typed text, so it is known by our posts in the same thread. */
export function withoutOwnQuotations(thread: Message[]): Message[] {
  const ours = thread
    .filter(({ sender }) => sender === "self")
    .flatMap(({ parts }) => parts.flatMap((it) => ("text" in it ? lettersOf(it.text) : [])))
    .join("");
  const hide = (line: string): string => {
    const isOurs = ours.includes(lettersOf(line)) && countWords(line) >= MIN_QUOTED_WORDS;
    return isOurs ? "> (a quotation of Council)" : line;
  };
  // `>>> ` quotes all that follows it, and `> ` one line.
  const clean = (text: string): string =>
    text.replace(/^>>> [^]*|^> .*/gm, (quoted) => quoted.split("\n").map(hide).join("\n"));
  return thread.map((it) => ({ ...it, text: clean(it.text) }));
}
