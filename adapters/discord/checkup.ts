import { ApplicationFlags, DiscordAPIError, REST, Routes } from "discord.js";
import { z } from "zod";
import { errorMessage } from "../../src/lib/errors.ts";
import { NETWORK_ADVICE, TOKEN_ADVICE } from "./errors.ts";
import { apiOption, createRestAgent } from "./network.ts";
import { inWords } from "../../src/words/words.ts";

/** The "limited" flag is what a bot with fewer than 10,000 users gets from the switch in the portal. */
const MESSAGE_CONTENT =
  ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

const application = z.object({ id: z.string(), flags: z.number().default(0) });

export interface Application {
  id: string;
  readsMessages: boolean;
}

/** Opens no gateway session, of which Discord allows only so many a day. */
export async function checkToken(token: string, apiUrl: string | null): Promise<Application> {
  const agent = createRestAgent();
  const rest = new REST({ ...apiOption(apiUrl), agent, retries: 0 }).setToken(token);
  try {
    const found = application.safeParse(await rest.get(Routes.currentApplication()));
    if (!found.success) throw new Error("the answer describes no application");
    return { id: found.data.id, readsMessages: (found.data.flags & MESSAGE_CONTENT) !== 0 };
  } catch (cause) {
    const isRefused = cause instanceof DiscordAPIError && cause.status === 401;
    throw new Error(
      isRefused
        ? inWords(TOKEN_ADVICE)
        : `Could not reach Discord: ${errorMessage(cause)}. ${NETWORK_ADVICE}`,
      { cause },
    );
  } finally {
    await agent.destroy();
  }
}

// Spelt out so that printing the link does not load discord.js.
const PERMISSION_BITS = {
  addReactions: 6n,
  viewChannel: 10n,
  sendMessages: 11n,
  attachFiles: 15n,
  readMessageHistory: 16n,
  createPublicThreads: 35n,
  sendMessagesInThreads: 38n,
};

/** The link that adds the bot to a server, with the least permissions that work. */
export function inviteLink(applicationId: string): string {
  const permissions = Object.values(PERMISSION_BITS).reduce((sum, bit) => sum | (1n << bit), 0n);
  const query = new URLSearchParams({
    client_id: applicationId.trim(),
    scope: "bot",
    permissions: String(permissions),
  });
  return `https://discord.com/oauth2/authorize?${query.toString()}`;
}
