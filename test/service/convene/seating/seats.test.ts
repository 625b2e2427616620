import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GROUPS } from "../../../../src/engine/flows.ts";
import { isPasted, PASTED } from "../../../../src/engine/record/model.ts";
import type { Options } from "../../../../src/engine/record/options.ts";
import { Refusal } from "../../../../src/lib/errors.ts";
import { seatPanel } from "../../../../src/service/convene/seating/seating.ts";
import { load } from "../../../config/load.ts";
import { discovered, FOUR, ids, models, names, ONE, seat, TWO } from "./seat.ts";
import { SEED } from "../../../support/seed.ts";

const NONE = discovered("");

test("with no options, one model plays the three default lenses and the referee", () => {
  const seating = seat(ONE, {});
  expect(ids(seating)).toBe("pragmatist visionary skeptic");
  expect(names(seating)).toEqual(["Pragmatist", "Visionary", "Skeptic"]);
  expect(seating).toMatchObject({
    referee: ONE.models[0],
    tier: "medium",
    remarks: [],
    context: "",
  });
});

test.each<[Options, string]>([
  [{ seats: ["fowler", "beck"] }, "fowler beck"],
  [{ seats: [" Robert Martin", "RISK_ANALYST", ""] }, "uncle-bob risk-analyst"],
  [{ seats: ["metz"] }, "metz pragmatist visionary"],
  [{ seats: ["visionary"] }, "visionary pragmatist skeptic"],
  [{ seats: ["metz"], panelSize: 2 }, "metz pragmatist"],
  [{ seats: ["review"] }, "builder critic user-advocate"],
  [{ seats: ["review"], panelSize: 4 }, "builder critic user-advocate pragmatist"],
  [{ seats: ["review", "self-improvement"] }, "builder critic user-advocate challenger"],
  [{ seats: ["review", "critic@heavy"] }, "builder user-advocate critic"],
  [{ panelSize: 5 }, "pragmatist visionary skeptic user-advocate operator"],
  [{ panelSize: "all" }, "pragmatist visionary skeptic user-advocate"],
  [{ vendors: true }, "claude gpt gemini"],
  [{ vendors: true, panelSize: "all" }, "claude gpt gemini grok"],
  [{ vendors: true, seats: ["beck", "metz"] }, "beck metz"],
  [{ seats: ["plain"] }, "claude gpt gemini"],
  [{ seats: ["skeptic", "plain"] }, "skeptic gpt"],
  [{ flow: "dual" }, "divergent practical"],
])("%j seats %s", (options, expected) => {
  expect(ids(seat(FOUR, options))).toBe(expected);
});

test.each<[Options, RegExp]>([
  [{ seats: ["wizard"] }, /no lens or panel “wizard”.*beck.*panels are decision.*plain/],
  [{ seats: ["x".repeat(9000)] }, /^.{0,600}$/],
  [{ seats: ["beck@huge"] }, /“huge”.*light, medium, heavy, paste or provider\/model/],
  [{ seats: ["beck@"] }, /provider\/model/],
  [{ seats: ["beck@p/grok-4.8"] }, /no model “p\/grok-4.8”. The models are p\/grok-4.7, .* 6 more/],
  [{ referee: "best", paste: true }, /provider\/model/],
  [{ panelSize: 1 }, /2 to 9 seats/],
  [{ panelSize: 10 }, /2 to 9 seats/],
  [{ panelSize: 2.5 }, /2 to 9 seats/],
  [{ seats: ["decision", "review", "architecture"] }, /2 to 9 seats, and this asks for 10/],
  [{ seats: ["decision"], panelSize: 2 }, /names 4 seats/],
  [{ flow: "dual", seats: ["skeptic"] }, /divergent@heavy/],
  [{ flow: "dual", seats: ["practical@light", "practical@heavy"] }, /divergent@heavy/],
  [{ flow: "dual", panelSize: 2 }, /two groups/],
])("refusal %# says what is allowed", (options, message) => {
  expect(() => seat(FOUR, options)).toThrow(Refusal);
  expect(() => seat(FOUR, options)).toThrow(message);
});

test("a panel brings its context, and a casting on its name reaches every seat", () => {
  const files = { "council.yaml": "panels:\n  ward: {seats: [critic@paste, beck], context: Hi.}" };
  const ward = seat(ONE, { seats: ["Ward"] }, { files });
  expect([models(ward), ward.context]).toEqual(["pasted reply qwen3", "Hi."]);
  expect(models(seat(ONE, { seats: ["ward@medium"] }, { files }))).toBe("qwen3 qwen3");
});

