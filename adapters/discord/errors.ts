import { DiscordAPIError, RateLimitError, RESTJSONErrorCodes as Code } from "discord.js";
import { isBug, errorMessage } from "../../src/lib/errors.ts";
import { ChatError, MessageGone } from "../../src/chat/contract.ts";
import { phrase, verbatim, type Phrase } from "../../src/words/words.ts";

const RETRY_MS = 1000;
/** Worth trying again, since a restart with a new token can still deliver, but not soon. */
const BAD_TOKEN_RETRY_MS = 60_000;

export const TOKEN_ADVICE = phrase(
  "Discord refused the bot token. In the Developer Portal, open Bot, press Reset Token and put the new token in DISCORD_TOKEN.",
);

export const NETWORK_ADVICE = "Check the network, and DISCORD_API_URL if it is set.";

export function hasCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof DiscordAPIError && codes.some((code) => code === error.code);
}

function isBadToken(error: unknown): boolean {
  // After one 401 the client erases its token, and later calls fail before they are sent.
  if (error instanceof DiscordAPIError) return error.status === 401;
  return errorMessage(error).startsWith("Expected token to be set");
}

function chatError(failure: Phrase, cause: unknown): ChatError {
  const failed = (reason: Phrase, retryAfterMs: number | null): ChatError =>
    new ChatError(phrase("{failure}: {reason}", { failure, reason }), retryAfterMs, { cause });
  if (cause instanceof RateLimitError) {
    return failed(phrase("the rate limit was reached."), Math.ceil(cause.retryAfter));
  }
  if (isBadToken(cause)) return failed(TOKEN_ADVICE, BAD_TOKEN_RETRY_MS);
  if (hasCode(cause, Code.MissingAccess, Code.MissingPermissions)) {
    return failed(
      phrase(
        "the bot lacks a permission here. Add it under Edit Channel, Permissions, and allow those of its invite link.",
      ),
      null,
    );
  }
  const reason = verbatim(errorMessage(cause));
  if (hasCode(cause, Code.UnknownMessage, Code.UnknownChannel))
    return new MessageGone(failed(reason, null).phrase, { cause });
  return failed(reason, cause instanceof DiscordAPIError || isBug(cause) ? null : RETRY_MS);
}

/** Turns any failure into a `ChatError` that says whether to try again. */
export async function callDiscord<T>(failure: Phrase, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof ChatError ? error : chatError(failure, error);
  }
}
