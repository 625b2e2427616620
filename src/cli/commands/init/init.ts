import { randomUUID } from "node:crypto";
import {
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, resolve } from "node:path";
import { inviteLink } from "../../../../adapters/discord/checkup.ts";
import { slackManifest } from "../../../../adapters/slack/manifest.ts";
import { loadSettings } from "../../../config/config.ts";
import { type Environment, loadEnvironment, withValues } from "../../../config/environment.ts";
import { VENDORS } from "../../../config/vendors.ts";
import { COMMAND } from "../../../lib/package.ts";
import { errorMessage, UsageError } from "../../../lib/errors.ts";
import { remark } from "../../output.ts";
import { applicationIdIn } from "./answers.ts";
import { Interview } from "./interview.ts";
import {
  askForSourceSettings,
  type SourceSettings,
  withSourceSettings,
} from "./source-settings.ts";
import { askForWebSearch } from "./web-search.ts";

const KEYS = [
  ["openrouter", "OpenRouter"],
  ["anthropic", "Anthropic"],
  ["openai", "OpenAI"],
  ["google", "Google"],
  ["xai", "xAI"],
  ["mistral", "Mistral"],
  ["deepseek", "DeepSeek"],
] as const;

export async function initCommand(): Promise<void> {
  const env = loadEnvironment(process.env, process.cwd());
  const { path, settings } = loadSettings(env, process.cwd());
  const { mentionOnly } = settings.access;
  const interview = new Interview(env);
  let sourceSettings: Partial<SourceSettings>;
  try {
    remark("Paste each value, or press Enter to leave it as it is. What you type is not shown.");
    await askForModels(interview, env);
    await askForSlack(interview, mentionOnly);
    await askForDiscord(interview, mentionOnly);
    sourceSettings = {
      ...(await askForSourceSettings(interview, settings)),
      ...(await askForWebSearch(interview, settings, env)),
    };
  } finally {
    interview.close();
  }

  const names = [...interview.answers.keys()];
  const changed = Object.keys(sourceSettings);
  remark(names.length + changed.length > 0 ? "" : "\nNothing to write.");
  if (names.length > 0) {
    save(resolve(".env"), 0o600, (text) => withValues(text, interview.answers));
    remark(`Wrote ${names.join(", ")} to .env.`);
  }
  if (changed.length > 0) {
    const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0o644;
    save(path, mode, (text) => withSourceSettings(text, sourceSettings));
    remark(`Wrote ${changed.join(", ")} to ${basename(path)}.`);
  }
  for (const [name, value] of interview.answers) {
    const outer = process.env[name]?.trim();
    if (outer && outer !== value) remark(`Unset ${name} in your shell, or it will win over .env.`);
  }
  remark(`Next, check the set-up with: ${COMMAND} doctor`);
}

async function askForModels(interview: Interview, env: Environment): Promise<void> {
  remark("\nModels. One key is enough, and OpenRouter alone gives three vendor families.");
  for (const [type, label] of KEYS) {
    const { keyVariables } = VENDORS[type];
    const variable = keyVariables.find((name) => env.get(name) !== null) ?? keyVariables.at(-1);
    if (variable) await interview.ask(variable, `${label} key`);
  }
  await interview.ask("OLLAMA_HOST", "Ollama's address, such as 127.0.0.1:11434");
  remark("Azure OpenAI, Bedrock and Vertex are set up in council.yaml: see docs/models.md.");
}

async function askForSlack(interview: Interview, mentionOnly: boolean): Promise<void> {
  const manifest = encodeURIComponent(JSON.stringify(slackManifest({ mentionOnly })));
  remark("\nSlack. This link creates the app:");
  remark(`https://api.slack.com/apps?new_app=1&manifest_json=${manifest}`);
  remark('Install it under "OAuth & Permissions", which then shows the bot token.');
  if (!(await interview.ask("SLACK_BOT_TOKEN", "Bot token, xoxb-…"))) return;
  remark('Under "Basic Information", generate an app-level token with connections:write.');
  if (await interview.ask("SLACK_APP_TOKEN", "App token, xapp-…")) return;
  remark("Without one, Slack must reach Council over HTTP, as docs/slack.md describes.");
  if (await interview.ask("SLACK_SIGNING_SECRET", "Signing secret")) return;
  // A bot token alone would stop every command, so it is kept only with its other half.
  interview.answers.delete("SLACK_BOT_TOKEN");
  remark("Slack is not set up: the bot token needs an app token or a signing secret.");
}

async function askForDiscord(interview: Interview, mentionOnly: boolean): Promise<void> {
  remark("\nDiscord. Create an application at https://discord.com/developers/applications");
  remark(
    `Under "Bot", ${mentionOnly ? "" : "turn on Message Content Intent and "}reset the token.`,
  );
  const token = await interview.ask("DISCORD_TOKEN", "Bot token");
  if (token === null) return;
  const id = applicationIdIn(token);
  remark(`This link adds the bot to a server${id ? "" : ", once your Application ID is in it"}:`);
  remark(inviteLink(id ?? "APPLICATION_ID"));
}

/** Written beside the file and renamed over it, so that it is never there in part. */
function save(path: string, mode: number, change: (text: string) => string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const temporary = `${target}.${randomUUID()}`;
  try {
    const text = change(exists ? readFileSync(target, "utf8") : "");
    writeFileSync(temporary, text, { mode, flag: "wx", flush: true });
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new UsageError(
      `${path} cannot be written (${errorMessage(error)}). Run ${COMMAND} init in a folder that you can write to.`,
      { cause: error },
    );
  }
}
