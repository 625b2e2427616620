export type Platform = "slack" | "discord" | "terminal";

/** Where a conversation happens. */
export interface Place {
  platform: Platform;
  /** The Slack workspace or Discord server; empty in a Discord direct message. */
  workspace: string;
  /** For a Discord thread or forum post, its parent channel. */
  channel: string;
  thread: string | null;
}

export interface Person {
  id: string;
  name: string;
  /** Where the platform gives one beside the name that it shows. */
  fullName?: string;
}

/** A name that was typed in a terminal stands in for the id, and is nobody's account in a chat. */
export function hasAccount({ id, name }: Person): boolean {
  return id !== name;
}

/** A name that was typed in a terminal can only be compared by name. */
export function isSamePerson(one: Person, other: Person | undefined): boolean {
  if (!other) return false;
  return hasAccount(one) && hasAccount(other) ? one.id === other.id : one.name === other.name;
}

/** Whether a form's person picker can show this person in that place. */
export function canBePicked(person: Person, { platform }: Place): boolean {
  return platform === "terminal" || hasAccount(person);
}

/** A key that every thread of one channel shares, and no other channel has. */
export function channelKey({ platform, workspace, channel }: Place): string {
  return [platform, workspace, channel].join(":");
}

/** A Discord private thread is a channel of its own, written `parent/thread`, under its parent's rules. */
export function homeChannel({ channel }: Pick<Place, "channel">): string {
  return channel.split("/")[0] ?? channel;
}
