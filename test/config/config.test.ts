import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../src/lib/errors.ts";
import { packageRoot } from "../../src/lib/package.ts";
import { load, savedOnWindows } from "./load.ts";

test.each([
  ["no files", {}],
  ["empty files", { ".env": "", "council.yaml": "# nothing yet\n" }],
  ["empty headings", { "council.yaml": "providers:\nmodels:\nbudget:\n" }],
  [".env.example as it is", { ".env": readFileSync(join(packageRoot, ".env.example"), "utf8") }],
])("%s give the defaults", (_what, files) => {
  const config = load({ OPENAI_API_KEY: " ", PORT: "" }, files);
  expect(config).toMatchObject({
    databaseUrl: null,
    redisUrl: null,
    host: "127.0.0.1",
    port: 3000,
    slack: null,
    discord: null,
    providers: [],
    models: [],
    referee: null,
    budget: { perCouncilUsd: 15, perDayUsd: 20 },
    roundSeconds: null,
    timing: { leaseMs: 8000, renewMs: 2000, reconcileMs: 2000, graceMs: 3000, abandonedMs: 6000 },
    workerConcurrency: 1_000,
  });
  expect(config.dataDir).toMatch(/council-config-\w+[/\\]\.council$/);
  expect(config.lenses.get("skeptic")?.name).toBe("Skeptic");
});

test("the real environment wins over .env, unless it is blank", () => {
  const dotEnv =
    'PORT=1\n# note\n\nexport HOST = "0.0.0.0" # all\n  DISCORD_TOKEN=abc  \nPEM="a\nb"\nLOG_LEVEL=WARN\n';
  expect(load({ PORT: "2", HOST: "" }, { ".env": savedOnWindows(dotEnv) })).toMatchObject({
    port: 2,
    host: "0.0.0.0",
    logLevel: "warn",
    discord: { token: "abc", apiUrl: null },
  });
});

test("council.yaml and lenses work as Windows saves them, beside COUNCIL_CONFIG", () => {
  const yaml = `providers:
  lab: { type: openai-compatible, baseUrl: "http://127.0.0.1:8080/v1/", perMinute: 5 }
models:
  - { provider: lab, id: qwen3, family: qwen, price: { input: 0, output: 0 } }
budget: { perDayUsd: 5 }
`;
  const config = load(
    { COUNCIL_CONFIG: "etc/team.yaml" },
    {
      "etc/team.yaml": savedOnWindows(yaml),
      "etc/lenses/skeptic.md": savedOnWindows(
        "---\nname: Sceptique élu\n---\n\nDoubt.\n\n---\nMore.\n",
      ),
      "etc/lenses/Night Nurse.md": "You work nights.",
      "etc/lenses/README.md": "Our lenses.",
    },
  );
  expect(config.providers).toEqual([
    {
      name: "lab",
      type: "openai-compatible",
      baseUrl: "http://127.0.0.1:8080/v1",
      apiKey: null,
      perMinute: 5,
    },
  ]);
  expect(config.models[0]?.family).toBe("qwen");
  expect(config.budget).toMatchObject({ perCouncilUsd: 15, perDayUsd: 5, perMonthUsd: 50 });
  expect(config.lenses.get("skeptic")).toEqual({
    id: "skeptic",
    name: "Sceptique élu",
    text: "Doubt.\n\n---\nMore.",
  });
  expect(config.lenses.get("night-nurse")?.name).toBe("Night Nurse");
  expect([config.lenses.has("visionary"), config.lenses.has("readme")]).toEqual([true, false]);
});

describe("providers", () => {
  test("come from the usual variables", () => {
    const env = {
      GEMINI_API_KEY: "g",
      ANTHROPIC_API_KEY: "a",
      ANTHROPIC_BASE_URL: "http://proxy/",
    };
    expect(load(env).providers).toMatchObject([
      { name: "anthropic", baseUrl: "http://proxy/v1", apiKey: "a" },
      { name: "google", apiKey: "g", apiKeyEnv: "GEMINI_API_KEY" },
    ]);
  });

  test("a key that goes through a proxy does not also go to the vendor", () => {
    const yaml = "providers:\n  work: { type: openai, baseUrl: 'http://proxy/v1' }";
    expect(load({ OPENAI_API_KEY: "k" }, { "council.yaml": yaml }).providers).toMatchObject([
      { name: "work", apiKey: "k" },
    ]);
  });

  test("a listed model brings in its vendor", () => {
    const yaml = "models: [{ provider: ollama, id: a }, { provider: xai, id: b }]";
    expect(load({}, { "council.yaml": yaml }).providers).toMatchObject([
      { name: "xai", apiKey: null, apiKeyEnv: "XAI_API_KEY" },
      { name: "ollama", baseUrl: "http://127.0.0.1:11434/v1" },
    ]);
  });

  test.each([
    ["gpu", "http://gpu:11434/v1"],
    ["gpu:80", "http://gpu:80/v1"],
    ["0.0.0.0", "http://127.0.0.1:11434/v1"],
    [":9000", "http://127.0.0.1:9000/v1"],
    ["[::]:11434", "http://[::1]:11434/v1"],
    ["https://gpu.example/", "https://gpu.example/v1"],
    ["http://gpu:11434/v1", "http://gpu:11434/v1"],
  ])("OLLAMA_HOST=%s is %s", (host, baseUrl) => {
    expect(load({ OLLAMA_HOST: host }).providers).toMatchObject([{ type: "ollama", baseUrl }]);
  });
});

