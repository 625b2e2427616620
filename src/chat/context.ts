import type { Place } from "../engine/record/place.ts";
import type { Intent, Vocabulary } from "../intent/intent.ts";
import type { Actor, Service } from "../service/service.ts";
import { eventKey } from "../service/inbox.ts";
import type { Origin } from "../service/convene/request.ts";
import type { Chat, Incoming, Submission } from "./contract.ts";
import type { Config } from "../config/config.ts";
import { memo } from "../lib/memo.ts";

/** What one message, command, press or submission is answered with. */
export interface ChatContext {
  service: Service;
  chat: Chat;
  actor: Actor;
  /** What the person wrote, unmasked. It is never stored, so a restart loses it. */
  typed?: string | undefined;
  /** An earlier try was cut short, and may have done part of the work. */
  isResumed?: boolean;
}

export function messageOrigin(message: Incoming): Origin {
  const { author: asker, place } = message;
  return { idempotencyKey: eventKey(message), asker, place, isAskedInThread: true };
}

export type Meaning<Name> = Extract<Intent, { intent: Name }>;

/** Stands for a form, so that what it asks is read as a message's words would be. */
export function messageFor(
  { id, person: author, direct, outsider }: Submission,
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
