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
}
