import type { Person } from "../../src/council/record/place.ts";
import type { Attachment, Incoming, Message } from "../../src/chat/contract.ts";
import { mentionedIds, undoMarkup } from "./markup.ts";
import { LIVE_LOOKUP_MS } from "./people.ts";
import { isDirect, placeIn, type Session } from "./session.ts";
import { within } from "../../src/lib/time-limit.ts";

/** The rest are edits, deletions, joins and the like. */
const SPOKEN_SUBTYPES = new Set(["bot_message", "file_share", "me_message", "thread_broadcast"]);

interface SlackFile {
  id?: string;
  name?: string | null;
  mimetype?: string;
  size?: number;
  file_access?: string;
}

/** What events and history have in common. */
export interface SlackMessage {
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
  attachments?: { fallback?: string; text?: string }[];
  blocks?: { block_id?: string }[];
}

export function isSpoken({ subtype }: SlackMessage): boolean {
  return subtype === undefined || SPOKEN_SUBTYPES.has(subtype);
}

export function isOurs(session: Session, message: SlackMessage): boolean {
  return message.bot_id === session.botId || message.user === session.botUserId;
}

/** Null for anything but a new message from someone else. */
export async function toIncoming(
  session: Session,
  event: SlackMessage & { channel: string },
  shared: boolean,
): Promise<Incoming | null> {
  // An edited message that mentions the bot can arrive again as `app_mention`.
  if (!isSpoken(event) || event.edited || isOurs(session, event)) return null;
  const place = placeIn(session, event.channel, event.thread_ts ?? null);
  const direct = isDirect(place);
  const addressed = direct || mentionedIds(event.text ?? "").includes(session.botUserId);
  if (session.mentionOnly && !addressed) return null;
  const [message, outsider] = await Promise.all([
    toMessage(session, event, LIVE_LOOKUP_MS),
    session.isOutsider(event.user, { team: event.user_team ?? event.team, shared }),
  ]);
  return { ...message, place, addressed, direct, outsider, replyTo: null };
}

export async function toMessage(
  session: Session,
  message: SlackMessage,
  lookupMs: number,
): Promise<Message> {
  const text = message.text || attachedText(message);
  const others = mentionedIds(text).filter((id) => id !== session.botUserId);
  const [author, mentions, attachments] = await Promise.all([
    authorOf(session, message, lookupMs),
    Promise.all(others.map((id) => session.findPerson(id, lookupMs))),
    Promise.all((message.files ?? []).map((file) => toAttachment(session, file, lookupMs))),
  ]);
  const names = new Map(mentions.map(({ id, name }) => [id, name]));
  names.set(session.botUserId, "council");
  return {
    id: message.ts ?? "",
    author,
    sender: isOurs(session, message) ? "self" : message.bot_id ? "bot" : "person",
    text: undoMarkup(text, names),
    mentions,
    parts: [],
    attachments,
  };
}

/** Alerts and forwarded messages often have no text of their own. */
function attachedText({ attachments = [] }: SlackMessage): string {
  return attachments.flatMap(({ text, fallback }) => text ?? fallback ?? []).join("\n");
}

async function authorOf(session: Session, message: SlackMessage, waitMs: number): Promise<Person> {
  const id = message.user ?? message.bot_id ?? "";
  if (isOurs(session, message)) return { id: session.botUserId, name: "council" };
  if (message.user && !message.bot_id) return session.findPerson(id, waitMs);
  return { id, name: message.bot_profile?.name ?? message.username ?? id };
}

async function toAttachment(
  session: Session,
  stub: SlackFile,
  waitMs: number,
): Promise<Attachment> {
  const ref = stub.id ?? "";
  // A file from another organisation arrives as little more than its id.
  const info =
    stub.file_access === "check_file_info"
      ? await within(waitMs, session.client.files.info({ file: ref })).catch(() => null)
      : null;
  const file = info?.file ?? stub;
  return {
    name: file.name ?? ref,
    mimeType: file.mimetype ?? "application/octet-stream",
    sizeBytes: file.size ?? 0,
    ref,
  };
}
