import { describe, expect, test } from "vitest";
import type { Options } from "../../../../src/engine/record/options.ts";
import { discoverModels } from "../../../../src/models/catalog.ts";
import { load } from "../../../config/load.ts";
import { discovered, FOUR, models, ONE, seat } from "./seat.ts";

const settings = (yaml: string) => ({ files: { "council.yaml": yaml } });

test.each([
  ["light", "claude-haiku-5-5 gpt-6-luna gemini-3.5-flash-lite"],
  ["medium", "claude-sonnet-5-5 gpt-6.1-sol gemini-3.8-flash"],
  ["heavy", "claude-opus-5-5 gpt-6-astra gemini-4-argon"],
] as const)("%s seats %s, asked for or configured", (tier, expected) => {
  for (const seating of [seat(FOUR, { tier }), seat(FOUR, {}, settings(`tier: ${tier}`))]) {
    expect(models(seating)).toBe(expected);
    expect(seating).toMatchObject({ tier, referee: { id: "grok-4.7" }, remarks: [] });
  }
});

test("local models are told apart by size", () => {
  const local = discovered("qwen3:14b=0 qwen3:1.7b=0 qwen3:235b=0");
  const first = (options: Options) => seat(local, options).seats[0]?.model.id;
  expect([first({ tier: "light" }), first({}), first({ tier: "heavy" })]).toEqual([
    "qwen3:1.7b",
    "qwen3:14b",
    "qwen3:235b",
  ]);
});

test("tiers mix, and the referee can be stronger than the seats", () => {
  const seating = seat(FOUR, { tier: "light", seats: ["beck", "metz@heavy"], referee: "heavy" });
  expect(models(seating)).toBe("gpt-6-luna claude-opus-5-5");
  expect(seating).toMatchObject({ tier: "light", referee: { id: "gemini-4-argon" } });
});

test("a heavy referee is heavy even when the only family with no seat is not", () => {
  expect(seat(FOUR, { referee: "heavy" }).referee.id).toBe("claude-opus-5-5");
});

test("the tier on record is the one that chose the seats", () => {
  expect(seat(FOUR, { seats: ["review@heavy"] }).tier).toBe("heavy");
  expect(seat(FOUR, { seats: ["review@p/grok-4.7"] }).tier).toBeNull();
});

test.each<Options>([{ tier: "heavy" }, { seats: ["beck@heavy"] }, { referee: "heavy" }])(
  "%j says so when it changes nothing",
  (options) => {
    expect(seat(ONE, options).remarks).toEqual([
      "The heavy tier has no models of its own: these are the nearest",
    ]);
  },
);

test("listed models keep their stated tiers, and a family with none uses its nearest", async () => {
  const setting = settings(`providers:
  lab: { type: openai-compatible, baseUrl: "http://127.0.0.1:8080/v1" }
models:
  - { provider: lab, id: a-big, family: A, tier: heavy }
  - { provider: lab, id: a-usual, family: A }
  - { provider: lab, id: b-mini, family: B, tier: heavy }
  - { provider: lab, id: b@2026, family: B, tier: light }
referee: { provider: lab, id: judge }
`);
  const catalog = await discoverModels(load({}, setting.files));
  const pair = (options: Options) => seat(catalog, { panelSize: 2, ...options }, setting);
  expect(models(pair({}))).toBe("a-usual b@2026");
  expect(models(pair({ tier: "light" }))).toBe("a-usual b@2026");
  expect(models(pair({ tier: "heavy" }))).toBe("a-big b-mini");
  expect(models(pair({ seats: ["beck@lab/b@2026", "metz@lab/judge"] }))).toBe("b@2026 judge");
  expect([pair({}).referee.id, pair({ referee: "heavy" }).referee.id]).toEqual(["judge", "a-big"]);
});

describe("maxTier", () => {
  test.each<Options>([
    { tier: "heavy" },
    { seats: ["beck@heavy"] },
    { referee: "heavy" },
    { seats: ["beck@p/claude-opus-5-5"] },
  ])("refuses %j", (options) => {
    expect(() => seat(FOUR, options, settings("maxTier: medium"))).toThrow(/medium.*raise maxTier/);
  });

  test("holds auto down, which says so", () => {
    const setting = { ...settings("tier: auto\nmaxTier: medium"), stakes: "high" };
    expect(seat(FOUR, {}, setting)).toMatchObject({
      tier: "medium",
      remarks: ["Tier: medium, the highest allowed (picked for high stakes)"],
    });
  });

  test("keeps heavier models from refereeing or standing in", () => {
    const { referee, standIns } = seat(FOUR, { panelSize: 4 }, settings("maxTier: medium"));
    expect([referee, ...standIns].map(({ id }) => id)).not.toContain("gemini-2.5-pro");
  });
});

const CHAT = "We talked it over on Monday and could not agree. ";

const BY_SIZE = "picked by size, since no model weighed the stakes";

test.each([
  [undefined, "", "light", BY_SIZE],
  [undefined, CHAT.repeat(5), "medium", BY_SIZE],
  [undefined, CHAT.repeat(500), "heavy", "picked for a lot to read"],
  ["low", CHAT.repeat(5), "light", "picked for low stakes"],
  ["low", CHAT.repeat(500), "heavy", "picked for a lot to read"],
  ["ordinary", "", "medium", "picked for ordinary stakes"],
  ["high", "", "heavy", "picked for high stakes"],
])("auto, case %#: stakes are %s", (stakes, context, pick, reason) => {
  const { tier, remarks } = seat(FOUR, { tier: "auto" }, { question: "Sell?", context, stakes });
  expect([tier, remarks]).toEqual([pick, [`Tier: ${pick} (${reason})`]]);
});
