import { webApi } from "@slack/bolt";
import { isBug, errorMessage, UsageError } from "../../src/lib/errors.ts";
import { ChatError, MessageGone } from "../../src/chat/contract.ts";
import { inWords, phrase, type Phrase, plainly, verbatim } from "../../src/words/words.ts";

const RETRY_AFTER_MS = 1000;
const TRANSIENT_CODES = new Set([
  "fatal_error",
  "internal_error",
  "rate_limited",
  "ratelimited",
  "request_timeout",
  "service_unavailable",
]);
const INVITE = phrase(
  "Invite the bot to the channel with /invite @council, or ask it in a direct message.",
);
const FIXES: Record<string, Phrase> = {
  not_in_channel: INVITE,
  channel_not_found: INVITE,
  is_archived: phrase("The channel is archived."),
  restricted_action: phrase(
    "The workspace limits who may post in that channel. An admin can allow the bot.",
  ),
  no_such_subteam: phrase("Check the ids of the groups under access in council.yaml."),
  invalid_auth: phrase("Check SLACK_BOT_TOKEN."),
  token_revoked: phrase("Reinstall the app and update SLACK_BOT_TOKEN."),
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

/** What a person is told of a failure of `callSlack`. */
export function failureText(error: unknown): string {
  return error instanceof ChatError
    ? plainly(true, () => inWords(error.phrase))
    : errorMessage(error);
}

/** Runs `call`, and turns any failure into a `ChatError`. */
export async function callSlack<T>(failure: Phrase, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (cause) {
    if (cause instanceof ChatError) throw cause;
    const said = phrase("{failure}: {reason}", { failure, reason: explain(cause) });
    if (slackErrorCode(cause) === "message_not_found") throw new MessageGone(said, { cause });
    throw new ChatError(said, retryAfterMs(cause), { cause });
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

function explain(error: unknown): Phrase {
  if (error instanceof webApi.WebAPIRateLimitedError)
    return phrase("the rate limit was reached. It lifts in {seconds} s.", {
      seconds: error.retryAfter,
    });
  if (!(error instanceof webApi.WebAPIPlatformError)) return verbatim(errorMessage(error));
  const code = error.data.error;
  if (code === "missing_scope" && "needed" in error.data) {
    return phrase("the app lacks the {scope} scope. Add it and reinstall the app.", {
      scope: String(error.data.needed),
    });
  }
  const advice = FIXES[code];
  return advice ? phrase("{code}. {advice}", { code, advice }) : verbatim(`${code}.`);
}