test.each([
  [
    "council.yaml",
    "budget:\n  perDayUsd: 1\n perCouncilUsd: 2",
    /council.yaml:3: this is not valid YAML/,
  ],
  [
    "council.yaml",
    "\nbudget:\n  perDayUSD: 1",
    /:3: budget.perDayUSD is not a setting. Change it to perDayUsd/,
  ],
  ["council.yaml", "budget:\n  perDayUsd: $5", /:2: budget.perDayUsd must be a number/],
  [".env", "LEASE_SECONDS=1", /:1: LEASE_SECONDS must be a number of seconds from 2 to 60/],
  ["council.yaml", "workerConcurrency: 0", /:1: workerConcurrency must be at least 1/],
  ["council.yaml", "models:\n  - provider: xai", /:2: models.0.id is missing/],
  [
    "council.yaml",
    "models:\n  - id: a\n    provider: lab",
    /:3: models.0.provider names no provider/,
  ],
  [
    "council.yaml",
    "providers:\n  lab: { type: openai-compatible }",
    /:2: providers.lab needs a baseUrl/,
  ],
  ["council.yaml", "providers:\n  xai: { apiKey: hunter2 }", /:2: .*Change it to apiKeyEnv/],
  ["council.yaml", "providers:\n  xai: { apiKeyEnv: hunter2 }", /:2: .*The key goes in .env/],
  ["council.yaml", "providers:\n  xai: { baseUrl: 'localhost:80' }", /:2: .*not a usable address/],
  ["council.yaml", "just words", /:1: the file must be/],
  ["council.yaml", "lenses: gone", /gone, which is not a folder/],
  [".env", "PORT=1\nOPENAI_API_KEY: hunter2", /\.env:2: this line is not a setting/],
  [".env", 'XAI_API_KEY="hunter2\nHOST="a"', /\.env:1: .*close any quote/],
  [".env", "XAI_API_KEY=“hunter2”", /\.env:1: XAI_API_KEY holds .*curly quote/],
  [".env", "\nREDIS_URL=:hunter2@host:6379", /\.env:2: REDIS_URL .*redis:\/\/host:6379/],
  [".env", "DATABASE_URL=mysql://me:hunter2@host/db", /DATABASE_URL .*postgres:\/\//],
  [".env", "PORT=http", /PORT must be a whole number/],
  [".env", "LOG_LEVEL=loud", /LOG_LEVEL must be one of/],
  [".env", "COUNCIL_CONFIG=gone.yaml", /COUNCIL_CONFIG .*does not exist/],
  [".env", "SLACK_BOT_TOKEN=hunter2", /Set SLACK_APP_TOKEN .* or SLACK_SIGNING_SECRET/],
  [".env", "SLACK_APP_TOKEN=hunter2", /SLACK_BOT_TOKEN is not/],
  [".env", "SLACK_BOT_TOKEN=xapp-hunter2\nSLACK_APP_TOKEN=xoxb-1", /Move it to SLACK_APP_TOKEN/],
  ["lenses/a.md", "---\nname: A\nText", /a.md:1: the front matter is never closed/],
  ["lenses/a.md", "---\nname: [A]\n---\nText", /a.md:2: name must be text/],
  ["lenses/a.md", "---\nname: A\n---\n", /a.md:1: the lens has no text/],
])("%s holding %j is explained without its secrets", (file, text, message) => {
  const attempt = () => load({}, { [file]: savedOnWindows(text) });
  expect(attempt).toThrow(UsageError);
  expect(attempt).toThrow(message);
  expect(attempt).not.toThrow("hunter2");
});
