import {
  type Attachment,
  type Message,
  type MessagePart,
  unreadPart,
} from "../../src/chat/contract.ts";
import type { Person } from "../../src/engine/record/place.ts";
import type { SlackFile, SlackMessage } from "./content.ts";
import { nullIfRefused } from "./errors.ts";
import type { Reference } from "./markup.ts";
import { type Speaker, toAttachment, toUnresolved, type UnresolvedMessage } from "./messages.ts";
import type { Session } from "./session.ts";
import { phrase } from "../../src/words/words.ts";

interface Names {
  /** By what stands for each in an unresolved message, such as `@U012`. */
  replacements: Map<string, string>;
  mentions: Person[];
  unread: MessagePart[];
}

export function fromSlackMessage(session: Session, raw: SlackMessage): Promise<Message> {
  return resolve(session, toUnresolved(session, raw));
}

/** Asks Slack what the message's ids stand for. Rejects if Slack cannot answer just now. */
export async function resolve(
  session: Session,
  { message, lookups }: UnresolvedMessage,
): Promise<Message> {
  const describe = async (file: Attachment): Promise<[Attachment, unread: MessagePart[]]> => {
    if (!lookups.fileIds.includes(file.ref)) return [file, []];
    const info = await session.client.files.info({ file: file.ref }).catch(nullIfRefused);
    return info?.file ? [toAttachment(info.file), enclosedIn(info.file)] : [file, []];
  };
  const [speaker, { replacements, mentions, unread }, files, parts] = await Promise.all([
    lookUpSpeaker(session, message, lookups.viaApp),
    lookUpNames(session, lookups.references),
    Promise.all(message.attachments.map(describe)),
    Promise.all(
      message.parts.map(async (it) =>
        it.kind === "forward" ? { ...it, ...(await lookUpSpeaker(session, it, false)) } : it,
      ),
    ),
  ]);
  const longestFirst = [...replacements.keys()].toSorted((a, b) => b.length - a.length);
  const ids = new RegExp(longestFirst.join("|"), "g");
  const named = (text: string): string => text.replace(ids, (id) => replacements.get(id) ?? id);
  return {
    id: message.id,
    at: message.at,
    ...speaker,
    text: named(message.text),
    mentions,
    attachments: files.map(([file]) => file),
    parts: [
      ...parts.map((it) => ("text" in it ? { ...it, text: named(it.text) } : it)),
      ...unread,
      ...files.flatMap(([, enclosed]) => enclosed),
    ],
  };
}

function enclosedIn({ attachments = [] }: SlackFile): MessagePart[] {
  return attachments.map(({ filename }) =>
    unreadPart(
      filename
        ? phrase("{filename}, attached to an e-mail", { filename })
        : phrase("a file, attached to an e-mail"),
    ),
  );
}

/** A bot's post and a person's post through an app look alike. Only the account tells them apart. */
async function lookUpSpeaker(
  session: Session,
  { author, sender }: Speaker,
  viaApp: boolean,
): Promise<Speaker> {
  if (sender !== "person" || !/^[UW]/.test(author.id)) return { author, sender };
  const profile = await session.lookUpProfile(author.id);
  if (!profile) return { author, sender: viaApp ? "bot" : "person" };
  return { author: profile.person, sender: profile.isApp ? "bot" : "person" };
}

async function lookUpNames(session: Session, references: Reference[]): Promise<Names> {
  const found = await Promise.all(
    references.map(async ({ kind, id }) => {
      const profile = kind === "user" ? await session.lookUpProfile(id) : null;
      const name =
        kind === "user"
          ? (profile?.person.name ?? id)
          : await session.lookUpReference({ kind, id });
      return { kind, id, name, profile };
    }),
  );
  const names: Names = { replacements: new Map(), mentions: [], unread: [] };
  const taken = new Set(["council"]);
  for (const { kind, id, name, profile } of found) {
    const sign = kind === "channel" ? "#" : "@";
    if (name === null)
      names.unread.push(
        unreadPart(
          phrase("the name of {kind, select, group {group} other {channel}} {id}", { kind, id }),
        ),
      );
    const wanted = name ?? `(${kind} ${id})`;
    let unique = wanted;
    if (sign === "@") {
      for (let count = 2; taken.has(unique); count++) unique = `${wanted} (${count})`;
      taken.add(unique);
    }
    names.replacements.set(sign + id, sign + unique);
    if (kind === "user" && !profile?.isApp)
      names.mentions.push({ ...profile?.person, id, name: unique });
  }
  return names;
}
