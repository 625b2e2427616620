import {
  type APIMessage,
  type Client,
  type REST,
  RESTJSONErrorCodes as Code,
  Routes,
} from "discord.js";
import type { Place } from "../../src/council/place.ts";
import type { Chat, Message } from "../../src/service/chat.ts";
import type { View } from "../../src/views/view.ts";
import { attempt, hasCode } from "./failure.ts";
import {
  channelOf,
  download,
  findPost,
  readMessage,
  readRecent,
  readThread,
  trusted,
} from "./history.ts";
import { type RawMessage, toMessage } from "./message.ts";
import { clip, fits, render, type Rendered, renderFile } from "./render.ts";

const MAX_THREAD_NAME_CHARS = 100;

const NO_THREAD_HERE = [
  Code.MissingPermissions,
  Code.MissingAccess,
  Code.CannotExecuteActionOnThisChannelType,
  Code.MaximumActiveThreads,
  Code.UnknownMessage,
];

async function openThread(
  rest: REST,
  place: Place,
  messageId: string,
  title: string,
): Promise<Place> {
  if (place.thread !== null || place.workspace === "") return place;
  const name = clip(title.replace(/\s+/g, " ").trim(), MAX_THREAD_NAME_CHARS) || "Council";
  try {
    await rest.post(Routes.threads(place.channel, messageId), { body: { name } });
  } catch (error) {
    if (hasCode(error, ...NO_THREAD_HERE)) return place;
    if (!hasCode(error, Code.ThreadAlreadyCreatedForMessage)) throw error;
  }
  return { ...place, thread: messageId };
}

async function send(rest: REST, place: Place, request: Rendered): Promise<string> {
  const sent = await trusted<APIMessage>(
    rest.post(Routes.channelMessages(channelOf(place)), request),
  );
  return sent.id;
}

async function edit(rest: REST, place: Place, messageId: string, view: View): Promise<void> {
  const route = Routes.channelMessage(channelOf(place), messageId);
  try {
    await rest.patch(route, render(view));
  } catch (error) {
    if (!hasCode(error, Code.InvalidActionOnArchivedThread)) throw error;
    await rest.patch(Routes.channel(channelOf(place)), { body: { archived: false } });
    await rest.patch(route, render(view));
  }
}

function replyTo(messageId: string, view: View): Rendered {
  const { body, files } = render(view);
  const reference = { message_id: messageId, fail_if_not_exists: false };
  return { body: { ...body, message_reference: reference }, files };
}

/** Works on ids over REST, so nothing depends on what the client has cached. */
export function createChat(client: Client<true>): Chat {
  const { rest } = client;
  async function read(place: Place, work: Promise<RawMessage[]>): Promise<Message[]> {
    const messages = await attempt("read messages", work);
    return messages.map((raw) => toMessage(client, place.workspace, raw));
  }
  return {
    platform: "discord",
    maxFormFields: 5,
    // A fifth of the bot's overall allowance of 50 requests a second.
    progressEditsPerMinute: 600,
    fits,
    openThread: (place, id, title) => attempt("open a thread", openThread(rest, place, id, title)),
    post: (place, view, marker) => attempt("post", send(rest, place, render(view, { marker }))),
    find: (place, marker) => attempt("look for a post", findPost(client, place, marker)),
    edit: (place, id, view) => attempt("edit a post", edit(rest, place, id, view)),
    // Only an interaction can be answered privately.
    async whisper(place, _to, view, messageId) {
      await attempt("reply", send(rest, place, replyTo(messageId, view)));
    },
    async upload(place, file) {
      await attempt("upload a file", send(rest, place, renderFile(file)));
    },
    readThread: (place, limit) => read(place, readThread(rest, place, limit)),
    readRecent: (place, beforeId, count) => read(place, readRecent(rest, place, beforeId, count)),
    readMessage: async (place, id) => (await read(place, readMessage(rest, place, id)))[0] ?? null,
    download: (file) => attempt(`download ${file.name}`, download(rest, file)),
    link: (place, id) =>
      `https://discord.com/channels/${place.workspace || "@me"}/${channelOf(place)}/${id}`,
  };
}
