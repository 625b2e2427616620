import type { Place } from "../engine/record/place.ts";
import type { Intent, Vocabulary } from "../intent/intent.ts";
import type { Actor, Service } from "../service/service.ts";
import { eventKey } from "../service/inbox.ts";
import type { ConveneRequest, Origin } from "../service/convene/request.ts";
import type { Chat, Incoming, Message, Press } from "./contract.ts";
import type { Config } from "../config/config.ts";
import { memo } from "../lib/memo.ts";
import type { Alias } from "../engine/record/charter.ts";
import { hideNames } from "../text/aliases.ts";
import type { View } from "../view/view.ts";

/** What one message, command, press or submission is answered with. */
export interface ChatContext {
  service: Service;
  chat: Chat;
  actor: Actor;
  /** What the person wrote, unmasked. It is never stored, so a restart loses it. */
  typed?: string | undefined;
  /** An earlier try was cut short, and may have done part of the work. */
  isResumed?: boolean;
  /** The message's, where the reader or its trigger phrase has said. */
  language?: string | undefined;
  /** The council that the reader was told of. The ids in its reading name nothing in any other. */
  councilId?: string | null | undefined;
  /** The thread, if it began to be read while the reader was at work. */
  readAhead?: Promise<Message[] | null> | undefined;
  /** Takes the reply to a command or a press, which only the actor will see. */
  showPrivately?: (view: View) => void;
}

/** The thread that a message is in, or would begin. */
export function threadOf({ place, id }: Incoming): Place {
  return { ...place, thread: place.thread ?? id };
}

/** What the reader said of a council that a message asks for. Its title gets the topic's labels. */
export function readerFindings(
  { language }: ChatContext,
  { mentions }: Incoming,
  { title, stakes }: Pick<Meaning<"convene">, "title" | "stakes">,
  aliases: Alias[],
): Pick<ConveneRequest, "title" | "stakes" | "language"> {
  return { title: title && hideNames(title, aliases, mentions), stakes, language };
}

export function messageOrigin(message: Incoming): Origin {
  const { author: asker, place } = message;
  return { idempotencyKey: eventKey(message), asker, place, isAskedInThread: true };
}

export type Meaning<Name> = Extract<Intent, { intent: Name }>;

/** Stands for a form or a command, so that what it asks is read as a message's words would be. */
export function messageFor(
  { id, person: author, direct, outsider }: Omit<Press, "action">,
  place: Place,
  text: string,
): Incoming {
  const nothing = { mentions: [], attachments: [], parts: [], replyTo: null };
  return {
    id,
    author,
    sender: "person",
    text,
    place,
    direct,
    outsider,
    addressed: true,
    ...nothing,
  };
}

/** The same object each time, so that the parser builds its grammar once. */
export const seatVocabulary = memo((config: Config): Vocabulary => ({
  lenses: [...config.lenses.values()],
  panels: [...config.panels.keys()],
}));
