import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadConfig } from "../../../src/config/config.ts";
import { beginAttempt } from "../../../src/engine/attempts.ts";
import { dueSteps } from "../../../src/engine/steps.ts";
import { discoverModels } from "../../../src/models/catalog.ts";
import { convene } from "../../../src/service/convene/convene.ts";
import { gather, wordsAlone } from "../../../src/service/convene/gather.ts";
import { saveOffer, takeOffer } from "../../../src/service/convene/offers.ts";
import { pdfOf } from "../../support/pdf.ts";
import { open, scratchFolder } from "../../support/stores.ts";

const HOSTED = `
models:
  - { provider: anthropic, id: claude-sonnet-5-5, tier: medium }
  - { provider: anthropic, id: claude-haiku-5-5, tier: light }
  - { provider: anthropic, id: claude-opus-5-5, tier: heavy }
  - { provider: openai, id: gpt-6.1-sol, tier: medium }
  - { provider: openai, id: gpt-6-luna, tier: light }
  - { provider: openai, id: gpt-6-astra, tier: heavy }
  - { provider: google, id: gemini-3.8-flash, tier: medium }
  - { provider: google, id: gemini-4-argon, tier: heavy }
`;
const local = (window = "") => `models: [{ provider: ollama, id: qwen3, ${window} }]`;
const place = { platform: "discord", workspace: "1", channel: "22", thread: "333" };
const person = { id: "U1", name: "Ada" };
const ACTOR = { person, place, reach: "own channel", trusted: true, needsPosts: false };
const CLAUSE =
  "The Supplier shall keep the Goods insured until delivery at the agreed warehouse.\n";
const LAST_CLAUSE = "Notice is due 60 days before the renewal date.";

afterEach(() => vi.unstubAllEnvs());

async function serviceWith(settings) {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "council.yaml"), settings);
  const config = loadConfig({}, dataDir);
  const store = await open({ databaseUrl: null, dataDir });
  return {
    config,
    store,
    catalog: () => discoverModels(config),
    advance: async () => {},
    log: { warn() {} },
  };
}

async function requestFor(service, { text = "Hello", at, files = [], ...rest } = {}) {
  const said = { kind: "message", author: person, text, at, mentions: [], link: null };
  const material = { ...wordsAlone("Should we sign?"), utterances: [said], files };
  const topic = await gather(service, ACTOR, material);
  const origin = { idempotencyKey: "k", asker: person, place };
  return { ...topic, ...origin, parent: null, options: {}, ...rest };
}

async function convened(settings, { actor, ...asked } = {}) {
  const service = await serviceWith(settings);
  const record = await convene(service, { ...ACTOR, ...actor }, await requestFor(service, asked));
  const { call } = beginAttempt(record, dueSteps(record)[0].key, 0);
  return { ...record.charter, call };
}

const CONFIRMED = { confirmed: { usd: 100, tokens: 0, calls: 0 } };

describe("effort", () => {
  test.each([
    ["light", {}, "low", 6_000, 180_000],
    ["medium", {}, "medium", 8_000, 240_000],
    ["heavy", CONFIRMED, "high", 16_000, 480_000],
  ])("the %s tier fits the default budget", async (tier, asked, effort, limit, timeoutMs) => {
    const { call } = await convened(HOSTED, { options: { tier }, ...asked });
    expect(call).toMatchObject({ effort, maxOutputTokens: limit, timeoutMs });
  });

  test("models that are named reason as the team's tier does", async () => {
    const options = { seats: ["skeptic@openai/gpt-6-luna", "visionary@openai/gpt-6.1-sol"] };
    expect(await convened(HOSTED, { options })).toMatchObject({ tier: null, effort: "medium" });
    expect((await convened(`${HOSTED}tier: light`, { options })).effort).toBe("low");
  });

  test("limits that were set are obeyed", async () => {
    const settings = `${HOSTED}tier: heavy\nreplyTokens: 3000\nroundSeconds: 50`;
    const { call } = await convened(settings);
    expect(call).toMatchObject({ effort: "high", maxOutputTokens: 3_000, timeoutMs: 50_000 });
  });
});

