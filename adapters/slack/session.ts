import { type Logger, LogLevel, webApi } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Place } from "../../src/engine/record/place.ts";
import { errorMessage } from "../../src/lib/errors.ts";
import type { Log } from "../../src/lib/log.ts";
import type { SlackMessage } from "./content.ts";
import { badToken, loginError } from "./errors.ts";
import { createDirectory, type Directory } from "./people.ts";

export const TIMEOUT_MS = 15_000;
/** Long enough to fill in a form. */
const TARGET_TTL_MS = 3_600_000;

/** The bot, logged in to one workspace. */
export interface Session extends Directory {
  client: webApi.WebClient;
  botId: string;
  botUserId: string;
  workspace: string;
  workspaceUrl: string;
  mentionOnly: boolean;
  /** As they were at login. Null if Slack did not say. */
  scopes: string[] | null;
  /**
   * By `channel:ts`, in mention-only mode. The shortcut carries its message, and its form's
   * submission does not. The copy stays in memory, so an abandoned form leaves nothing stored.
   */
  targets: LRUCache<string, SlackMessage>;
  log: Log;
}

interface Identity extends Pick<
  Session,
  "botId" | "botUserId" | "workspace" | "workspaceUrl" | "scopes"
> {
  enterprise: string | undefined;
}

export interface Login {
  botToken: string;
  apiUrl: string | null;
  /** Hears only mentions and direct messages, and does without the channels' history. */
  mentionOnly?: boolean;
}

export async function logIn(
  { botToken, apiUrl, mentionOnly = false }: Login,
  log: Log,
): Promise<Session> {
  const client = new webApi.WebClient(botToken, clientOptions(apiUrl, log));
  const { enterprise, ...bot } = await identifyBot(client);
  const directory = createDirectory(client, { team: bot.workspace, enterprise });
  const targets = new LRUCache<string, SlackMessage>({ max: 500, ttl: TARGET_TTL_MS });
  return { ...bot, client, mentionOnly, targets, log, ...directory };
}

/** Rejects, with the fix, unless the client's token is a bot's. */
export async function identifyBot(client: webApi.WebClient): Promise<Identity> {
  const identity = await client.auth.test().catch((error: unknown) => {
    throw loginError("SLACK_BOT_TOKEN", error);
  });
  const { bot_id: botId, user_id: botUserId, team_id: workspace, url } = identity;
  if (!botId || !botUserId || !workspace) throw badToken("SLACK_BOT_TOKEN", "not a bot token");
  return {
    botId,
    botUserId,
    workspace,
    workspaceUrl: url ?? "https://slack.com/",
    enterprise: identity.enterprise_id,
    scopes: identity.response_metadata?.scopes ?? null,
  };
}

/** A fresh object each time, because Bolt writes into the options that it is given. */
export function clientOptions(apiUrl: string | null, log: Log): webApi.WebClientOptions {
  return {
    slackApiUrl: apiUrl ?? "https://slack.com/api/",
    logger: boltLogger(log),
    timeout: TIMEOUT_MS,
    // By default the client repeats a post whose outcome is unknown, and one 429 pauses every call.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  };
}

/** Drops Bolt's debug lines, which hold whole messages. */
export function boltLogger(log: Log): Logger {
  return {
    debug: ignore,
    info: (message: unknown) => log.debug(errorMessage(message)),
    warn: (message: unknown) => log.warn(errorMessage(message)),
    error: (message: unknown) => log.error(errorMessage(message)),
    getLevel: () => LogLevel.INFO,
    setLevel: ignore,
    setName: ignore,
  };
}

function ignore(): void {}

export function placeIn(session: Session, channel: string, thread: string | null): Place {
  return { platform: "slack", workspace: session.workspace, channel, thread };
}

/** Goes by the id, because neither `app_mention` nor a press states the channel's type. */
export function isDirect(place: Place): boolean {
  return place.channel.startsWith("D");
}
