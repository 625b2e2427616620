import { configFor } from "../config/channels.ts";
import type { Config } from "../config/config.ts";
import type { AllowList } from "../config/policy-file.ts";
import { homeChannel, type Person, type Place } from "../council/record/place.ts";
import { Refusal } from "../lib/errors.ts";
import type { Intent } from "../intent/intent.ts";
import type { Verb } from "../views/actions.ts";
import type { Chat, Incoming } from "../chat/contract.ts";

/** Whoever wrote, pressed or submitted. */
export interface Actor {
  person: Person;
  place: Place;
  direct: boolean;
  outsider: boolean;
}

/** To `convene` is also to steer a council or shape what it reads: whatever can spend money. */
export type Right = "read" | "convene" | "decide";

/** Every intent and verb is listed, so that a new one cannot be added without a right. */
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
  decide: "decide",
  review: "decide",
  // These two also need `requireAskerOrAdmin`.
  stop: "read",
  cancel: "read",
  record: "read",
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

/** The one policy, asked on every message, command, button and form. */
export async function requireRight(
  config: Config,
  chat: Chat,
  actor: Actor,
  right: Right,
): Promise<void> {
  const { place, direct, outsider } = actor;
  if (place.platform === "terminal") return;
  const { access } = configFor(config, place);
  if (!isServed(config, place, direct)) {
    throw new Refusal(
      `Council is not switched on ${direct ? "in direct messages" : "here"}. An admin can change that under access in council.yaml.`,
    );
  }
  if (outsider && !access.outsiders) {
    throw new Refusal(
      "Council answers only members of the organisation that runs it. Ask one of them.",
    );
  }
  const allowList = right === "read" ? undefined : access[right];
  if (
    !allowList ||
    (await isIn(chat, actor, allowList)) ||
    (await isIn(chat, actor, access.admins))
  )
    return;
  throw new Refusal(
    `You are not among those who may ${right === "decide" ? "record decisions" : "convene councils"} here. An admin can add you to access.${right} in council.yaml.`,
  );
}

export async function requireAskerOrAdmin(
  config: Config,
  chat: Chat,
  actor: Actor,
  asker: Person,
): Promise<void> {
  const { place, person } = actor;
  if (place.platform === "terminal" || person.id === asker.id) return;
  if (await isIn(chat, actor, configFor(config, place).access.admins)) return;
  throw new Refusal(`Only ${asker.name}, who asked, or an admin can do that.`);
}

function isServed({ access }: Config, place: Place, direct: boolean): boolean {
  if (direct && place.platform === "discord") return access.discordDirectMessages;
  return (
    (access.workspaces?.includes(place.workspace) ?? true) &&
    (access.channels?.includes(homeChannel(place)) ?? true)
  );
}

async function isIn(
  chat: Chat,
  { person, place }: Actor,
  allowList: AllowList | undefined,
): Promise<boolean> {
  if (!allowList) return false;
  return (
    allowList.people.includes(person.id) ||
    (allowList.groups.length > 0 && chat.isInGroup(place, person, allowList.groups))
  );
}
