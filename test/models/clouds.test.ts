import { createVerify, generateKeyPairSync } from "node:crypto";
import { crc32 } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { checkProvider } from "../../src/cli/commands/doctor/models.ts";
import { discoverModels } from "../../src/models/catalog.ts";
import { load } from "../config/load.ts";
import { chunk, events, json, KEY, startVendor } from "../fakes/vendor.ts";
import { ask } from "./ask.ts";

const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const schema = z.object({ position: z.string() });
const ANSWERED = { raw: "Buy.", failure: null, usage: { inputTokens: 100, outputTokens: 20 } };

afterEach(() => vi.unstubAllEnvs());

/** A provider as council.yaml sets it up, at a loopback address. */
async function setUp(entry, env, respond, { path = "", models, files = {} } = {}) {
  const { provider, requests } = await startVendor(entry.type, respond);
  const baseUrl = new URL(provider.baseUrl).origin + path;
  const listed = models?.map((model) => ({ provider: "cloud", ...model }));
  const yaml = JSON.stringify({ providers: { cloud: { ...entry, baseUrl } }, models: listed });
  const config = load(env, { "council.yaml": yaml, ...files });
  return { config, provider: config.providers[0], requests };
}

const levels = async ({ config, provider }) =>
  (await checkProvider(config, provider)).map(({ level }) => level);

const claudeReply = events([
  { type: "message_start", message: { usage: { input_tokens: 100 } } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Buy." } },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 20 } },
  { type: "message_stop" },
]);

describe("Azure", () => {
  const azure = [{ type: "azure" }, { AZURE_OPENAI_API_KEY: KEY }];
  const models = [{ id: "prod-chat", baseModel: "gpt-6.1-sol" }];
  const item = { type: "message", id: "m" };
  const reply = events([
    { type: "response.output_item.added", output_index: 0, item },
    { type: "response.output_text.delta", item_id: "m", delta: "Buy." },
    { type: "response.completed", response: { usage: { input_tokens: 100, output_tokens: 20 } } },
  ]);

  test.each([
    "",
    "/",
    "/openai/v1/",
    "/models",
    "/models/chat/completions?api-version=2024-05-01-preview",
    "/anthropic/v1/messages",
    "/api/projects/acme",
    "/openai/deployments/x/chat/completions?api-version=2025-01-01",
  ])("calls a deployment from an address that ends in '%s'", async (path) => {
    const { provider, requests } = await setUp(...azure, reply, { path, models });
    expect(await ask(provider, { id: "prod-chat", schema })).toMatchObject(ANSWERED);
    expect(requests).toMatchObject([
      {
        url: "/openai/v1/responses",
        headers: { "api-key": KEY },
        body: { model: "prod-chat", store: false, reasoning: { effort: "low" } },
      },
    ]);
  });

  test.each(["", "/anthropic", "/anthropic/v1/messages"])(
    "calls Claude through its own API from '%s'",
    async (path) => {
      const { provider, requests } = await setUp(...azure, claudeReply, {
        path,
        models: [{ id: "prod", baseModel: "claude-sonnet-5-5" }],
      });
      expect(await ask(provider, { id: "prod", schema })).toMatchObject(ANSWERED);
      expect(requests).toMatchObject([
        {
          url: "/anthropic/v1/messages",
          headers: { "x-api-key": KEY, "anthropic-version": "2023-06-01" },
          body: {
            model: "prod",
            max_tokens: 4000,
            output_config: { effort: "low", format: { type: "json_schema" } },
          },
        },
      ]);
    },
  );

  test("counts what it writes to its cache at a quarter more", async () => {
    const usage = {
      input_tokens: 10_000,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 8000 },
      output_tokens: 100,
    };
    const { provider } = await setUp(
      ...azure,
      events([{ type: "response.completed", response: { usage } }]),
      { models },
    );
    expect((await ask(provider, { id: "prod-chat" })).costUsd).toBeCloseTo(0.013, 6);
  });

  test("calls another maker's model through Chat Completions", async () => {
    const { provider, requests } = await setUp(
      ...azure,
      events([chunk({ content: "Buy." }, "stop")]),
    );
    expect(await ask(provider, { id: "DeepSeek-V4" })).toMatchObject({
      raw: "Buy.",
      failure: null,
    });
    expect(requests[0].url).toBe("/openai/v1/chat/completions");
  });

  test("doctor checks the key, and does not look for a deployment among base models", async () => {
    const list = json(200, { data: [{ id: "gpt-4o" }] });
    expect(await levels(await setUp(...azure, list, { models }))).toEqual(["ok", "note"]);
    await expect(levels(await setUp(...azure, json(401, {}), { models }))).rejects.toThrow(
      "Check AZURE_OPENAI_API_KEY",
    );
  });

  test("as a compatible server, its query follows the path and its deployment is not called retired", async () => {
    const path = "/openai/deployments/prod-chat/?api-version=2024-10-21";
    const cloud = await setUp({ type: "openai-compatible" }, {}, json(400, {}), { path, models });
    await ask(cloud.provider);
    expect(await levels(cloud)).toEqual(["note", "note"]);
    expect(cloud.requests.map(({ url }) => url)).toEqual([
      "/openai/deployments/prod-chat/chat/completions?api-version=2024-10-21",
    ]);
  });
});

