import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { manifest } from "../fakes/slack/workspace.ts";
import { thirdPartyDir } from "../support/third-party.ts";

it.skipIf(!thirdPartyDir)("passes Slack's manifest schema (needs COUNCIL_TEST_DATA)", () => {
  const path = join(thirdPartyDir, "specs/slack-manifest.schema.1.0.0.json");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const validate = ajv.compile(JSON.parse(readFileSync(path, "utf8")));
  validate(manifest);
  expect(validate.errors).toBeNull();
  expect(validate({ ...manifest, display_information: { name: "x".repeat(36) } })).toBe(false);
});

it("has each of its scopes explained on the set-up page", () => {
  const page = readFileSync(new URL("../../docs/slack.md", import.meta.url), "utf8");
  for (const scope of manifest.oauth_config.scopes.bot) expect(page).toContain(`\`${scope}\``);
});
