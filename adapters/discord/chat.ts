import {
  type APIChannel,
  type APIMessage,
  type APIThreadChannel,
  type APIUser,
  type Client,
  type REST,
  RESTJSONErrorCodes as Code,
  Routes,
} from "discord.js";
import type { Person, Place } from "../../src/engine/record/place.ts";
import { type Chat, type Incoming, TEAM_TERMS } from "../../src/chat/contract.ts";
import type { View } from "../../src/view/view.ts";
import { callDiscord, hasCode } from "./errors.ts";
import { findDiscordPost } from "./history.ts";
import { createDiscordReadCheck, type Roles } from "./access.ts";
import { innerChannelId } from "./places.ts";
import { createReader } from "./reading.ts";
import { fitsDiscord, type Rendered, renderFile, renderForDiscord } from "./render.ts";
import { trusted } from "./network.ts";
import { byAnyRoute } from "../replies.ts";
import { truncate } from "../views.ts";
import { phrase } from "../../src/words/words.ts";

const MAX_THREAD_NAME_CHARS = 100;

const NO_THREAD_HERE = [
  Code.MissingPermissions,
  Code.MissingAccess,
  Code.CannotExecuteActionOnThisChannelType,
  Code.MaximumActiveThreads,
  Code.UnknownMessage,
];

function threadName(title: string): string {
  return truncate(title.replace(/\s+/g, " ").trim(), MAX_THREAD_NAME_CHARS) || "Council";
}

async function openThread(
  rest: REST,
  place: Place,
  messageId: string,
  title: string,
): Promise<Place> {
  if (place.thread !== null || place.workspace === "") return place;
  const name = threadName(title);
  try {
    await rest.post(Routes.threads(innerChannelId(place), messageId), { body: { name } });
  } catch (error) {
    if (hasCode(error, ...NO_THREAD_HERE)) return place;
    if (!hasCode(error, Code.ThreadAlreadyCreatedForMessage)) throw error;
  }
  return { ...place, thread: messageId };
}

async function send(rest: REST, place: Place, request: Rendered): Promise<string> {
  const sent = await trusted<APIMessage>(
    rest.post(Routes.channelMessages(innerChannelId(place)), request),
  );
  return sent.id;
}

/** Discord refuses a change in an archived thread, so such a thread is reopened. */
async function inOpenThread(
  rest: REST,
  channel: string,
  change: () => Promise<unknown>,
): Promise<void> {
  try {
    await change();
  } catch (error) {
    if (!hasCode(error, Code.InvalidActionOnArchivedThread)) throw error;
    await rest.patch(Routes.channel(channel), { body: { archived: false } });
    await change();
  }
}

function edit(rest: REST, place: Place, messageId: string, view: View): Promise<void> {
  const route = Routes.channelMessage(innerChannelId(place), messageId);
  return inOpenThread(rest, innerChannelId(place), () => rest.patch(route, renderForDiscord(view)));
}

/** Sends a message that `remove` can find again. */
async function sendRemovable(rest: REST, place: Place, request: Rendered): Promise<string> {
  return `${innerChannelId(place)}/${await send(rest, place, request)}`;
}

async function remove(rest: REST, ref: string): Promise<void> {
  const [channel = "", messageId = ""] = ref.split("/");
  try {
    await inOpenThread(rest, channel, () => rest.delete(Routes.channelMessage(channel, messageId)));
  } catch (error) {
    if (!hasCode(error, Code.UnknownMessage, Code.UnknownChannel)) throw error;
  }
}

async function retitle({ rest, user }: Client<true>, place: Place, title: string): Promise<void> {
  if (place.thread === null) return;
  const route = Routes.channel(place.thread);
  const name = threadName(title);
  try {
    const thread = await trusted<APIThreadChannel>(rest.get(route));
    // Discord allows few renames, and changes an archived thread only while reopening it.
    if (thread.owner_id !== user.id || thread.name === name) return;
    await rest.patch(route, { body: { name, archived: false } });
  } catch (error) {
    if (!hasCode(error, Code.UnknownChannel)) throw error;
  }
}

function replyTo(messageId: string, view: View): Rendered {
  const { body, files } = renderForDiscord(view);
  const reference = { message_id: messageId, fail_if_not_exists: false };
  return { body: { ...body, message_reference: reference }, files };
}

/** A reply needs Read Message History, and a plain message does not. */
async function reply(rest: REST, place: Place, messageId: string, view: View): Promise<string> {
  try {
    return await sendRemovable(rest, place, replyTo(messageId, view));
  } catch (error) {
    if (
      !hasCode(
        error,
        Code.MissingPermissions,
        Code.CannotReplyWithoutPermissionToReadMessageHistory,
      )
    )
      throw error;
    return sendRemovable(rest, place, renderForDiscord(view));
  }
}

