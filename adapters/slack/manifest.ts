import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { packageRoot } from "../../src/lib/package.ts";

/** The scopes and events that show the bot what is not addressed to it. */
const OVERHEARING = new Set([
  "channels:history",
  "groups:history",
  "message.channels",
  "message.groups",
]);

const entries = z.array(z.looseObject({}));
const manifestSchema = z.looseObject({
  features: z.looseObject({ slash_commands: entries }),
  oauth_config: z.looseObject({ scopes: z.looseObject({ bot: z.array(z.string()) }) }),
  settings: z.looseObject({
    socket_mode_enabled: z.boolean(),
    interactivity: z.looseObject({}),
    event_subscriptions: z.looseObject({ bot_events: z.array(z.string()) }),
  }),
});

interface ManifestOptions {
  mentionOnly: boolean;
  /** The full address of /slack/events, for HTTP in place of Socket Mode. */
  requestUrl?: string | undefined;
}

export function slackManifest({
  mentionOnly,
  requestUrl,
}: ManifestOptions): z.infer<typeof manifestSchema> {
  const text = readFileSync(join(packageRoot, "slack-manifest.yaml"), "utf8");
  const manifest = manifestSchema.parse(parse(text));
  const { features, settings } = manifest;
  const { scopes } = manifest.oauth_config;
  const events = settings.event_subscriptions;
  if (mentionOnly) {
    scopes.bot = scopes.bot.filter((scope) => !OVERHEARING.has(scope));
    events.bot_events = events.bot_events.filter((event) => !OVERHEARING.has(event));
  }
  if (requestUrl) {
    settings.socket_mode_enabled = false;
    settings.interactivity.request_url = requestUrl;
    events.request_url = requestUrl;
    for (const command of features.slash_commands) command.url = requestUrl;
  }
  return manifest;
}