/** One message of AWS's binary event stream. */
function frame([type, event]) {
  const headers = Object.entries({ ":message-type": "event", ":event-type": type }).map(
    ([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]),
  );
  const head = Buffer.concat(headers);
  const payload = Buffer.from(JSON.stringify(event));
  const bytes = Buffer.concat([Buffer.alloc(12), head, payload, Buffer.alloc(4)]);
  bytes.writeUInt32BE(bytes.length, 0);
  bytes.writeUInt32BE(head.length, 4);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, 8)), 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

function converse(response) {
  const stream = Object.entries({
    contentBlockDelta: { contentBlockIndex: 0, delta: { text: "Buy." } },
    messageStop: { stopReason: "end_turn" },
    metadata: { usage: { inputTokens: 100, outputTokens: 20, totalTokens: 120 } },
  });
  response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
  response.end(Buffer.concat(stream.map(frame)));
}

describe("Bedrock", () => {
  const entry = { type: "bedrock", region: "eu-west-1" };

  test("calls Claude with an API key, the schema and a low effort", async () => {
    const { provider, requests } = await setUp(entry, { AWS_BEARER_TOKEN_BEDROCK: KEY }, converse);
    expect(await ask(provider, { id: "eu.anthropic.claude-sonnet-5-5", schema })).toMatchObject(
      ANSWERED,
    );
    expect(requests[0]).toMatchObject({
      url: "/model/eu.anthropic.claude-sonnet-5-5/converse-stream",
      headers: { authorization: `Bearer ${KEY}` },
      body: {
        inferenceConfig: { maxTokens: 4000 },
        additionalModelRequestFields: { output_config: { effort: "low" } },
      },
    });
    expect(JSON.stringify(requests[0].body)).toContain("position");
  });

  test("says when a model needs an inference profile", async () => {
    const id = "anthropic.claude-sonnet-5-5";
    const message = `Invocation of model ID ${id} with on-demand throughput isn’t supported. Retry your request with the ID or ARN of an inference profile that contains this model.`;
    const { provider } = await setUp(
      entry,
      { AWS_BEARER_TOKEN_BEDROCK: KEY },
      json(400, { message }),
    );
    expect((await ask(provider, { id })).failure).toMatchObject({
      kind: "unknown-model",
      message: expect.stringContaining("inference profile"),
    });
  });

  test("signs with the named access key alone, and forces no tool on Llama", async () => {
    vi.stubEnv("AWS_BEARER_TOKEN_BEDROCK", "stray");
    vi.stubEnv("AWS_SESSION_TOKEN", "stray");
    const signed = { ...entry, accessKeyEnv: { id: "ID", secret: "SECRET" } };
    const { provider, requests } = await setUp(signed, { ID: "FAKEID", SECRET: KEY }, converse);
    expect(await ask(provider, { id: "us.meta.llama3-3-70b-instruct-v1:0", schema })).toMatchObject(
      ANSWERED,
    );
    expect(requests[0].headers.authorization).toMatch(
      /^AWS4-HMAC-SHA256 Credential=FAKEID\/\d+\/eu-west-1\/bedrock\//,
    );
    expect(JSON.stringify(requests)).not.toMatch(/stray|toolConfig|sk-secret/);
  });
});

const VERTEX = { type: "vertex", project: "acme", region: "europe-west4" };

