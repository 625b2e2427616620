import { type APIGuildForumChannel, type APIThreadChannel, type Client, Routes } from "discord.js";
import { type Chat, ChatError, type Message } from "../../src/chat/contract.ts";
import type { Place } from "../../src/engine/record/place.ts";
import { callDiscord } from "./errors.ts";
import {
  downloadDiscordFile,
  keepTargets,
  readDiscordMessage,
  readDiscordThread,
  readRecentOnDiscord,
} from "./history.ts";
import { fromDiscordMessage, type RawMessage } from "./messages.ts";
import { withoutOwnQuotations } from "./own-words.ts";
import { trusted } from "./network.ts";
import { phrase } from "../../src/words/words.ts";

const NO_CONTENT = phrase(
  "I cannot read this thread or earlier messages: in mention-only mode Discord shows me only messages that mention me. Mention me outside a thread, with the text in your message or attached, or choose Apps, Convene a council on one message.",
);

export type Reader = Pick<Chat, "readThread" | "readRecent" | "readMessage" | "download">;

/** Without the Message Content intent, any other message arrives blank. */
function isShownWithoutIntent({ user }: Client<true>, place: Place, raw: RawMessage): boolean {
  return place.workspace === "" || [raw.author, ...raw.mentions].some(({ id }) => id === user.id);
}

export function createReader(client: Client<true>, mentionOnly: boolean): Reader {
  const { rest } = client;
  const targets = mentionOnly ? keepTargets(client) : () => undefined;

  function withContent(place: Place, raw: RawMessage): RawMessage {
    if (!mentionOnly || isShownWithoutIntent(client, place, raw)) return raw;
    const copy = targets(raw);
    if (!copy) throw new ChatError(NO_CONTENT, null);
    return copy;
  }

  async function read(place: Place, work: Promise<RawMessage[]>): Promise<Message[]> {
    const raws = (await callDiscord(phrase("Could not read messages on Discord"), work)).map(
      (raw) => withContent(place, raw),
    );
    return Promise.all(raws.map((raw) => fromDiscordMessage(client, place.workspace, raw)));
  }

  async function addTitle({ thread }: Place, first: Message): Promise<Message> {
    return thread
      ? callDiscord(
          phrase("Could not read a thread's title on Discord"),
          withThreadTitle(client, thread, first),
        )
      : first;
  }

  return {
    async readThread(place, limit) {
      const thread = withoutOwnQuotations(await read(place, readDiscordThread(rest, place, limit)));
      const at = thread.findIndex(({ id, sender }) => id === place.thread || sender !== "self");
      const first = thread[at];
      return first ? thread.with(at, await addTitle(place, first)) : thread;
    },
    readRecent: async (place, beforeId, count) =>
      withoutOwnQuotations(await read(place, readRecentOnDiscord(rest, place, beforeId, count))),
    async readMessage(place, id) {
      const [message = null] = await read(place, readDiscordMessage(rest, place, id));
      return message && id === place.thread ? addTitle(place, message) : message;
    },
    download: (file, maxBytes) =>
      callDiscord(
        phrase("Could not download {name} on Discord", { name: file.name }),
        downloadDiscordFile(rest, targets, file, maxBytes),
      ),
  };
}

async function fetchTagNames({ rest }: Client, thread: APIThreadChannel): Promise<string[]> {
  const { parent_id, applied_tags = [] } = thread;
  if (!parent_id || applied_tags.length === 0) return [];
  const forum = await trusted<APIGuildForumChannel>(rest.get(Routes.channel(parent_id)));
  return forum.available_tags.filter(({ id }) => applied_tags.includes(id)).map(({ name }) => name);
}

/** A thread's title and tags are in no message, so they are added to its first. */
export async function withThreadTitle(
  client: Client<true>,
  threadId: string,
  first: Message,
): Promise<Message> {
  const thread = await trusted<APIThreadChannel>(client.rest.get(Routes.channel(threadId)));
  if (thread.owner_id === client.user.id) return first;
  const tags = await fetchTagNames(client, thread);
  const lines = [
    // Unless someone types a title, Discord takes the message's first words.
    ...(first.text.startsWith(thread.name) ? [] : [`Thread title: ${thread.name}`]),
    ...(tags.length > 0 ? [`Tags: ${tags.join(", ")}`] : []),
  ];
  const parts = lines.map((text) => ({ kind: "content" as const, text }));
  return { ...first, parts: [...parts, ...first.parts] };
}
