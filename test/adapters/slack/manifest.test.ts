import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { slackManifest } from "../../../adapters/slack/manifest.ts";
import { manifest } from "../../fakes/slack/workspace.ts";
import { thirdPartyDir } from "../../support/third-party.ts";

it.skipIf(!thirdPartyDir)("passes Slack's manifest schema (needs COUNCIL_TEST_DATA)", () => {
  const path = join(thirdPartyDir, "specs/slack-manifest.schema.1.0.0.json");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const validate = ajv.compile(JSON.parse(readFileSync(path, "utf8")));
  const requestUrl = "https://example.com/slack/events";
  for (const variant of [manifest, slackManifest({ mentionOnly: true, requestUrl })]) {
    validate(variant);
    expect(validate.errors).toBeNull();
  }
  expect(validate({ ...manifest, display_information: { name: "x".repeat(36) } })).toBe(false);
});

it("asks for no channel's history in mention-only mode, and never for user groups", () => {
  const { oauth_config, settings } = slackManifest({ mentionOnly: true });
  expect(oauth_config.scopes.bot.filter((scope) => scope.endsWith(":history"))).toEqual([
    "im:history",
  ]);
  expect(settings.event_subscriptions.bot_events).toEqual([
    "app_home_opened",
    "app_mention",
    "member_joined_channel",
    "message.im",
  ]);
  expect(manifest.oauth_config.scopes.bot).not.toContain("usergroups:read");
});

it("sends events, presses and the command to a request URL", () => {
  const url = "https://example.com/slack/events";
  expect(slackManifest({ mentionOnly: false, requestUrl: url })).toMatchObject({
    features: { slash_commands: [{ url }] },
    settings: {
      socket_mode_enabled: false,
      interactivity: { request_url: url },
      event_subscriptions: { request_url: url },
    },
  });
});

it("has each of its scopes explained on the set-up page", () => {
  const page = readFileSync(new URL("../../../docs/slack.md", import.meta.url), "utf8");
  for (const scope of manifest.oauth_config.scopes.bot) expect(page).toContain(`\`${scope}\``);
});
