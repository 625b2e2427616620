import { once } from "node:events";
import { createServer } from "node:https";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { chunk, events, json, startVendor } from "../fakes/vendor.ts";
import { privateCertificate } from "../support/server-certificate.ts";
import { ask } from "./ask.ts";

const REGION = "Country, region, or territory not supported";
const UNVERIFIED = "Your organization must be verified to stream this model.";
const quota = (quotaId) => ({
  code: 429,
  status: "RESOURCE_EXHAUSTED",
  message: "You exceeded your current quota",
  details: [{ violations: [{ quotaId }] }],
});

test.each([
  ["google", 429, quota("GenerateRequestsPerDayPerProjectPerModel"), "no-credit model", "today"],
  ["google", 429, quota("GenerateRequestsPerDayPerProject"), "no-credit", "Add credit"],
  ["google", 429, quota("GenerateRequestsPerMinutePerProjectPerModel"), "rate-limited", "Wait"],
  [
    "google",
    400,
    { message: "User location is not supported for the API use." },
    "blocked",
    "region",
  ],
  ["openai", 403, { message: REGION }, "blocked", "region"],
  [
    "openrouter",
    403,
    { metadata: { raw: REGION, provider_name: "OpenAI" } },
    "blocked model",
    "region",
  ],
  ["openai", 400, { message: UNVERIFIED }, "blocked model", "Verify"],
  ["openai", 404, { message: UNVERIFIED, code: "model_not_found" }, "blocked model", "Verify"],
  ["openai", 429, { message: "Request too large for gpt-4o" }, "rejected", "tokens a minute"],
  ["anthropic", 413, { type: "request_too_large" }, "rejected", "too large"],
  ["ollama", 500, "model requires more system memory (9 GiB)", "rejected", "memory"],
  [
    "openrouter",
    404,
    { message: "No endpoints found matching your data policy" },
    "unknown-model",
    "privacy",
  ],
])("%s %i %j is %s", async (type, status, error, kindAndScope, fix) => {
  const { provider } = await startVendor(type, json(status, { error }));
  const { failure } = await ask(provider);
  expect([failure.kind, failure.scope].join(" ").trim()).toBe(kindAndScope);
  expect(failure.message).toContain(fix);
});

test("OpenRouter's “No endpoints found” blames the model only once no schema is sent", async () => {
  const error = { message: "No endpoints found that can handle the requested parameters." };
  const { provider } = await startVendor("openrouter", json(404, { error }));
  expect((await ask(provider, { schema: z.object({}) })).failure?.kind).toBe("rejected");
  expect((await ask(provider)).failure?.kind).toBe("unknown-model");
});

test("an untrusted certificate is named, and costs nothing", async () => {
  const server = createServer(privateCertificate()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const baseUrl = `https://127.0.0.1:${server.address().port}/v1`;
  for (const type of ["openai", "ollama"]) {
    const result = await ask({ name: type, type, baseUrl, apiKey: "key" });
    expect(result).toMatchObject({ costUsd: 0, failure: { kind: "blocked" } });
    expect(result.failure?.message).toContain("NODE_EXTRA_CA_CERTS");
  }
});

test.each([
  { prompt_tokens: 5000, total_tokens: 5020, prompt_tokens_details: { cached_tokens: 4000 } },
  { prompt_tokens: 1000, total_tokens: 1020, prompt_tokens_details: { cached_tokens: 4000 } },
  { prompt_tokens: 3000, total_tokens: 5020, cache_read_input_tokens: 2000 },
  { prompt_tokens: 10, total_tokens: 30, cache_creation_input_tokens: 4990 },
])("cached tokens count once in %j", async (counts) => {
  const reply = chunk({ content: "Yes" }, "stop", { ...counts, completion_tokens: 20 });
  const { provider } = await startVendor("openai-compatible", events([reply]));
  expect((await ask(provider)).usage).toEqual({ inputTokens: 5000, outputTokens: 20 });
});