describe("families", () => {
  test("plain seats have no lens and their family's name", () => {
    const two = seat(TWO, { vendors: true });
    expect(two.seats).toMatchObject([
      { name: "Claude", lens: null },
      { name: "GPT", lens: null },
    ]);
    expect(two.remarks).toEqual([]);
    const three = seat(TWO, { vendors: true, panelSize: 3 });
    expect(names(three)).toEqual(["Claude 1", "GPT", "Claude 2"]);
    expect(three.remarks).toEqual(["Only 2 vendor families are available"]);
  });

  test("one family makes no vendor panel", () => {
    const seating = seat(ONE, { vendors: true });
    expect(ids(seating)).toBe("pragmatist visionary skeptic");
    expect(seating.remarks).toEqual(["Only 1 vendor family is available"]);
  });

  test("every vendor is two seats at least and nine at most", () => {
    expect(seat(ONE, { panelSize: "all" }).seats).toHaveLength(2);
    const many = seat(discovered("a b c d e f g h i j k"), { panelSize: "all" });
    expect([models(many), many.referee.id]).toEqual(["a b c d e f g h i", "j"]);
    expect(many.remarks).toEqual(["9 of 11 vendor families are seated, the most that fit"]);
  });

  test("the other seats and the referee avoid the family of a named model", () => {
    const seating = seat(FOUR, { seats: ["beck", "metz@P/Claude-Haiku-5-5", "evans"] });
    expect(models(seating)).toBe("gpt-6.1-sol claude-haiku-5-5 gemini-3.8-flash");
    expect(seating.referee.family).toBe("Grok");
  });

  test("a lens sits twice on different models", () => {
    const seating = seat(TWO, { seats: ["skeptic", "beck", "skeptic"] });
    expect(names(seating)).toEqual(["Skeptic 1", "Beck", "Skeptic 2"]);
    expect(models(seating)).toBe("claude-sonnet-5 claude-sonnet-5 gpt-6.1-sol");
  });

  test("the groups of a dual council differ in family, also when one is cast", () => {
    const seating = seat(TWO, { flow: "dual", seats: ["practical@p/claude-sonnet-5"] });
    expect(seating.seats.map(({ lens }) => lens)).toEqual(GROUPS);
    expect(models(seating)).toBe("gpt-6.1-sol claude-sonnet-5");
  });
});

describe("pasting", () => {
  test.each([NONE, FOUR])("a whole council calls no model", (catalog) => {
    const seating = seat(catalog, { paste: true, tier: "heavy", seats: ["beck@light"] });
    expect(seating.seats.map(({ model }) => model)).toEqual([PASTED, PASTED, PASTED]);
    expect(seating).toMatchObject({ referee: PASTED, standIns: [], tier: null, remarks: [] });
  });

  test("pasted seats have a model for referee when there is one", () => {
    const seats = ["beck@paste", "metz@paste"];
    expect(seat(NONE, { seats }).referee).toBe(PASTED);
    expect(seat(ONE, { seats }).referee.id).toBe("qwen3");
    expect(seat(ONE, { referee: "paste" }).referee).toBe(PASTED);
  });

  test("a seat that is not pasted needs a model", () => {
    expect(() => seat(NONE, { seats: ["beck@paste", "metz"] })).toThrow("No model is available");
  });

  test("plain seats are numbered, since their vendors are unknown", () => {
    const seating = seat(NONE, { paste: true, vendors: true });
    expect(names(seating)).toEqual(["Seat 1", "Seat 2", "Seat 3"]);
  });
});

test("whatever is asked, seats have safe, unique ids and names, or it is refused", async () => {
  const own = [
    "Café Owner",
    "cafe owner",
    "看護師",
    "医師",
    "referee",
    "skeptic-2",
    "x".repeat(60),
  ];
  const files = Object.fromEntries(own.map((name) => [`lenses/${name}.md`, "Think."]));
  const config = load({}, { ...files, "lenses/twin.md": "---\nname: Skeptic 1\n---\nThink." });
  const entry = fc
    .tuple(
      fc.constantFrom(...own, "twin", "skeptic", "plain", "review"),
      fc.constantFrom("", "", "@paste", "@heavy", "@light"),
    )
    .map((parts) => parts.join(""));
  let seated = 0;
  const property = fc.property(
    fc.constantFrom(ONE, TWO, FOUR),
    fc.array(entry, { maxLength: 9 }),
    (catalog, seats) => {
      let seating;
      try {
        seating = seatPanel(catalog, config, { seats }, { question: "Why?", context: "" });
      } catch (error) {
        if (error instanceof Refusal && error.message.includes("2 to 9")) return;
        throw error;
      }
      seated += 1;
      const count = seating.seats.length;
      expect(ids(seating)).toMatch(/^[a-z\d-]{1,40}( [a-z\d-]{1,40}){1,8}$/);
      expect(new Set([...ids(seating).split(" "), "referee"]).size).toBe(count + 1);
      expect(new Set(names(seating)).size).toBe(count);
      expect(seating.standIns.filter(isPasted)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 300 });
  expect(seated).toBeGreaterThan(250);
});
