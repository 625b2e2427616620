import { webApi } from "@slack/bolt";
import type { Log } from "../../src/lib/log.ts";
import { badToken, loginError } from "./errors.ts";
import { slackManifest } from "./manifest.ts";
import { clientOptions } from "./session.ts";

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
  const client = new webApi.WebClient(token, clientOptions(apiUrl, log));
  const identity = await client.auth.test().catch((error: unknown) => {
    throw loginError("SLACK_BOT_TOKEN", error);
  });
  if (!identity.bot_id || !identity.team_id) throw badToken("SLACK_BOT_TOKEN", "not a bot token");
  return { workspace: identity.team_id, scopes: identity.response_metadata?.scopes ?? null };
}

/** Asks for a socket's address without connecting, so a running bot loses no event to it. */
export async function checkAppToken(token: string, apiUrl: string | null, log: Log): Promise<void> {
  const client = new webApi.WebClient(token, clientOptions(apiUrl, log));
  await client.apps.connections.open().catch((error: unknown) => {
    throw loginError("SLACK_APP_TOKEN", error);
  });
}

export function checkScopes(
  granted: string[],
  { mentionOnly, usesGroups }: { mentionOnly: boolean; usesGroups: boolean },
): void {
  const needed = new Set<string>(slackManifest({ mentionOnly }).oauth_config.scopes.bot);
  if (usesGroups) needed.add("usergroups:read");
  const missing = [...needed.difference(new Set(granted))];
  if (missing.length === 0) return;
  throw new Error(
    `The app lacks ${missing.join(", ")}. Add to the Bot Token Scopes under "OAuth & Permissions", then reinstall the app.`,
  );
}