async function sendDirect(rest: REST, to: Person, view: View): Promise<void> {
  const body = { recipient_id: to.id };
  const { id } = await trusted<APIChannel>(rest.post(Routes.userChannels(), { body }));
  await rest.post(Routes.channelMessages(id), renderForDiscord(view));
}

async function nameOf(rest: REST, kind: "channel" | "person", id: string): Promise<string | null> {
  if (kind === "channel") return (await trusted<APIChannel>(rest.get(Routes.channel(id)))).name;
  const user = await trusted<APIUser>(rest.get(Routes.user(id)));
  return user.global_name ?? user.username;
}

function react(rest: REST, place: Place, messageId: string): Promise<unknown> {
  const warning = encodeURIComponent("⚠️");
  return rest.put(Routes.channelMessageOwnReaction(innerChannelId(place), messageId, warning));
}

/** A server may forbid reactions. A button would not work outside its channel. */
function replyQuietly(rest: REST, { place, id, author }: Incoming, view: View): Promise<void> {
  return byAnyRoute([
    () => react(rest, place, id),
    () => sendDirect(rest, author, { ...view, buttons: [] }),
  ]);
}

function notify(
  rest: REST,
  place: Place,
  to: Person,
  view: View,
  messageId: string | null,
): Promise<void> {
  const outside = { ...place, thread: null };
  // A thread has the id of the message that it hangs from.
  const [holder, marked] = messageId ? [place, messageId] : [outside, place.thread];
  return byAnyRoute([
    () => sendDirect(rest, to, view),
    () => send(rest, place, renderForDiscord(view)),
    ...(place.thread ? [() => send(rest, outside, renderForDiscord(view))] : []),
    ...(marked ? [() => react(rest, holder, marked)] : []),
  ]);
}

/** The chat works on ids over REST, so nothing depends on what the client has cached. */
export function createDiscordChat(client: Client<true>, roles: Roles, mentionOnly: boolean): Chat {
  const { rest } = client;
  return {
    platform: "discord",
    terms: TEAM_TERMS,
    maxFormFields: 5,
    // Only an interaction can be answered privately.
    privateRepliesArePublic: true,
    // A fifth of the bot's overall allowance of 50 requests a second.
    progressEditsPerMinute: 600,
    fits: fitsDiscord,
    openThread: (place, id, title) =>
      callDiscord(phrase("Could not open a thread on Discord"), openThread(rest, place, id, title)),
    post: (place, view, marker) =>
      callDiscord(
        phrase("Could not post on Discord"),
        send(rest, place, renderForDiscord(view, { marker })),
      ),
    find: (place, marker) =>
      callDiscord(
        phrase("Could not look for a post on Discord"),
        findDiscordPost(client, place, marker),
      ),
    edit: (place, id, view) =>
      callDiscord(phrase("Could not edit a post on Discord"), edit(rest, place, id, view)),
    replyPrivately: (place, _to, view, id) =>
      callDiscord(phrase("Could not reply on Discord"), reply(rest, place, id, view)),
    replyQuietly: (message, view) =>
      callDiscord(phrase("Could not reply on Discord"), replyQuietly(rest, message, view)),
    notify: (place, to, view, id) =>
      callDiscord(phrase("Could not reach a person on Discord"), notify(rest, place, to, view, id)),
    upload: (place, file) =>
      callDiscord(
        phrase("Could not upload a file on Discord"),
        sendRemovable(rest, place, renderFile(file)),
      ),
    remove: (ref) => callDiscord(phrase("Could not delete a post on Discord"), remove(rest, ref)),
    retitle: (place, title) =>
      callDiscord(phrase("Could not rename a thread on Discord"), retitle(client, place, title)),
    sendDirect: (to, view) =>
      callDiscord(phrase("Could not reach a person on Discord"), sendDirect(rest, to, view)),
    ownsId: (id) => /^\d+$/.test(id),
    nameOf: (kind, id) => nameOf(rest, kind, id).catch(() => null),
    canRead: createDiscordReadCheck(rest),
    // Discord cannot share a channel between servers, so whoever can read it is a member.
    isShared: () => Promise.resolve(false),
    isInGroup: (place, person, groups) =>
      callDiscord(
        phrase("Could not look up roles on Discord"),
        roles.hasAny(place.workspace, person.id, groups),
      ),
    ...createReader(client, mentionOnly),
    link: (place, id) =>
      `https://discord.com/channels/${place.workspace || "@me"}/${innerChannelId(place)}/${id}`,
  };
}
