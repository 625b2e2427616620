import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { slackManifest } from "../../../adapters/slack/manifest.ts";
import { buttonsOf, visibleText } from "./blocks.ts";
import type { PseudoReader } from "../pseudo-locale.ts";

export const TEAM = "T0TEAM";
export const BOT = { user: "U0COUNCIL", bot_id: "B0COUNCIL" };
export const BOT_TOKEN = "xoxb-fake";
export const APP_TOKEN = "xapp-fake";
export const SIGNING_SECRET = "fake-signing-secret";
export const ENTERPRISE = "E0GRID";
export const manifest = slackManifest({ mentionOnly: false });

export interface SlackOptions {
  /** Over HTTP, events go to the HOST and PORT in `env`. */
  mode?: "socket" | "http";
  rateLimits?: boolean;
  /** The app was created from the mention-only manifest. */
  mentionOnly?: boolean;
  /** The app was created from the first release's manifest. */
  firstManifest?: boolean;
  /** Scopes granted beyond the manifest, such as usergroups:read. */
  withScopes?: string[];
  withoutScopes?: string[];
  /** The workspace belongs to an Enterprise Grid. */
  grid?: boolean;
  /** The most messages in a page of history. */
  pageSize?: number;
  /** A distributed app may read history once in this time, which at Slack is a minute. */
  historyEveryMs?: number;
  /** Of every person and channel, unless `setLocale` gave a person their own. */
  locale?: string;
  pseudo?: PseudoReader;
  triggerLifeMs?: number;
  /** How long `press` and `submit` wait for an answer that may never come. */
  quietMs?: number;
}

/** Everything that the fake remembers. `bus` announces "post", "private", "modal" and "file". */
export function createWorkspace(options: SlackOptions) {
  let sequence = 0;
  const next = () => (sequence += 1);
  const installed = options.firstManifest
    ? parse(readFileSync(new URL("first-manifest.yaml", import.meta.url), "utf8"))
    : slackManifest({ mentionOnly: options.mentionOnly ?? false });
  const granted = [...installed.oauth_config.scopes.bot, ...(options.withScopes ?? [])];
  return {
    options,
    manifest: installed,
    url: "",
    next,
    nextTs: () => `${1_800_000_000 + next()}.000100`,
    bus: new EventEmitter().setMaxListeners(0),
    violations: [] as string[],
    calls: new Map<string, number>(),
    scopes: new Set(granted).difference(new Set(options.withoutScopes)),
    rateLimits: options.rateLimits ?? false,
    recentCalls: new Map<string, number[]>(),
    postFaults: [] as string[],
    editFaults: [] as string[],
    /** By method: an error code to answer with, or a promise to wait for. */
    faults: new Map<string, string | Promise<unknown>>(),
    signInPage: false,
    users: new Map<string, string>(),
    /** By user id, for people from another workspace. */
    homes: new Map<string, { team: string; enterprise?: string }>(),
    bots: new Set<string>(),
    guests: new Set<string>(),
    /** Ids of the channels that began as public and were made private. Their ids stay. */
    madePrivate: new Set<string>(),
    /** By user id, for people whose display name is not their full name. */
    displayNames: new Map<string, string>(),
    locales: new Map<string, string>(),
    channelNames: new Map<string, string>(),
    groups: new Map<string, string[]>(),
    /** By ts, by channel and by thread. */
    messages: new Map(),
    channels: new Map(),
    replies: new Map(),
    privates: new Map(),
    triggers: new Map(),
    /** By the trigger that each came with. */
    responseUrls: new Map(),
    /** Ids of the channels that the bot has not been invited to. */
    uninvited: new Set<string>(),
    modals: new Map(),
    files: new Map(),
    shared: [] as { name: string; content: Buffer; channel: string }[],
  };
}

export type Workspace = ReturnType<typeof createWorkspace>;

/** What the bot sent, in English if it speaks the pseudo-locale. Check its limits first. */
export const asRead = ({ options }: Workspace, sent) => options.pseudo?.read(sent) ?? sent;

export function append(lists, key, item) {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key).push(item);
}

export function userId(workspace: Workspace, name: string): string {
  const id = `U${Buffer.from(name).toString("hex").toUpperCase()}`;
  workspace.users.set(id, name);
  return id;
}

export const teamOf = (workspace: Workspace, user: string) =>
  workspace.homes.get(user)?.team ?? TEAM;

/** "dm" is a direct message. The bot is not in a channel whose name starts with "uninvited". */
export function channelId(workspace: Workspace, name: string, user: string): string {
  const prefix = name.startsWith("private") ? "G" : "C";
  const id =
    name === "dm"
      ? `D${user}`
      : `${prefix}0${name.toUpperCase().replace(/[\W_]/g, "").padEnd(7, "X")}`;
  if (!workspace.channels.has(id)) workspace.channels.set(id, []);
  workspace.channelNames.set(id, name);
  if (name.startsWith("uninvited")) workspace.uninvited.add(id);
  return id;
}

export function store(workspace: Workspace, fields) {
  const message = { type: "message", ts: workspace.nextTs(), postedAt: Date.now(), ...fields };
  workspace.messages.set(message.ts, message);
  if (message.thread_ts) append(workspace.replies, message.thread_ts, message);
  else append(workspace.channels, message.channel, message);
  return message;
}

/** A message or a modal, as the driver reports it. */
export function toPost(raw) {
  return {
    id: raw.ts ?? raw.id,
    thread: raw.thread_ts ?? null,
    text: visibleText(raw),
    buttons: buttonsOf(raw).map((button) => button.text.text),
    raw,
    postedAt: raw.postedAt,
    edits: raw.edits ?? 0,
    pinged: raw.pinged ?? [],
  };
}
