import { webApi } from "@slack/bolt";
import { isBug, errorMessage, UsageError } from "../../src/lib/errors.ts";
import { ChatError, MessageGone } from "../../src/chat/contract.ts";

const RETRY_AFTER_MS = 1000;
const TRANSIENT_CODES = new Set([
  "fatal_error",
  "internal_error",
  "rate_limited",
  "ratelimited",
  "request_timeout",
  "service_unavailable",
]);
const INVITE =
  "Invite the bot to the channel with /invite @council, or ask it in a direct message.";
const FIXES: Record<string, string> = {
  not_in_channel: INVITE,
  channel_not_found: INVITE,
  is_archived: "The channel is archived.",
  restricted_action:
    "The workspace limits who may post in that channel. An admin can allow the bot.",
  no_such_subteam: "Check the ids of the groups under access in council.yaml.",
  invalid_auth: "Check SLACK_BOT_TOKEN.",
  token_revoked: "Reinstall the app and update SLACK_BOT_TOKEN.",
};
const TOKEN_SOURCES = {
  SLACK_BOT_TOKEN: 'Copy the Bot User OAuth Token (xoxb-…) from "OAuth & Permissions"',
  SLACK_APP_TOKEN:
    'Generate an app-level token (xapp-…) with connections:write under "Basic Information"',
};

type TokenName = keyof typeof TOKEN_SOURCES;

/** Slack's own name for a refusal, or null if the call failed in another way. */
export function slackErrorCode(error: unknown): string | null {
  return error instanceof webApi.WebAPIPlatformError ? error.data.error : null;
}

/** Runs `call`, and turns any failure into a `ChatError`. `task` completes "Could not …". */
export async function callSlack<T>(task: string, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (cause) {
    if (cause instanceof ChatError) throw cause;
    const message = `Could not ${task} on Slack: ${explain(cause)}`;
    if (slackErrorCode(cause) === "message_not_found") throw new MessageGone(message, { cause });
    throw new ChatError(message, retryAfterMs(cause), { cause });
  }
}

export function retryAfterMs(error: unknown): number | null {
  if (error instanceof webApi.WebAPIRateLimitedError) return error.retryAfter * 1000;
  if (isBug(error)) return null;
  const code = slackErrorCode(error);
  return code === null || TRANSIENT_CODES.has(code) ? RETRY_AFTER_MS : null;
}

/** For a `catch`: a refusal is Slack's answer, and any other failure is worth another try. */
export function nullIfRefused(error: unknown): null {
  if (retryAfterMs(error) === null) return null;
  throw error;
}

export function badToken(name: TokenName, reason: string): UsageError {
  return new UsageError(
    `Slack refused ${name} (${reason}). ${TOKEN_SOURCES[name]} at https://api.slack.com/apps.`,
  );
}

export function loginError(name: TokenName, cause: unknown): Error {
  const code = slackErrorCode(cause);
  if (code !== null && !TRANSIENT_CODES.has(code)) return badToken(name, code);
  return new Error(
    `Could not reach Slack: ${errorMessage(cause)}. Check the network, and SLACK_API_URL if it is set.`,
    { cause },
  );
}

function explain(error: unknown): string {
  if (error instanceof webApi.WebAPIRateLimitedError)
    return `the rate limit was reached. It lifts in ${error.retryAfter} s.`;
  if (!(error instanceof webApi.WebAPIPlatformError)) return errorMessage(error);
  const code = error.data.error;
  if (code === "missing_scope" && "needed" in error.data) {
    return `the app lacks the ${String(error.data.needed)} scope. Add it and reinstall the app.`;
  }
  return `${code}. ${FIXES[code] ?? ""}`.trim();
}
