import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Lens } from "../engine/record/charter.ts";
import type { Tier } from "../engine/record/options.ts";
import { UsageError } from "../lib/errors.ts";
import { packageRoot } from "../lib/package.ts";
import { machineTimeZone } from "../text/dates.ts";
import { type Defaults, readDefaults } from "./defaults.ts";
import { type Environment, loadEnvironment, type Variables } from "./environment.ts";
import { readText } from "./files.ts";
import { loadLanguages } from "./languages.ts";
import { loadLenses } from "./lenses.ts";
import { type NotesFile, readNotesFiles } from "./notes.ts";
import { type NamedPanel, readPanels } from "./panels.ts";
import type { Access, BudgetSettings, ChannelSettings } from "./policy-file.ts";
import { type ProviderSettings, resolveProviders } from "./providers.ts";
import { type ResearchSettings, resolveResearch } from "./research.ts";
import { type ListedModel, type Settings, settingsFile } from "./settings-file.ts";
import { storeSettings, type StoreSettings } from "./store-settings.ts";
import { LEASE_SECONDS, type Timing, timingForLease } from "./timing.ts";
import { httpUrl, logLevel, port, rate, redisUrl, seconds, secret } from "./values.ts";
import { parseYaml } from "./yaml.ts";

export interface Config extends StoreSettings {
  redisUrl: string | null;
  host: string;
  port: number;
  logLevel: string | null;
  /** How long running turns may go on after a signal to stop. */
  shutdownSeconds: number;
  timing: Timing;
  slack: {
    botToken: string;
    appToken: string | null;
    signingSecret: string | null;
    apiUrl: string | null;
  } | null;
  discord: { token: string; apiUrl: string | null; requestsPerSecond: number | undefined } | null;
  providers: ProviderSettings[];
  /** Empty when the models are to be discovered. */
  models: ListedModel[];
  referee: ListedModel | null;
  budget: BudgetSettings & { perMonthUsd: number };
  access: Access;
  /** By id. Read it through `configFor`. */
  channels: Map<string, ChannelSettings>;
  retentionDays: number | null;
  /** For an asker whose platform gives none. */
  timeZone: string;
  /** Null leaves each council in the language of its question. */
  language: string | null;
  /** Null leaves it to the tier. */
  roundSeconds: number | null;
  workerConcurrency: number;
  lenses: Map<string, Lens>;
  panels: Map<string, NamedPanel>;
  defaults: Defaults;
  notes: NotesFile[];
  ask: boolean;
  sealHours: number;
  nudgeDays: number;
  searchOpenChannels: boolean;
  mcp: { channels: string[] };
  documents: boolean;
  images: boolean;
  links: { hosts: string[] };
  /** Read it through `researchAllowedIn`. */
  research: ResearchSettings;
  /** A longer context is summarised. Null leaves it to the windows and the budget. */
  contextTokens: number | null;
  /** Null leaves it to the tier. */
  replyTokens: number | null;
  /** For a council that asks for none. */
  tier: Tier | "auto";
  maxTier: Tier;
}

/** Unless it is set, a month may spend as much as this many days. */
const DAYS_OF_BUDGET = 10;
/** With the time to hand turns back, inside the 30 s that Kubernetes allows by default. */
const SHUTDOWN_SECONDS = 20;
const SHIPPED_LENSES = join(packageRoot, "lenses");