describe("the context", () => {
  test.each([
    ["light", {}],
    ["medium", {}],
    ["heavy", CONFIRMED],
  ])("a 30-page contract goes whole on the %s tier", async (tier, asked) => {
    const pages = Array.from({ length: 30 }, () => CLAUSE.repeat(42));
    const bytes = pdfOf(pages.with(29, pages[29] + LAST_CLAUSE));
    const file = { name: "contract.pdf", mimeType: "application/pdf", link: null };
    const files = [{ ...file, sizeBytes: bytes.length, download: async () => bytes }];
    const council = await convened(HOSTED, { files, options: { tier }, ...asked });
    expect(council).toMatchObject({ summaryWords: null, unread: [] });
    expect(council.call.prompt.split(CLAUSE.trim())).toHaveLength(30 * 42 + 1);
    expect(council.call.prompt).toContain(LAST_CLAUSE);
  });

  const LONG = CLAUSE.repeat(1_000);
  const JAPANESE = "供給者は納品まで商品に保険を掛ける。".repeat(1_000);
  test.each([
    ["an unknown window", local(), LONG, true],
    ["an unknown window and a short text", local(), CLAUSE.repeat(500), false],
    ["an unknown window and 18,000 Japanese characters", local(), JAPANESE, true],
    ["a window that was set", local("windowTokens: 128000"), LONG, false],
    ["a window with no room for the answers", local("windowTokens: 50000"), LONG, true],
    ["a tiny window and a tiny text", local("windowTokens: 8000"), CLAUSE, false],
    [
      "a referee with a small window",
      `${HOSTED}referee: { provider: openai, id: gpt-3.5-turbo }`,
      LONG,
      true,
    ],
    ["a cap on the council", `${HOSTED}budget: { perCouncilUsd: 2 }`, LONG, true],
    ["a cap on the day", `${HOSTED}budget: { perDayUsd: 2 }`, LONG, true],
    ["a low contextTokens", `${HOSTED}contextTokens: 12000`, LONG, true],
    ["a high contextTokens", `${local()}\ncontextTokens: 50000`, LONG, false],
  ])("with %s", async (_name, settings, text, isSummarised) => {
    expect((await convened(settings, { text })).summaryWords !== null).toBe(isSummarised);
  });
});

describe("time", () => {
  const at = Date.UTC(2026, 11, 31, 23, 30);
  const from = (zone) => ({ at, actor: { timeZone: async () => zone } });
  const BERLIN = `${local()}\ntimeZone: Europe/Berlin`;

  test.each([
    [BERLIN, "Asia/Tokyo", "Fri 1 Jan 2027, 08:30"],
    [BERLIN, null, "Fri 1 Jan 2027, 00:30"],
    [BERLIN, "Mars/Olympus", "Fri 1 Jan 2027, 00:30"],
    [`${BERLIN}\nchannels: { "22": { timeZone: America/Lima } }`, null, "Thu 31 Dec 2026, 18:30"],
  ])("the asker's zone comes before the settings' (%#)", async (settings, zone, time) => {
    expect((await convened(settings, from(zone))).call.prompt).toContain(
      `(${time}) Person 1: Hello`,
    );
  });

  test.each([
    ["America/Lima", "America/Lima"],
    ["Mars/Olympus", "UTC"],
    ["", "UTC"],
  ])("with no setting, TZ=%s gives %s", async (variable, zone) => {
    vi.stubEnv("TZ", variable);
    expect((await convened(local())).timeZone).toBe(zone);
  });

  test("a time that is no date is left out", async () => {
    expect((await convened(local(), { at: 1e20 })).call.prompt).toContain("[S1] Person 1: Hello");
  });

  test("an offer keeps its messages' times", async () => {
    const service = await serviceWith(BERLIN);
    const id = await saveOffer(service, ACTOR, await requestFor(service, { at }));
    const { charter } = await takeOffer(service, { ...ACTOR, ...from("Asia/Tokyo").actor }, id);
    expect(charter).toMatchObject({ timeZone: "Asia/Tokyo", sources: [{ at }] });
  });

  test("a zone that does not exist is refused in the settings", async () => {
    await expect(serviceWith("timeZone: Berlin")).rejects.toThrow(
      "timeZone must name a time zone, such as Europe/Berlin",
    );
  });
});
