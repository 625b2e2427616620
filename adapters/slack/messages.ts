// Reads a Slack message as far as that needs no call to Slack. `resolve.ts` then looks up the rest.
import type { Attachment, Message, MessagePart } from "../../src/chat/contract.ts";
import { readContent, isOurs, sentAt, type SlackFile, type SlackMessage } from "./content.ts";
import { type Reference, referencesIn, undoMarkup } from "./markup.ts";
import { pageKind } from "./pages.ts";
import type { Session } from "./session.ts";

/** The other subtypes are edits, deletions, joins and the like. */
const SPOKEN_SUBTYPES = new Set(["bot_message", "file_share", "me_message", "thread_broadcast"]);

/** What Slack must still be asked about a message. It is stored in the inbox, so it holds no text. */
export interface Lookups {
  /** The sender's member id. A webhook has none. */
  user: string | undefined;
  /** An app sent the message, as itself or for a person. */
  viaApp: boolean;
  /** The people, groups and channels that the text mentions. */
  references: Reference[];
  /** The files that Slack has not described in full. */
  fileIds: string[];
}

/** A message in which ids still stand in for names. */
export interface UnresolvedMessage {
  message: Message;
  lookups: Lookups;
}

export type Speaker = Pick<Message, "author" | "sender">;

export function isSlackSpeech({ subtype }: SlackMessage): boolean {
  return subtype === undefined || SPOKEN_SUBTYPES.has(subtype);
}

export function toUnresolved(session: Session, raw: SlackMessage): UnresolvedMessage {
  const { text = "" } = raw;
  const { parts, files } = readContent(session, raw);
  const toPlain = (mrkdwn: string): string =>
    undoMarkup(mrkdwn).replaceAll(`@${session.botUserId}`, "@council");
  // A message can show one file in several places.
  const filesById = new Map(files.map((file) => [file.id, file]));
  const message: Message = {
    id: raw.ts ?? "",
    at: sentAt(raw),
    ...statedSpeaker(session, raw),
    text: toPlain(text),
    mentions: [],
    parts: parts.map((part) => ("text" in part ? { ...part, text: toPlain(part.text) } : part)),
    attachments: [...filesById.values()].map(toAttachment),
  };
  const lookups: Lookups = {
    user: raw.user,
    viaApp: raw.bot_id !== undefined,
    references: allReferences(text, parts).filter(({ id }) => id !== session.botUserId),
    fileIds: files.filter(lacksDetails).flatMap(({ id }) => id ?? []),
  };
  return { message, lookups };
}

/** Who wrote the message, by its own account. A person's name is not in it. */
function statedSpeaker(session: Session, raw: SlackMessage): Speaker {
  if (isOurs(session, raw)) {
    return { author: { id: session.botUserId, name: "council" }, sender: "self" };
  }
  const id = raw.user ?? raw.bot_id ?? "";
  const name = raw.bot_profile?.name ?? raw.username ?? id;
  const isApp = raw.subtype === "bot_message" || (!raw.user && raw.bot_id !== undefined);
  return { author: { id, name }, sender: isApp ? "bot" : "person" };
}

function allReferences(text: string, parts: MessagePart[]): Reference[] {
  const partTexts = parts.map((part) => ("text" in part ? part.text : ""));
  return referencesIn([text, ...partTexts].join("\n"));
}

/** A file from another organisation arrives as little more than its id, and so can an e-mail. */
function lacksDetails(file: SlackFile): boolean {
  return file.file_access === "check_file_info" || pageKind(file) === "e-mail";
}

export function toAttachment(file: SlackFile): Attachment {
  const { id = "", name, title, mimetype, size } = file;
  const mimeType = mimetype ?? "application/octet-stream";
  const kind = pageKind(file);
  if (!kind) return { name: name ?? id, mimeType, sizeBytes: size ?? 0, ref: id };
  // With the kind at its end, a title such as "Your invoice.pdf" cannot decide the format.
  const pageName = `${title || name || id} (${kind})`;
  return { name: pageName, mimeType: "text/html", sizeBytes: 0, ref: id };
}
