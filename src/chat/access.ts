import { configFor } from "../config/channels.ts";
import type { Config } from "../config/config.ts";
import type { Intent } from "../intent/intent.ts";
import { memo } from "../lib/memo.ts";
import { isServed, type Right } from "../service/access.ts";
import type { Actor, Service } from "../service/service.ts";
import type { Verb } from "../view/buttons.ts";
import type { Chat, Incoming, Press } from "./contract.ts";
import type { ChatContext } from "./context.ts";

/**
 * The service checks each action itself. Chat also asks first, so that it opens no form and reads
 * no thread for someone who would then be refused.
 */
export const RIGHTS: Record<Intent["intent"] | Verb, Right> = {
  convene: "convene",
  offer: "convene",
  "follow-up": "convene",
  deeper: "convene",
  invert: "convene",
  start: "convene",
  proceed: "convene",
  skip: "convene",
  fact: "convene",
  prompt: "convene",
  paste: "convene",
  recall: "convene",
  remember: "convene",
  "forget-note": "convene",
  ask: "convene",
  redo: "convene",
  decide: "decide",
  assign: "decide",
  close: "decide",
  // An owner need not be among those who may decide. The service says who may press it.
  done: "read",
  revisit: "read",
  review: "decide",
  // The service lets only the asker or an admin do these three.
  stop: "read",
  cancel: "read",
  unseal: "read",
  view: "read",
  summary: "read",
  pending: "read",
  decisions: "read",
  refresh: "convene",
  show: "read",
  find: "read",
  earlier: "read",
  // The right for what was meant is asked for next.
  meant: "read",
  record: "read",
  answers: "read",
  download: "read",
  export: "read",
  repost: "read",
  search: "read",
  stats: "read",
  usage: "read",
  notes: "read",
  help: "read",
  invalid: "read",
  none: "read",
};

/** Whether a message is looked at. What is not gets no answer, so it can start no exchange of refusals. */
export function isHeard(config: Config, { sender, author, addressed, place }: Incoming): boolean {
  const { bots, mentionOnly } = configFor(config, place).access;
  if (sender === "self" || (sender === "bot" && !bots.includes(author.id))) return false;
  return addressed || (!mentionOnly && isServed(config, place, false));
}

export function chatContext(
  service: Service,
  chat: Chat,
  event: Incoming | Omit<Press, "action">,
): ChatContext {
  return { service, chat, actor: chatActor(chat, event) };
}

export function chatActor(chat: Chat, event: Incoming | Omit<Press, "action">): Actor {
  const { place, direct, outsider } = event;
  const person = "author" in event ? event.author : event.person;
  // Chat and the service both ask, and the platform is asked once.
  const isInGroup = memo((groups: string[]) => chat.isInGroup(place, person, groups));
  return {
    ...chat.terms,
    person,
    place,
    reach: "own channel",
    direct,
    outsider,
    isInGroup,
    canRead: (other) => chat.canRead(other, person),
    isShared: async () => outsider || chat.isShared(place),
    timeZone: async () => (await chat.timeZone?.(person)) ?? null,
  };
}
