import { type MessagePart, unreadPart } from "../../src/chat/contract.ts";
import { BlockReader } from "./blocks.ts";
import { undoMarkup } from "./markup.ts";
import { phrase } from "../../src/words/words.ts";

export interface SlackFile {
  id?: string;
  name?: string | null;
  mimetype?: string;
  size?: number;
  user?: string;
  file_access?: string;
  title?: string | null;
  mode?: string;
  filetype?: string;
  // The rest are an e-mail's.
  from?: Mailbox[];
  to?: Mailbox[];
  cc?: Mailbox[];
  subject?: string;
  headers?: { date?: string };
  attachments?: { filename?: string }[];
}

interface Mailbox {
  name?: string;
  address?: string;
}

/** What events and history have in common. */
export interface SlackMessage {
  type?: string;
  ts?: string;
  thread_ts?: string;
  subtype?: string;
  text?: string;
  user?: string;
  username?: string;
  team?: string;
  user_team?: string;
  bot_id?: string;
  bot_profile?: { name?: string };
  edited?: object;
  files?: SlackFile[];
  attachments?: SlackAttachment[];
  blocks?: { block_id?: string }[];
}

type TextField =
  | `author_${"id" | "name" | "subname" | "link"}`
  | `${"from" | "image" | "video"}_url`
  | "bot_id"
  | "fallback"
  | "footer"
  | "msg_subtype"
  | "pretext"
  | "service_name"
  | "text"
  | "title"
  | "title_link"
  | "video_html";

/** An app's alert, a link's preview, or another message. */
interface SlackAttachment extends Partial<Record<TextField, string>> {
  ts?: string | number;
  is_share?: boolean;
  is_msg_unfurl?: boolean;
  fields?: { title?: string; value?: string }[];
  actions?: { text?: unknown }[];
  blocks?: object[];
  message_blocks?: { message?: Pick<SlackMessage, "user" | "bot_id" | "blocks"> & object }[];
  attachments?: SlackAttachment[];
  files?: SlackFile[];
  list?: object;
  list_record?: object;
}

export interface Bot {
  botId: string;
  botUserId: string;
}

/** All that a message shows besides its `text`. The texts are still mrkdwn. */
export interface Content {
  parts: MessagePart[];
  files: SlackFile[];
}

export function isOurs(bot: Bot, message: Pick<SlackMessage, "user" | "bot_id">): boolean {
  return message.bot_id === bot.botId || message.user === bot.botUserId;
}

export function readContent(bot: Bot, message: SlackMessage): Content {
  const reader = new BlockReader(message.files);
  const blocks = (message.blocks ?? []).map((block) => reader.read(block));
  return merge([
    shown(reader, withoutRepeats(blocks, message.text ?? "")),
    ...(message.attachments ?? []).map((it) => readAttachment(bot, it)),
    filesIn(bot, message.files),
  ]);
}

function readAttachment(bot: Bot, it: SlackAttachment): Content {
  const isForward = Boolean(it.is_share || it.is_msg_unfurl);
  if (isForward && isFromUs(bot, it)) return ourWords(bot);

  const reader = new BlockReader(it.files);
  const inner = (it.message_blocks ?? []).flatMap(({ message }) => message?.blocks ?? []);
  const blocks = (inner.length > 0 ? inner : (it.blocks ?? [])).map((each) => reader.read(each));
  const body = [
    it.pretext,
    ...(isForward ? [] : [it.service_name, it.author_name, it.author_subname]),
    it.title && it.title_link ? `${it.title} (${it.title_link})` : it.title,
    it.text,
    ...withoutRepeats(blocks, it.text ?? ""),
    ...(it.fields ?? []).map(({ title, value }) => [title, value].filter(Boolean).join(": ")),
    ...(it.actions ?? []).map(({ text }) => (typeof text === "string" ? `[${text}]` : "")),
  ].filter(Boolean);
  if (it.image_url) reader.unread.push(phrase("an image in a message"));
  if (it.video_url || it.video_html) reader.unread.push(phrase("a video"));
  if (it.list || it.list_record) reader.unread.push(phrase("a Slack list"));

  const rest = merge([
    ...(it.attachments ?? []).map((each) => readAttachment(bot, each)),
    filesIn(bot, it.files),
  ]);
  const hasMore = rest.parts.length + rest.files.length > 0;
  const lines = body.length > 0 || hasMore ? body : [it.fallback];
  const own = shown(reader, [...lines, it.footer]);
  if (own.parts.length + own.files.length === 0 && !hasMore)
    own.parts.push(unreadPart(isForward ? phrase("a forwarded message") : phrase("an attachment")));
  const all = merge([own, rest]);
  return isForward ? { ...all, parts: all.parts.map((part) => forwarded(it, part)) } : all;
}

