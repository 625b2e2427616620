import {
  type APIAttachment,
  type APIMessage,
  type APIUser,
  type Client,
  ComponentType,
  MessageType,
} from "discord.js";
import type { Person } from "../../src/council/record/place.ts";
import type { Message } from "../../src/chat/contract.ts";

const OUR_MENTION = "@council";

/** The other types are Discord's own notes: joins, pins, a new thread, a thread's starter. */
const SPOKEN_TYPES = new Set([
  MessageType.Default,
  MessageType.Reply,
  MessageType.ChatInputCommand,
  MessageType.ContextMenuCommand,
]);

type Member = { nick?: string | null };
type MessageParts = Pick<APIMessage, "content" | "embeds" | "components" | "attachments">;

/** Only live events carry members, and with them server nicknames. */
export type RawMessage = Omit<APIMessage, "mentions"> & {
  member?: Member;
  mentions: (APIUser & { member?: Member })[];
};

export function personOf(user: APIUser, member?: Member): Person {
  return { id: user.id, name: member?.nick ?? user.global_name ?? user.username };
}

export function isSpoken(raw: RawMessage): boolean {
  return SPOKEN_TYPES.has(raw.type);
}

/** A forwarded message has no content of its own, only a snapshot. */
function contentsOf(raw: RawMessage): MessageParts[] {
  return [raw, ...(raw.message_snapshots ?? []).map((snapshot) => snapshot.message)];
}

export function attachmentsOf(raw: RawMessage): APIAttachment[] {
  return contentsOf(raw).flatMap((content) => content.attachments);
}

function textsOf({ content, embeds, components = [] }: MessageParts): (string | undefined)[] {
  const displays = components
    .flatMap((part) => (part.type === ComponentType.Container ? part.components : [part]))
    .flatMap((part) =>
      (part.type === ComponentType.Section ? part.components : []).concat(
        part.type === ComponentType.TextDisplay ? [part] : [],
      ),
    );
  // Alerts and integrations speak in embeds. Beside content, an embed is mostly a link preview.
  const embedded = content ? [] : embeds;
  return [
    content,
    ...displays.map((display) => display.content),
    ...embedded.flatMap(({ title, description, fields = [] }) =>
      [title, description].concat(fields.map(({ name, value }) => `${name}: ${value}`)),
    ),
  ];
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

function undoMarkup(client: Client<true>, guildId: string, text: string, people: Person[]): string {
  const guild = client.guilds.cache.get(guildId);
  return text
    .replace(/<@!?(\d+)>/g, (_, id: string) =>
      id === client.user.id
        ? OUR_MENTION
        : `@${people.find((person) => person.id === id)?.name ?? "someone"}`,
    )
    .replace(/<@&(\d+)>/g, (_, id: string) =>
      isOurRole(client, guildId, id)
        ? OUR_MENTION
        : `@${guild?.roles.cache.get(id)?.name ?? "role"}`,
    )
    .replace(/<#(\d+)>/g, (_, id: string) => `#${guild?.channels.cache.get(id)?.name ?? "channel"}`)
    .replace(/<a?(:\w+:)\d+>/g, "$1")
    .replace(/<t:(-?\d{1,12})(?::\w)?>/g, (_, seconds: string) =>
      new Date(Number(seconds) * 1000).toISOString().replace(".000", ""),
    )
    .replace(/<(https?:\/\/[^\s<>]+)>/g, "$1");
}

function senderOf(client: Client<true>, { author, webhook_id }: RawMessage): Message["sender"] {
  if (author.id === client.user.id) return "self";
  return author.bot || webhook_id ? "bot" : "person";
}

export function toMessage(client: Client<true>, guildId: string, raw: RawMessage): Message {
  const text = contentsOf(raw).flatMap(textsOf).filter(Boolean).join("\n");
  // Discord also lists the author of the message replied to, whom the text may not name.
  const mentions = raw.mentions
    .filter((user) => user.id !== client.user.id && text.includes(user.id))
    .map((user) => personOf(user, user.member));
  return {
    id: raw.id,
    author: personOf(raw.author, raw.member),
    sender: senderOf(client, raw),
    text: undoMarkup(client, guildId, text, mentions),
    mentions,
    parts: [],
    attachments: attachmentsOf(raw).map((file) => ({
      name: file.filename,
      mimeType: file.content_type?.split(";")[0] ?? "application/octet-stream",
      sizeBytes: file.size,
      // Not the address, which is signed and expires.
      ref: `${raw.channel_id}/${raw.id}/${file.id}`,
    })),
  };
}