/** Reads the environment, `.env` and council.yaml. Anything wrong with them is a UsageError. */
export function loadConfig(variables: Variables, cwd: string): Config {
  const env = loadEnvironment(variables, cwd);
  const { path, text, settings } = loadSettings(env, cwd);
  loadLanguages(path);
  const lenses = loadLenses(lensFolders(path, settings.lenses));
  const panels = new Map([...shippedPanels(lenses), ...readPanels(path, text, lenses)]);
  const providers = resolveProviders(settings, env, cwd);
  return {
    ...storeSettings(env, cwd),
    redisUrl: env.read("REDIS_URL", redisUrl),
    host: env.get("HOST") ?? "127.0.0.1",
    port: env.read("PORT", port) ?? 3000,
    logLevel: env.read("LOG_LEVEL", logLevel),
    shutdownSeconds: env.read("SHUTDOWN_SECONDS", seconds(0, 3600)) ?? SHUTDOWN_SECONDS,
    timing: timingForLease(env.read("LEASE_SECONDS", seconds(2, 60)) ?? LEASE_SECONDS),
    slack: slackSettings(env),
    discord: discordSettings(env),
    providers,
    models: settings.models ?? [],
    referee: settings.referee ?? null,
    budget: {
      ...settings.budget,
      perMonthUsd: settings.budget.perMonthUsd ?? settings.budget.perDayUsd * DAYS_OF_BUDGET,
    },
    access: settings.access,
    channels: new Map(Object.entries(settings.channels)),
    retentionDays: settings.retentionDays ?? null,
    timeZone: settings.timeZone ?? machineTimeZone(),
    language: settings.language ?? null,
    roundSeconds: settings.roundSeconds ?? null,
    workerConcurrency: settings.workerConcurrency,
    lenses,
    panels,
    defaults: readDefaults(path, text, [...panels.keys()]),
    notes: readNotesFiles(path, text),
    ask: settings.ask,
    sealHours: settings.sealHours,
    nudgeDays: settings.nudgeDays,
    searchOpenChannels: settings.searchOpenChannels,
    mcp: settings.mcp,
    documents: settings.documents,
    images: settings.images,
    links: settings.links,
    research: resolveResearch(path, settings, providers, env),
    replyTokens: settings.replyTokens ?? null,
    contextTokens: settings.contextTokens ?? null,
    tier: settings.tier ?? (settings.maxTier === "light" ? "light" : "medium"),
    maxTier: settings.maxTier,
  };
}

/** Only council.yaml, so it also works for a set-up whose tokens are not complete yet. */
export function loadSettings(
  env: Environment,
  cwd: string,
): { path: string; text: string; settings: Settings } {
  const path = settingsPath(env, cwd);
  const text = existsSync(path) ? readText(path) : "";
  return { path, text, settings: parseYaml(path, text, settingsFile) };
}

/** A team's lens, such as review.md, takes the name from a shipped panel. */
function shippedPanels(lenses: Map<string, Lens>): [string, NamedPanel][] {
  const path = join(SHIPPED_LENSES, "panels.yaml");
  const panels = readPanels(path, readText(path), loadLenses([SHIPPED_LENSES]));
  return [...panels].filter(([name]) => !lenses.has(name));
}

function settingsPath(env: Environment, cwd: string): string {
  const chosen = env.get("COUNCIL_CONFIG");
  if (chosen === null) {
    const usual = resolve(cwd, "council.yaml");
    return [usual, resolve(cwd, "council.yml")].find((path) => existsSync(path)) ?? usual;
  }
  const path = resolve(cwd, chosen);
  if (existsSync(path)) return path;
  throw env.error("COUNCIL_CONFIG", `names ${path}, which does not exist. Correct it or unset it.`);
}

function lensFolders(settingsAt: string, chosen: string | undefined): string[] {
  const own = resolve(dirname(settingsAt), chosen ?? "lenses");
  if (existsSync(own) && statSync(own).isDirectory()) return [SHIPPED_LENSES, own];
  if (chosen === undefined) return [SHIPPED_LENSES];
  throw new UsageError(
    `${settingsAt}: lenses names ${own}, which is not a folder. Create it, or correct the path.`,
  );
}

function slackSettings(env: Environment): Config["slack"] {
  const botToken = env.read("SLACK_BOT_TOKEN", secret);
  const appToken = env.read("SLACK_APP_TOKEN", secret);
  const signingSecret = env.read("SLACK_SIGNING_SECRET", secret);
  if (botToken === null) {
    if (appToken === null && signingSecret === null) return null;
    throw env.error(
      appToken === null ? "SLACK_SIGNING_SECRET" : "SLACK_APP_TOKEN",
      "is set, but SLACK_BOT_TOKEN is not. Copy the xoxb- token from the app's OAuth & Permissions page.",
    );
  }
  if (botToken.startsWith("xapp-")) {
    throw env.error(
      "SLACK_BOT_TOKEN",
      "holds an app token (xapp-). Move it to SLACK_APP_TOKEN, and put the xoxb- token here.",
    );
  }
  if (appToken === null && signingSecret === null) {
    throw env.error(
      "SLACK_BOT_TOKEN",
      "is set, but Slack has no way to reach the bot. Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.",
    );
  }
  return { botToken, appToken, signingSecret, apiUrl: env.read("SLACK_API_URL", httpUrl) };
}

function discordSettings(env: Environment): Config["discord"] {
  const token = env.read("DISCORD_TOKEN", secret);
  if (token === null) return null;
  const requestsPerSecond = env.read("DISCORD_REQUESTS_PER_SECOND", rate) ?? undefined;
  return { token, apiUrl: env.read("DISCORD_API_URL", httpUrl), requestsPerSecond };
}
