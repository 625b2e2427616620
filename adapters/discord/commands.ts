import {
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type Client,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
  Routes,
} from "discord.js";
import { callDiscord } from "./errors.ts";
import { phrase } from "../../src/words/words.ts";

/** Only where the bot itself can post. */
const WHERE = {
  integration_types: [ApplicationIntegrationType.GuildInstall],
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
};

const COMMANDS: RESTPutAPIApplicationCommandsJSONBody = [
  {
    type: ApplicationCommandType.ChatInput,
    name: "council",
    description: "Put a question to several models",
    options: [
      {
        type: ApplicationCommandOptionType.String,
        name: "question",
        description:
          "Your question, or: help, open, decisions, search WORDS, show ID, usage, refresh",
      },
    ],
    ...WHERE,
  },
  { type: ApplicationCommandType.Message, name: "Convene a council", ...WHERE },
];

/** Replaces the application's whole list, so doing it at each start changes nothing. */
export async function registerCommands({ rest, application }: Client<true>): Promise<void> {
  const registering = rest.put(Routes.applicationCommands(application.id), { body: COMMANDS });
  await callDiscord(phrase("Could not register /council on Discord"), registering);
}
