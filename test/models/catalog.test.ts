import { describe, expect, test } from "vitest";
import type { ProviderSettings } from "../../src/config/providers.ts";
import type { Model } from "../../src/engine/record/model.ts";
import { Refusal } from "../../src/lib/errors.ts";
import { discoverModels } from "../../src/models/catalog.ts";
import { choosePanel } from "../../src/models/panel.ts";
import { json, KEY, startVendor } from "../fakes/vendor.ts";

const ids = (models: Model[]) => models.map(({ id }) => id);
const discover = (...providers: ProviderSettings[]) =>
  discoverModels({ providers, models: [], referee: null });

async function offering(type: ProviderSettings["type"], names: string) {
  const list = names.split(" ");
  const models = list.map((id) => ({
    name: `models/${id}`,
    supportedGenerationMethods: ["generateContent"],
  }));
  const body = type === "google" ? { models } : { data: list.map((id) => ({ id })) };
  const { provider } = await startVendor(type, (response, request) =>
    json(JSON.stringify(request.headers).includes(KEY) ? 200 : 401, body)(response, request),
  );
  return provider;
}

const OPENAI =
  "whisper-1 text-embedding-3-small gpt-image-1 gpt-4o-realtime-preview codex-mini-latest gpt-6.2-sol gpt-6-astra gpt-6-luna gpt-4o gpt-6.1-sol";
const ANTHROPIC =
  "claude-fable-5 claude-opus-5-5 claude-haiku-5-5 claude-sonnet-4-5-20250929 claude-sonnet-5-5";

