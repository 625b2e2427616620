import { ApplicationFlags, DiscordAPIError, REST, Routes } from "discord.js";
import { z } from "zod";
import { errorMessage } from "../../src/lib/errors.ts";
import { NETWORK_ADVICE, TOKEN_ADVICE } from "./errors.ts";
import { createRestAgent } from "./network.ts";
import { apiOption } from "./rest.ts";

/** The second is what a bot with fewer than 10,000 users gets from the switch in the portal. */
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
        ? TOKEN_ADVICE
        : `Could not reach Discord: ${errorMessage(cause)}. ${NETWORK_ADVICE}`,
      { cause },
    );
  } finally {
    await agent.destroy();
  }
}