describe("Vertex", () => {
  const account = JSON.stringify({
    type: "service_account",
    client_email: "council@acme.example",
    private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
  });
  const root = "/v1/projects/acme/locations/europe-west4/publishers";

  test("calls Gemini with a token signed by the key in the named file", async () => {
    vi.stubEnv("GOOGLE_VERTEX_API_KEY", "stray");
    const candidates = [{ content: { parts: [{ text: "Buy." }] }, finishReason: "STOP" }];
    const reply = events([
      { candidates, usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20 } },
    ]);
    const env = { GOOGLE_APPLICATION_CREDENTIALS: "key.json" };
    const { provider, requests } = await setUp(VERTEX, env, reply, {
      files: { "key.json": account },
    });
    expect(await ask(provider, { id: "gemini-2.5-pro", schema })).toMatchObject(ANSWERED);
    expect(requests[0].url).toBe(
      `${root}/google/models/gemini-2.5-pro:streamGenerateContent?alt=sse`,
    );
    expect(JSON.stringify(requests)).toContain('"thinkingBudget":1000');
    expect(JSON.stringify(requests)).not.toContain("stray");
    const [head, claims, signature] = requests[0].headers.authorization
      .slice("Bearer ".length)
      .split(".");
    expect(
      createVerify("RSA-SHA256")
        .update(`${head}.${claims}`)
        .verify(publicKey, signature, "base64url"),
    ).toBe(true);
    expect(JSON.parse(Buffer.from(claims, "base64url").toString())).toMatchObject({
      iss: "council@acme.example",
      scope: "https://www.googleapis.com/auth/cloud-platform",
    });
  });

  test("calls Claude with a key held in the variable itself", async () => {
    const { provider, requests } = await setUp(
      { ...VERTEX, apiKeyEnv: "SA" },
      { SA: account },
      claudeReply,
    );
    expect(await ask(provider, { id: "claude-sonnet-5-5" })).toMatchObject(ANSWERED);
    expect(requests[0].url).toBe(`${root}/anthropic/models/claude-sonnet-5-5:streamRawPredict`);
    expect(requests[0].headers.authorization).toMatch(/^Bearer ey/);
  });

  test.each([KEY, '{"type":"external_account"}', account.replace("MII", "")])(
    "refuses what is no service account's key, without quoting it (%#)",
    async (value) => {
      const loading = setUp({ ...VERTEX, apiKeyEnv: "SA" }, { SA: value }, json(400, {}));
      await expect(loading).rejects.toThrow(
        /^SA must hold a service account's JSON key[^{]*will not do\.$/,
      );
    },
  );
});

test.each([
  [{ type: "azure" }, "AZURE_OPENAI_API_KEY"],
  [{ type: "bedrock", region: "us-east-1" }, "AWS_BEARER_TOKEN_BEDROCK"],
  [{ type: "bedrock", region: "us-east-1", accessKeyEnv: { id: "ID", secret: "SECRET" } }, "ID"],
  [VERTEX, "GOOGLE_APPLICATION_CREDENTIALS"],
])("%j with no credentials is refused before any request", async (entry, variable) => {
  const cloud = await setUp(entry, {}, json(400, {}));
  expect((await ask(cloud.provider)).failure.message).toBe(`cloud has no key. Set ${variable}.`);
  expect(await levels(cloud)).toEqual(["FAIL"]);
  expect(cloud.requests).toEqual([]);
});

test.each([
  [{ type: "azure" }, { id: "prod", baseModel: "gpt-6.1-sol" }, "GPT", 10],
  [{ type: "azure" }, { id: "prod", baseModel: "claude-sonnet-5-5" }, "Claude", 10],
  [{ type: "azure" }, { id: "prod" }, "prod", undefined],
  [{ type: "bedrock", region: "x" }, { id: "eu.anthropic.claude-sonnet-5-5" }, "Claude", 11],
  [{ type: "bedrock", region: "x" }, { id: "us.amazon.nova-pro-v1:0" }, "Nova", 3.2],
  [VERTEX, { id: "claude-sonnet-4-5@20250929" }, "Claude", 15],
])("at %j, %j is %s at $%s", async (entry, model, family, usd) => {
  const { config } = await setUp(entry, {}, json(400, {}), { models: [model] });
  const [found] = (await discoverModels(config)).models;
  expect([found.family, found.price?.output]).toEqual([family, usd]);
});

test("a cloud's models must be listed, and a cloud's key turns nothing on", async () => {
  const env = { AZURE_OPENAI_API_KEY: KEY, AWS_BEARER_TOKEN_BEDROCK: KEY };
  const cloud = await setUp({ type: "azure" }, env, json(200, { data: [{ id: "gpt-4o" }] }));
  expect(await discoverModels(cloud.config)).toMatchObject({
    models: [],
    problems: [expect.stringContaining("List them under models")],
  });
  expect(await levels(cloud)).toEqual(["FAIL"]);
  expect(load(env).providers).toEqual([]);
});

test.each([
  ["azure: {}", "needs a baseUrl"],
  ["bedrock: {}", "needs a region"],
  ["vertex: { region: global }", "needs a project"],
  ["bedrock: { region: US East }", "must be a region's id"],
  ["openai: { region: eu }", "only bedrock and vertex take"],
])("%s is refused", (entry, message) => {
  expect(() => load({}, { "council.yaml": `providers:\n  ${entry}` })).toThrow(message);
});

test.each([
  ["mistral", "mistral-large-4", "low"],
  ["mistral", "mistral-small-latest", undefined],
  ["openai-compatible", "openai/gpt-oss-120b", "low"],
  ["openai-compatible", "qwen/qwen3-32b", undefined],
])("%s asks %s for the effort %s", async (type, id, effort) => {
  const { provider, requests } = await startVendor(type, json(400, {}));
  await ask(provider, { id });
  expect(requests[0].body.reasoning_effort).toBe(effort);
});