describe("discovery", () => {
  test("seats each vendor's newest mid-priced model, and a fourth family referees", async () => {
    const catalog = await discover(
      await offering("xai", "grok-4.3 grok-4.7 grok-imagine-image"),
      await offering("openai", OPENAI),
      await offering(
        "google",
        "gemma-3-27b-it gemini-2.5-pro gemini-4-argon gemini-3.8-flash gemini-3.5-flash-lite",
      ),
      await offering("anthropic", ANTHROPIC),
    );
    const { seats, referee, standIns } = choosePanel(catalog, 3);
    expect(ids(seats)).toEqual(["claude-sonnet-5-5", "gpt-6.1-sol", "gemini-3.8-flash"]);
    expect(seats.map(({ family }) => family)).toEqual(["Claude", "GPT", "Gemini"]);
    expect(referee).toMatchObject({ id: "grok-4.7", price: { input: 2, output: 6 } });
    expect(new Set(standIns.map(({ provider }) => provider)).size).toBe(4);
    expect(catalog.problems).toEqual([]);
  });

  test("one vendor's best model plays every part, and no dear or unpriced model stands in", async () => {
    const catalog = await discover(await offering("openai", OPENAI));
    const { seats, referee, standIns } = choosePanel(catalog, 3);
    expect(ids(catalog.models)).toEqual([
      "gpt-6.1-sol",
      "gpt-4o",
      "gpt-6-luna",
      "gpt-6.2-sol",
      "gpt-6-astra",
    ]);
    expect(ids([...seats, referee])).toEqual(Array.from({ length: 4 }, () => "gpt-6.1-sol"));
    expect(ids(standIns)).toEqual(["gpt-4o", "gpt-6-luna"]);
  });

  test("one OpenRouter key gives three families, at the router's prices", async () => {
    const names =
      "openrouter/auto anthropic/claude-haiku-5.5 anthropic/claude-sonnet-5.5 openai/gpt-6.1-sol google/gemini-3.8-flash qwen/qwen3:free";
    const data = names
      .split(" ")
      .map((id) => ({ id, pricing: { prompt: "0.0000011", completion: "0.000007" } }));
    const { provider } = await startVendor("openrouter", json(200, { data }));
    const { models } = await discover(provider);
    const { seats } = choosePanel({ models, referee: null, problems: [] }, 3);
    expect(ids(seats)).toEqual([
      "anthropic/claude-sonnet-5.5",
      "openai/gpt-6.1-sol",
      "google/gemini-3.8-flash",
    ]);
    expect(models).toHaveLength(4);
    expect(seats[0]?.price).toEqual({ input: 1.1, output: 7 });
  });

  test("local models are free; cloud ones and unknown servers are not", async () => {
    const { models } = await discover(
      await offering("ollama", "nomic-embed-text deepseek-r1:8b homebrew:7b gpt-oss:120b-cloud"),
      await offering("openai-compatible", "gpt-4o"),
    );
    expect(
      Object.fromEntries(models.map(({ id, family, price }) => [id, [family, price?.output]])),
    ).toEqual({
      "deepseek-r1:8b": ["DeepSeek", 0],
      "homebrew:7b": ["homebrew:7b", 0],
      "gpt-oss:120b-cloud": ["GPT", undefined],
      "gpt-4o": ["GPT", undefined],
    });
  });

  test("each unusable provider is one problem, and the rest still serve", async () => {
    const down = await startVendor("mistral", json(200, {}));
    const router = await startVendor("openrouter", (response, request) =>
      json(request.url === "/v1/key" ? 401 : 200, { data: [{ id: "x-ai/grok-4.7" }] })(
        response,
        request,
      ),
    );
    const providers = [
      { ...(await offering("openai", OPENAI)), apiKey: "wrong" },
      router.provider,
      down.provider,
      (await startVendor("ollama", json(200, { data: null }))).provider,
      (await startVendor("openai-compatible", json(404, {}))).provider,
      await offering("anthropic", ANTHROPIC),
    ];
    await down.close();
    const { models, problems } = await discover(...providers);
    expect(models).toHaveLength(5);
    expect(problems).toEqual([
      "openai refused the key (HTTP 401). Check THE_KEY.",
      "openrouter refused the key (HTTP 401). Check THE_KEY.",
      expect.stringMatching(/^mistral could not be reached at http:/),
      expect.stringContaining("ollama pull"),
      expect.stringContaining("often ends in /v1"),
    ]);
  });

  test("listed models turn it off, and keep their order, family and price", async () => {
    const { provider, requests } = await startVendor("openai", json(200, {}));
    const price = { input: 0, output: 0 };
    const listed = [
      { provider: "openai", id: "qwen3", family: "qwen", price },
      { provider: "openai", id: "gpt-4o" },
    ];
    const catalog = await discoverModels({
      providers: [provider],
      models: listed,
      referee: { provider: "openai", id: "new" },
    });
    expect(catalog.models).toEqual([
      listed[0],
      { ...listed[1], family: "GPT", price: { input: 2.5, output: 10 }, windowTokens: 128_000 },
    ]);
    expect(choosePanel(catalog, 3).referee).toEqual({
      provider: "openai",
      id: "new",
      family: "new",
      price: null,
    });
    expect(requests).toEqual([]);
  });
});

describe("the panel", () => {
  // A model's family is its first letter.
  test.each([
    ["a1 a2 b1", false, 3, "a1 b1 a1", "a1"],
    ["a1 a2 b1", true, 3, "a1 a2 b1", "a1"],
    ["a1 a2", true, 5, "a1 a2 a1 a2 a1", "a1"],
    ["a1 a2 b1 c1 d1", true, 3, "a1 b1 c1", "d1"],
    ["a1 A2 b1", true, 2, "a1 b1", "a1"],
  ])(
    "of %s (listed: %s) with %i seats is %s, refereed by %s",
    (names, listed, count, seats, referee) => {
      const models = names
        .split(" ")
        .map((id) => ({ provider: "p", id, family: id.charAt(0), price: null }));
      const panel = choosePanel({ models, referee: null, problems: [], listed }, count);
      expect([ids(panel.seats).join(" "), panel.referee.id]).toEqual([seats, referee]);
    },
  );

  test("with no model is refused, with the cause or with how to add one", () => {
    const none = { models: [], referee: null, problems: [] };
    expect(() => choosePanel(none, 3)).toThrow(Refusal);
    expect(() => choosePanel(none, 3)).toThrow("OPENROUTER_API_KEY");
    expect(() => choosePanel({ ...none, problems: ["Bad key."] }, 3)).toThrow("Bad key.");
  });
});
