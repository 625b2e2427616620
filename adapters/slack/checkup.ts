import { webApi } from "@slack/bolt";
import type { Log } from "../../src/lib/log.ts";
import { slackErrorCode, loginError, retryAfterMs } from "./errors.ts";
import { slackManifest } from "./manifest.ts";
import { clientOptions, identifyBot } from "./session.ts";

// Each check resolves with what it found, or rejects with the cause and the fix.

export interface Installation {
  workspace: string;
  /** Null when the answer did not list them, as behind a proxy that drops the header. */
  scopes: string[] | null;
}

export async function checkBotToken(
  token: string,
  apiUrl: string | null,
  log: Log,
): Promise<Installation> {
  const { workspace, scopes } = await identifyBot(
    new webApi.WebClient(token, clientOptions(apiUrl, log)),
  );
  return { workspace, scopes };
}

/** Asks for a socket's address without connecting, so a running bot loses no event to it. */
export async function checkAppToken(token: string, apiUrl: string | null, log: Log): Promise<void> {
  const client = new webApi.WebClient(token, clientOptions(apiUrl, log));
  await client.apps.connections.open().catch((error: unknown) => {
    throw loginError("SLACK_APP_TOKEN", error);
  });
}

/**
 * Reads one thread, because Slack's pages disagree on whether a bot token may. Resolves with null if
 * it could, or with why it was not tried.
 */
export async function checkThreads(
  token: string,
  apiUrl: string | null,
  log: Log,
): Promise<string | null> {
  const client = new webApi.WebClient(token, clientOptions(apiUrl, log));
  try {
    const { channels = [] } = await client.users.conversations({ exclude_archived: true });
    const channel = channels[0]?.id;
    if (!channel) return "the bot is in no public channel yet. Type /invite @council in one";
    const ts = (await client.conversations.history({ channel, limit: 1 })).messages?.[0]?.ts;
    if (!ts) return `the channel ${channel} has no message yet`;
    await client.conversations.replies({ channel, ts, limit: 1 });
    return null;
  } catch (cause) {
    if (cause instanceof webApi.WebAPIRateLimitedError)
      return "Slack limits how often this app may read messages. See docs/slack.md";
    // Slack gives this for a join or a change of topic, which can have no thread.
    if (slackErrorCode(cause) === "thread_not_found")
      return `the channel's last message can have no thread`;
    if (retryAfterMs(cause) !== null) throw loginError("SLACK_BOT_TOKEN", cause);
    throw new Error(
      `Slack refused to let the bot read a thread (${slackErrorCode(cause)}). Check the channels:history scope and reinstall the app, or set access.mentionOnly.`,
      { cause },
    );
  }
}

/** An app made from an earlier manifest lacks these, and works without them. */
const LATER_SCOPES = new Map([
  [
    "channels:read",
    "a welcome in public channels, their names in mentions, and search across them",
  ],
  ["groups:read", "a welcome in private channels"],
]);

/** Throws if a scope that the bot needs is missing. Returns what the app could gain, a line each. */
export function checkScopes(
  granted: string[],
  { mentionOnly, usesGroups }: { mentionOnly: boolean; usesGroups: boolean },
): string[] {
  const listed = slackManifest({ mentionOnly }).oauth_config.scopes.bot;
  const needed = new Set(listed).difference(LATER_SCOPES);
  if (usesGroups) needed.add("usergroups:read");
  const missing = [...needed.difference(new Set(granted))];
  if (missing.length === 0) return missedFeatures(granted);
  throw new Error(
    `The app lacks ${missing.join(", ")}. Add to the Bot Token Scopes under "OAuth & Permissions", then reinstall the app.`,
  );
}

function missedFeatures(granted: string[]): string[] {
  const lacking = [...LATER_SCOPES].filter(([scope]) => !granted.includes(scope));
  if (lacking.length === 0) return [];
  return [
    ...lacking.map(([scope, gain]) => `the scope ${scope} would add ${gain}`),
    // A token does not reveal an app's events and features.
    "if they are off too, the Home tab with the event app_home_opened would add each person's open councils and recent decisions, and the welcome needs the event member_joined_channel",
    'to add them all, update the app under "App Manifest" and reinstall it. See docs/slack.md',
  ];
}
