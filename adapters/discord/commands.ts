import {
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type Client,
  InteractionContextType,
  Locale,
  type LocalizationMap,
  type RESTPutAPIApplicationCommandsJSONBody,
  Routes,
} from "discord.js";
import { callDiscord } from "./errors.ts";
import { servingLanguage } from "../../src/words/catalogues.ts";
import { truncate } from "../views.ts";
import { inEnglish, inLanguage, inWords, phrase, type Phrase } from "../../src/words/words.ts";

/** Only where the bot itself can post. */
const WHERE = {
  integration_types: [ApplicationIntegrationType.GuildInstall],
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
};

const MAX_NAME_CHARS = 32;
const MAX_DESCRIPTION_CHARS = 100;

/** The words in each of Discord's locales that a catalogue serves. */
function localizations(said: Phrase, maxChars: number): LocalizationMap {
  const served = Object.values(Locale).filter((locale) => servingLanguage(locale) !== "en");
  return Object.fromEntries(
    served.map((locale) => [
      locale,
      truncate(
        inLanguage(locale, () => inWords(said)),
        maxChars,
      ),
    ]),
  );
}

function described(said: Phrase): {
  description: string;
  description_localizations: LocalizationMap;
} {
  return {
    description: inEnglish(() => inWords(said)),
    description_localizations: localizations(said, MAX_DESCRIPTION_CHARS),
  };
}

/** What people type, `/council question:`, is the same in every language. */
function commands(): RESTPutAPIApplicationCommandsJSONBody {
  const convene = phrase("Convene a council");
  return [
    {
      type: ApplicationCommandType.ChatInput,
      name: "council",
      ...described(phrase("Put a question to several models")),
      options: [
        {
          type: ApplicationCommandOptionType.String,
          name: "question",
          ...described(
            phrase(
              "Your question, or: help, open, decisions, search WORDS, show ID, usage, refresh",
            ),
          ),
        },
      ],
      ...WHERE,
    },
    {
      type: ApplicationCommandType.Message,
      name: inEnglish(() => inWords(convene)),
      name_localizations: localizations(convene, MAX_NAME_CHARS),
      ...WHERE,
    },
  ];
}

/** Replaces the application's whole list, so doing it at each start changes nothing. */
export async function registerCommands({ rest, application }: Client<true>): Promise<void> {
  const registering = rest.put(Routes.applicationCommands(application.id), { body: commands() });
  await callDiscord(phrase("Could not register /council on Discord"), registering);
}