function forwarded(it: SlackAttachment, part: MessagePart): MessagePart {
  if (part.kind !== "content") return part;
  const name = it.author_name ?? it.author_subname ?? it.author_id ?? "Someone";
  const isApp = it.msg_subtype === "bot_message" || it.author_link?.includes("/services/");
  const sender = isApp || (it.bot_id && !it.author_id) ? "bot" : "person";
  const author = { id: it.author_id ?? `name:${name}`, name };
  return { ...part, kind: "forward", author, sender, at: sentAt(it) };
}

/** A message's `ts` is its id, and also its time in seconds. */
export function sentAt({ ts }: Pick<SlackAttachment, "ts">): number | undefined {
  return Math.floor(Number(ts) * 1000) || undefined;
}

/** Slack names a forward's author in one of several ways. */
function isFromUs(bot: Bot, it: SlackAttachment): boolean {
  const linked = it.author_link?.split("/").at(-1);
  return (
    [it.author_id, it.bot_id, linked].some((id) => id === bot.botId || id === bot.botUserId) ||
    (it.message_blocks ?? []).some(({ message }) => message && isOurs(bot, message))
  );
}

function ourWords({ botUserId: id }: Bot): Content {
  const author = { id, name: "council" };
  return { parts: [{ kind: "forward", author, sender: "self", text: "" }], files: [] };
}

/** A record that we uploaded is our own words, whoever shares it again. */
function filesIn(bot: Bot, files: SlackFile[] = []): Content {
  return merge(files.map((it) => (isOurs(bot, it) ? ourWords(bot) : { parts: [], files: [it] })));
}

function shown(reader: BlockReader, lines: (string | undefined)[]): Content {
  const text = lines.filter(Boolean).join("\n");
  const unread = [...new Map(reader.unread.map(unreadPart).map((it) => [it.name, it])).values()];
  return {
    parts: text ? [{ kind: "content", text }, ...unread] : unread,
    files: reader.fileIds.map((id) => ({ id, file_access: "check_file_info" })),
  };
}

function merge(contents: Content[]): Content {
  return { parts: contents.flatMap((it) => it.parts), files: contents.flatMap((it) => it.files) };
}

/** Slack puts what is typed into both `text` and blocks, and apps often do the same. */
function withoutRepeats(blocks: string[], text: string): string[] {
  let rest = `${comparableWords(text)} `;
  return blocks.filter((block) => {
    const words = `${comparableWords(block)} `;
    if (!rest.startsWith(words)) return true;
    rest = rest.slice(words.length);
    return false;
  });
}

/** Leaves out what the two write differently: styles, list markers, spacing and mentions' labels. */
function comparableWords(mrkdwn: string): string {
  return undoMarkup(mrkdwn.replace(/<([@#]\w+|!subteam\^\w+)\|[^<>]*>/g, "<$1>"))
    .replaceAll("```", " ")
    .replace(/[*_~`]/g, "")
    .replace(/^[ >]*(?:(?:[•◦▪]\uFE0E?|\w{1,3}\.) )?/gm, "")
    .replace(/\s+/g, " ")
    .trim();
}
