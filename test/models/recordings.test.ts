import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { anthropicEvents, chatEvents, responsesEvents } from "../fakes/vendor-streams.ts";
import { events, json, startVendor, type Respond } from "../fakes/vendor.ts";
import { thirdPartyDir } from "../support/third-party.ts";
import { ask, SHORT } from "./ask.ts";

const parse = (text: string): unknown => JSON.parse(text);
const lines = (text: string) => events(text.trim().split("\n").map(parse));
const chat = (text: string) => events(chatEvents(parse(text)));
const messages = (text: string) => events(anthropicEvents(parse(text)));
const responses = (text: string) => events(responsesEvents(parse(text)));
const gemini = (text: string) => events([parse(text)]);
const status = (code: number) => (text: string) => json(code, parse(text));

type Type = Parameters<typeof startVendor>[0];
type Serve = (text: string) => Respond;

async function replay(file: string, type: Type, serve: Serve) {
  const text = readFileSync(join(thirdPartyDir ?? "", "vendor-recordings", file), "utf8");
  const { provider } = await startVendor(type, serve(text));
  const streamed = await ask(provider);
  if ([chat, messages, responses, gemini].includes(serve)) {
    const whole = await startVendor(type, json(200, parse(text)));
    expect(await ask(whole.provider, SHORT)).toEqual({
      ...streamed,
      answeredBy: expect.any(String),
    });
  }
  return streamed;
}

describe.skipIf(!thirdPartyDir)("vendor recordings (need COUNCIL_TEST_DATA)", () => {
  test.each<[string, Type, Serve, string, number, number]>([
    ["openai/openai-phase.1.json", "openai", responses, "Here are some ", 7243, 423],
    ["openai/openai-phase.1.chunks.txt", "openai", lines, "Here are a few", 7112, 463],
    [
      "openai/openai-reasoning-encrypted-content.1.json",
      "openai",
      responses,
      "12 + 7 = 19\n19",
      865,
      163,
    ],
    ["openai/openai-text.json", "openai-compatible", chat, "**Holiday Name", 16, 363],
    [
      "openai/azure-model-router.1.chunks.txt",
      "openai-compatible",
      lines,
      "Capital of Den",
      15,
      78,
    ],
    ["anthropic/anthropic-text.json", "anthropic", messages, "Hello! I'm doi", 12, 29],
    ["anthropic/anthropic-text.chunks.txt", "anthropic", lines, "Hello! I'm doi", 12, 30],
    [
      "anthropic/anthropic-json-output-format.1.json",
      "anthropic",
      messages,
      '{"recipe":{"na',
      371,
      629,
    ],
    [
      "anthropic/anthropic-json-output-format.1.chunks.txt",
      "anthropic",
      lines,
      '{"characters":',
      313,
      305,
    ],
    [
      "anthropic/anthropic-claude-opus-5-reasoning-high.1.json",
      "anthropic",
      messages,
      "## Step 1: Set",
      51,
      1699,
    ],
    [
      "anthropic/anthropic-clear-thinking.1.chunks.txt",
      "anthropic",
      lines,
      "925 \u00f7 5 = 185",
      69,
      53,
    ],
    ["google/google-text.json", "google", gemini, "There are **3*", 9, 272],
    ["google/google-text.chunks.txt", "google", lines, "There are **3*", 9, 208],
    ["deepseek/deepseek-json.json", "deepseek", chat, '{\n  "location"', 495, 144],
    ["deepseek/deepseek-reasoning.chunks.txt", "deepseek", lines, 'The word "stra', 18, 219],
    ["mistral/mistral-reasoning.json", "mistral", chat, "2 + 2 = 4", 10, 46],
    ["xai/xai-text.json", "openai-compatible", chat, "Grok", 12, 322],
  ])(
    "%s gives the answer alone, and counts reasoning",
    async (file, type, serve, opening, inputTokens, outputTokens) => {
      const result = await replay(file, type, serve);
      expect(result).toMatchObject({ failure: null, usage: { inputTokens, outputTokens } });
      expect(result.raw.slice(0, opening.length)).toBe(opening);
    },
  );

  test.each<[string, Type, Serve, object]>([
    ["openai/openai-error.1.json", "openai", status(429), { kind: "no-credit" }],
    ["openai/openai-error.1.chunks.txt", "openai", lines, { kind: "no-credit" }],
    ["openai/reasoning-model-temperature-error.json", "openai", status(400), { kind: "rejected" }],
    [
      "openai/reasoning-model-legacy-parameter-error.json",
      "openai-compatible",
      status(400),
      { kind: "rejected" },
    ],
    ["anthropic/anthropic-refusal.json", "anthropic", messages, { kind: "refused" }],
    ["anthropic/anthropic-refusal.chunks.txt", "anthropic", lines, { kind: "refused" }],
    [
      "google/google-429-retry-info.json",
      "google",
      status(429),
      { kind: "rate-limited", retryAfterMs: 34_400 },
    ],
    ["deepseek/deepseek-text.json", "deepseek", chat, { kind: "cut-off" }],
  ])("%s is a failure of the right kind", async (file, type, serve, failure) => {
    expect((await replay(file, type, serve)).failure).toMatchObject(failure);
  });
});
