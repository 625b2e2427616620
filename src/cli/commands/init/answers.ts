import { ollamaHost, secret } from "../../../config/values.ts";

/** What only one variable's values look like. The first that matches counts. */
const SHAPES: [RegExp, variable: string, what: string][] = [
  [/^xoxb-/, "SLACK_BOT_TOKEN", "a Slack bot token"],
  [/^xapp-/, "SLACK_APP_TOKEN", "a Slack app token"],
  [/^sk-ant-/, "ANTHROPIC_API_KEY", "an Anthropic key"],
  [/^sk-or-/, "OPENROUTER_API_KEY", "an OpenRouter key"],
  [/^sk-(proj|svcacct)-/, "OPENAI_API_KEY", "an OpenAI key"],
  [/^AIza/, "GEMINI_API_KEY", "a Google key"],
  [/^tvly-/, "TAVILY_API_KEY", "a Tavily key"],
  [/^xai-/, "XAI_API_KEY", "an xAI key"],
  [/^[\w-]{23,}\.[\w-]{6}\.[\w-]{27,}$/, "DISCORD_TOKEN", "a Discord bot token"],
];

/** Vendors change the form of their keys, so only the platforms' tokens are held to one. */
const REQUIRED: Record<string, [RegExp, string]> = {
  SLACK_BOT_TOKEN: [/^xoxb-/, "The Bot User OAuth Token starts with xoxb-."],
  SLACK_APP_TOKEN: [/^xapp-/, "The app-level token starts with xapp-."],
  SLACK_SIGNING_SECRET: [/^[\da-f]{32}$/, "The signing secret is 32 hexadecimal digits."],
  DISCORD_TOKEN: [
    /^[\w-]+\.[\w-]+\.[\w-]+$/,
    "A bot token has three parts joined by dots. It is under Bot, and is not the client secret, public key or application id.",
  ],
};

/** Shorter than any vendor's key, and longer than a "yes" or "skip" typed in its place. */
const SHORTEST_KEY = 12;

/** Without what tends to be copied along with a value: its name, quotes and Discord's "Bot". */
export function tidy(answer: string): string {
  return answer
    .trim()
    .replace(/^(export\s+)?[A-Z]+(_[A-Z]+)+\s*=\s*/, "")
    .replace(/^["'“‘](.*)["'”’]$/, "$1")
    .replace(/^Bot\s+/, "")
    .trim();
}

/** Why this cannot be the variable's value, in words that never repeat it. */
export function objection(variable: string, value: string): string | null {
  const [, home, what] = SHAPES.find(([shape]) => shape.test(value)) ?? [];
  const asked = variable === "GOOGLE_GENERATIVE_AI_API_KEY" ? "GEMINI_API_KEY" : variable;
  if (home && home !== asked) return `That is ${what}, which belongs in ${home}.`;
  if (!secret.safeParse(value).success || /["'`]/.test(value)) {
    return "That holds a space, a quote or another stray character. Paste it alone.";
  }
  if (variable === "OLLAMA_HOST") {
    const isAddress = /[.:]|^localhost$/.test(value) && ollamaHost.safeParse(value).success;
    return isAddress ? null : "That is not an address. Write it like 127.0.0.1:11434.";
  }
  const required = REQUIRED[variable];
  if (required) return required[0].test(value) ? null : required[1];
  if (value.startsWith("xox")) return "That is a Slack token, not a model key.";
  return value.length < SHORTEST_KEY ? "That is too short for a key. Paste all of it." : null;
}

/** A token starts with its bot's id in base64, and a bot has the id of its application. */
export function applicationIdIn(discordToken: string): string | null {
  const id = Buffer.from(discordToken.split(".")[0] ?? "", "base64url").toString();
  return /^\d{17,20}$/.test(id) ? id : null;
}
