import {
  type APIAttachment,
  type APIMessage,
  type APIUser,
  type Client,
  MessageType,
} from "discord.js";
import type { Person } from "../../src/engine/record/place.ts";
import {
  type Attachment,
  type Message,
  type MessagePart,
  unreadPart,
} from "../../src/chat/contract.ts";
import { type WordsOrigin, findOwnWords } from "./own-words.ts";
import { type MessageBody, type BodyPart, messageParts } from "./parts.ts";
import { phrase } from "../../src/words/words.ts";

const OUR_NAME = "council";
const OUR_MENTION = `@${OUR_NAME}`;

/** The other types are Discord's own notes: joins, pins, a new thread, a thread's starter. */
const SPOKEN_TYPES = new Set([
  MessageType.Default,
  MessageType.Reply,
  MessageType.ChatInputCommand,
  MessageType.ContextMenuCommand,
]);

type Member = { nick?: string | null };
type Mentioned = APIUser & { member?: Member };

/** Only live events carry members, and with them server nicknames. */
export type RawMessage = Omit<APIMessage, "mentions"> & {
  member?: Member;
  mentions: Mentioned[];
};

export function toPerson(user: APIUser, member?: Member): Person {
  const name = member?.nick ?? user.global_name ?? user.username;
  return named(user, name);
}

function named({ id, global_name }: APIUser, name: string): Person {
  return { id, name, ...(global_name && global_name !== name && { fullName: global_name }) };
}

function isApp({ bot, system }: APIUser): boolean {
  return Boolean(bot) || Boolean(system);
}

function isKnown({ type }: RawMessage): boolean {
  return type in MessageType;
}

/** A type that is newer than this code is kept, to be named as not read. */
export function isDiscordSpeech(raw: RawMessage): boolean {
  return SPOKEN_TYPES.has(raw.type) || !isKnown(raw);
}

function forwardedBodies(raw: RawMessage): MessageBody[] {
  return (raw.message_snapshots ?? []).map(({ message }) => message);
}

export function messageAttachments(raw: RawMessage): APIAttachment[] {
  return [raw, ...forwardedBodies(raw)].flatMap((body) => body.attachments);
}

/** By id. Whoever shares a name with someone before them goes by their username. */
function distinctNames(users: Mentioned[]): Map<string, Person> {
  const taken = new Set([OUR_NAME]);
  const names = new Map<string, Person>();
  for (const user of users) {
    if (names.has(user.id)) continue;
    const choices = [toPerson(user, user.member).name, user.username];
    const name = choices.find((it) => !taken.has(it)) ?? `user ${user.id}`;
    taken.add(name);
    names.set(user.id, named(user, name));
  }
  return names;
}

/** The mention picker offers the bot's managed role beside the bot, under the same name. */
function isOurRole(client: Client<true>, guildId: string, roleId: string): boolean {
  return client.guilds.cache.get(guildId)?.roles.cache.get(roleId)?.tags?.botId === client.user.id;
}

export function mentionsUs(client: Client<true>, guildId: string, raw: RawMessage): boolean {
  return (
    raw.mentions.some((user) => user.id === client.user.id) ||
    raw.mention_roles.some((roleId) => isOurRole(client, guildId, roleId))
  );
}

