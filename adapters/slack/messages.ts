import type { Attachment, Incoming, Message } from "../../src/chat/contract.ts";
import { readContent, isOurs, sentAt, type SlackFile, type SlackMessage } from "./content.ts";
import { type Reference, referencesIn, undoMarkup } from "./markup.ts";
import { pageKind } from "./pages.ts";
import type { Provenance } from "./people.ts";
import { isDirect, placeIn, type Session } from "./session.ts";

/** The rest are edits, deletions, joins and the like. */
const SPOKEN_SUBTYPES = new Set(["bot_message", "file_share", "me_message", "thread_broadcast"]);

/** What Slack must still be asked about a message. It is stored in the inbox, so it holds no text. */
export interface Lookups {
  /** The sender's member id. A webhook has none. */
  user: string | undefined;
  /** An app sent it, as itself or for a person. */
  viaApp: boolean;
  references: Reference[];
  fileIds: string[];
}

export interface Pending extends Lookups, Provenance {
  mayLackFiles: boolean;
}

/** A message as far as it can be read without asking Slack: ids stand in for names. */
export interface UnresolvedMessage {
  message: Message;
  lookups: Lookups;
}

export function isSlackSpeech({ subtype }: SlackMessage): boolean {
  return subtype === undefined || SPOKEN_SUBTYPES.has(subtype);
}

/** Null for anything but a new message from someone else. */
export function incomingFromSlack(
  session: Session,
  event: SlackMessage & { channel: string },
  shared: boolean,
): Incoming | null {
  // An edited message that mentions the bot can arrive again as `app_mention`.
  if (!isSlackSpeech(event) || event.edited || isOurs(session, event)) return null;
  const place = placeIn(session, event.channel, event.thread_ts ?? null);
  const direct = isDirect(place);
  const addressed =
    direct || referencesIn(event.text ?? "").some(({ id }) => id === session.botUserId);
  if (session.mentionOnly && !addressed) return null;
  const { message, lookups } = toUnresolved(session, event);
  const pending: Pending = {
    ...lookups,
    team: event.user_team ?? event.team,
    shared,
    mayLackFiles: event.type === "app_mention" && !event.files && !session.mentionOnly,
  };
  return { ...message, place, addressed, direct, outsider: true, replyTo: null, pending };
}

export function toUnresolved(session: Session, raw: SlackMessage): UnresolvedMessage {
  const { text = "", user, bot_id: botId } = raw;
  const { parts, files } = readContent(session, raw);
  const read = (mrkdwn: string): string =>
    undoMarkup(mrkdwn).replaceAll(`@${session.botUserId}`, "@council");
  const texts = [text, ...parts.map((it) => ("text" in it ? it.text : ""))];
  const id = user ?? botId ?? "";
  const isSelf = isOurs(session, raw);
  const isApp = raw.subtype === "bot_message" || (!user && botId !== undefined);
  return {
    message: {
      id: raw.ts ?? "",
      at: sentAt(raw),
      author: isSelf
        ? { id: session.botUserId, name: "council" }
        : { id, name: raw.bot_profile?.name ?? raw.username ?? id },
      sender: isSelf ? "self" : isApp ? "bot" : "person",
      text: read(text),
      mentions: [],
      parts: parts.map((it) => ("text" in it ? { ...it, text: read(it.text) } : it)),
      attachments: [...new Map(files.map((it) => [it.id, toAttachment(it)])).values()],
    },
    lookups: {
      user,
      viaApp: botId !== undefined,
      references: referencesIn(texts.join("\n")).filter((it) => it.id !== session.botUserId),
      // A file from another organisation arrives as little more than its id, and so can an e-mail.
      fileIds: files
        .filter((it) => it.file_access === "check_file_info" || pageKind(it) === "e-mail")
        .flatMap(({ id: fileId }) => fileId ?? []),
    },
  };
}

export function toAttachment(file: SlackFile): Attachment {
  const { id = "", name, title, mimetype, size } = file;
  const kind = pageKind(file);
  // The ending also keeps a title such as "Your invoice.pdf" from deciding the format.
  if (kind)
    return {
      name: `${title || name || id} (${kind})`,
      mimeType: "text/html",
      sizeBytes: 0,
      ref: id,
    };
  const mimeType = mimetype ?? "application/octet-stream";
  return { name: name ?? id, mimeType, sizeBytes: size ?? 0, ref: id };
}