function undoMarkup(
  client: Client<true>,
  guildId: string,
  text: string,
  names: Map<string, Person>,
): string {
  const guild = client.guilds.cache.get(guildId);
  return text
    .replace(/<@!?(\d+)>/g, (_, id: string) =>
      id === client.user.id ? OUR_MENTION : `@${names.get(id)?.name ?? "someone"}`,
    )
    .replace(/<@&(\d+)>/g, (_, id: string) =>
      isOurRole(client, guildId, id)
        ? OUR_MENTION
        : `@${guild?.roles.cache.get(id)?.name ?? "role"}`,
    )
    .replace(/<#(\d+)>/g, (_, id: string) => `#${guild?.channels.cache.get(id)?.name ?? "channel"}`)
    .replace(/<(\/[^:<>\n]{1,100}):\d+>/g, "$1")
    .replace(/<a?(:\w+:)\d+>/g, "$1")
    .replace(/<t:(-?\d{1,12})(?::\w)?>/g, (_, seconds: string) =>
      new Date(Number(seconds) * 1000).toISOString().replace(".000", ""),
    )
    .replace(/<(https?:\/\/[^\s<>]+)>/g, "$1");
}

function senderKind(client: Client<true>, raw: RawMessage): Message["sender"] {
  if (raw.author.id === client.user.id) return "self";
  // Discord writes its own notes under the name of the person whom they are about.
  return isApp(raw.author) || raw.webhook_id || !SPOKEN_TYPES.has(raw.type) ? "bot" : "person";
}

function contentText(parts: BodyPart[]): string {
  return parts.flatMap((it) => (it.kind === "content" ? [it.text] : [])).join("\n");
}

function unreadParts(parts: BodyPart[]): BodyPart[] {
  return parts.filter(({ kind }) => kind === "unread");
}

/** Discord does not show who wrote a forwarded message, so neither do we. */
function forwardParts(snapshot: MessageBody, origin: WordsOrigin): MessagePart[] {
  if (origin === "unknown") return [unreadPart(phrase("a forward that may be Council's own"))];
  const at = Date.parse(snapshot.timestamp);
  const forward = { kind: "forward", author: { id: "", name: "" }, at } as const;
  if (origin === "ours") return [{ ...forward, sender: "self", text: "" }];
  const parts = messageParts(snapshot);
  const text = [snapshot.content, contentText(parts)].filter(Boolean).join("\n");
  // A person can send neither components nor an embed with no link before it.
  const isFromApp =
    Boolean(snapshot.components?.length) || (!snapshot.content && snapshot.embeds.length > 0);
  const sent: MessagePart = isFromApp
    ? { ...forward, author: { id: "", name: "an app" }, sender: "bot", text }
    : { ...forward, sender: "person", text };
  return [sent, ...unreadParts(parts)];
}

function senderWords(raw: RawMessage, isAddressed: boolean): { text: string; parts: BodyPart[] } {
  const parts = messageParts(raw);
  if (!isKnown(raw)) parts.push(unreadPart(phrase("a new kind of Discord message")));
  // A message made of components can have no content, so an app that asks us does it in those.
  return isAddressed && !raw.content && raw.components?.length
    ? { text: contentText(parts), parts: unreadParts(parts) }
    : { text: raw.content, parts };
}

function toAttachment(raw: RawMessage, file: APIAttachment): Attachment {
  return {
    name: file.filename,
    mimeType: file.content_type?.split(";")[0] ?? "application/octet-stream",
    sizeBytes: file.size,
    // Not the address, which is signed and expires.
    ref: `${raw.channel_id}/${raw.id}/${file.id}`,
  };
}

export async function fromDiscordMessage(
  client: Client<true>,
  guildId: string,
  raw: RawMessage,
): Promise<Message> {
  const own = senderWords(raw, mentionsUs(client, guildId, raw));
  const parts: MessagePart[] = [...own.parts];
  const bodies: MessageBody[] = [raw];
  for (const snapshot of forwardedBodies(raw)) {
    const origin = await findOwnWords(client, raw, snapshot);
    parts.push(...forwardParts(snapshot, origin));
    if (origin === "another's") bodies.push(snapshot);
  }
  const written = [own, ...parts].map((it) => ("text" in it ? it.text : "")).join("\n");
  // Discord also lists the author of the message replied to, whom the text may not name.
  const users = bodies
    .flatMap((body): Mentioned[] => body.mentions)
    .filter(({ id }) => id !== client.user.id && written.includes(id));
  const names = distinctNames(users);
  const plain = (text: string): string => undoMarkup(client, guildId, text, names);
  return {
    id: raw.id,
    at: Date.parse(raw.timestamp),
    author: toPerson(raw.author, raw.member),
    sender: senderKind(client, raw),
    text: plain(own.text),
    mentions: [...names.values()].filter(({ id }) =>
      users.some((it) => it.id === id && !isApp(it)),
    ),
    parts: parts.map((it) => ("text" in it ? { ...it, text: plain(it.text) } : it)),
    attachments: bodies.flatMap((body) => body.attachments.map((it) => toAttachment(raw, it))),
  };
}
