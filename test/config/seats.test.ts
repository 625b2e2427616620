import { describe, expect, test } from "vitest";
import { UsageError } from "../../src/lib/errors.ts";
import { load, savedOnWindows } from "./load.ts";

const ROLES =
  "builder challenger critic operator pragmatist risk-analyst skeptic strategist user-advocate visionary";
const PRACTITIONERS = "beck cockburn evans feathers fowler hunt-thomas metz uncle-bob young";

describe("what ships", () => {
  test("ten short roles", () => {
    const roles = [...load({}).lenses.values()].filter(({ simulated }) => !simulated);
    expect(roles.map(({ id }) => id).join(" ")).toBe(ROLES);
    for (const { text } of roles) expect(text.split(" ").length).toBeLessThan(50);
  });

  test("nine simulated practitioners, who quote nobody and know when to step aside", () => {
    const practitioners = [...load({}).lenses.values()].filter(({ simulated }) => simulated);
    expect(practitioners.map(({ id }) => id).join(" ")).toBe(PRACTITIONERS);
    for (const { text, quotes, aliases } of practitioners) {
      expect(text).toMatch(/Works:.+Vocabulary:.+Principles:.+You advise.+Step aside when/s);
      expect(text).not.toMatch(/["“”]/);
      expect(quotes).toEqual([]);
      expect(aliases?.length).toBeGreaterThan(0);
    }
  });

  test("five panels, one with the ten guarantees", () => {
    const { panels } = load({});
    expect([...panels].map(([name, { seats }]) => `${name}: ${seats.join(" ")}`)).toEqual([
      "decision: strategist operator risk-analyst challenger",
      "review: builder critic user-advocate",
      "planning: visionary operator pragmatist",
      "architecture: fowler beck uncle-bob",
      "self-improvement: challenger user-advocate critic",
    ]);
    expect(panels.get("self-improvement")?.context.match(/^\d+\. /gm)).toHaveLength(15);
  });

  test("defaults", () => {
    const defaults = { notes: [], contextTokens: null, tier: "medium", maxTier: "heavy" };
    expect(load({})).toMatchObject(defaults);
    expect(load({}, { "council.yaml": "panels:\nnotes:\ntier:\n" })).toMatchObject(defaults);
    expect(load({}, { "council.yaml": "maxTier: light" }).tier).toBe("light");
  });
});

test.each([
  ["as written", (text: string) => text],
  ["as Windows saves them", savedOnWindows],
  ["with bare carriage returns", (text: string) => text.replaceAll("\n", "\r")],
])("a team's lenses, panels and notes load %s", (_how, save) => {
  const config = load(
    { COUNCIL_CONFIG: "etc/council.yaml" },
    {
      "etc/council.yaml": save(`notes: [../CLAUDE.md, empty.md]
panels:
  Night Shift:
    seats: [Chef Élise@heavy, plain]
    context: |
      We close at two.
      Nobody drives.
  decision: [skeptic, Martin Fowler]
`),
      "CLAUDE.md": save("Use tabs.\nNo ORMs.\n"),
      "etc/empty.md": save("\n"),
      "etc/lenses/Chef E\u0301lise.md": save(
        "---\nsimulated: true\naliases: Élise\nquotes:\n  - Taste it.\ntags: [x]\n---\nCook.\n",
      ),
      "etc/lenses/review.md": save("You review."),
    },
  );
  expect(config.lenses.get("chef-élise")).toEqual({
    id: "chef-élise",
    name: "Chef Élise",
    text: "Cook.",
    simulated: true,
    aliases: ["Élise"],
    quotes: ["Taste it."],
  });
  expect(config.notes).toEqual([{ name: "CLAUDE.md", text: "Use tabs.\nNo ORMs." }]);
  expect(config.panels.get("night-shift")).toEqual({
    seats: ["Chef Élise@heavy", "plain"],
    context: "We close at two.\nNobody drives.",
  });
  expect(config.panels.get("decision")?.seats).toEqual(["skeptic", "Martin Fowler"]);
  expect(config.panels.has("review")).toBe(false);
});

test.each([
  ["notes:\n  - a.md\n  - gone.md", /yaml:3: notes\.1 names .*gone\.md, which is not a file/],
  ["notes:\n  - lenses", /yaml:2: notes\.0 names .*, which is not a file/],
  ["notes:\n  - a.md/b.md", /yaml:2: notes\.0 names .*, which is not a file/],
  ["notes:\n  - a.docx", /a\.docx:1: .*not plain text/],
  ["notes: a.md", /yaml:1: notes must be a list/],
  ["panels:\n  a:\n    seats:\n      - critic\n      - critc", /yaml:5: .*names no lens.*critic/],
  ["panels:\n  a:\n    - critic\n    - review", /yaml:2: .*seats\.1 names no lens/],
  ["panels:\n  a: [critic, beck@huge]", /yaml:2: .*unknown casting.*light, medium, heavy, paste/],
  ["panels:\n  a: [critic]", /yaml:2: .*2 to 9 seats/],
  ["panels:\n  Critic: [beck, metz]", /yaml:2: .*name of a lens/],
  ["panels:\n  a:\n    seats: [beck, metz]\n    contxt: x", /yaml:4: .*Change it to context/],
  ["maxTier: medium\ntier: heavy", /yaml:2: tier is above maxTier/],
  ["tier: huge", /yaml:1: tier must be one of light, medium, heavy, auto/],
  ["contextTokens: 12", /yaml:1: contextTokens must be at least 1000/],
  ["referee: { provider: openai, id: x, tier: heavy }", /yaml:1: referee\.tier is not a setting/],
])("%j is refused with its line", (yaml, message) => {
  const files = { "council.yaml": yaml, "a.md": "A", "a.docx": "PK\0", "lenses/x.md": "X" };
  expect(() => load({}, files)).toThrow(UsageError);
  expect(() => load({}, files)).toThrow(message);
});

test.each([
  ["Plain.md", "Text.", /Plain\.md:1: plain means a seat with no lens/],
  ["a.md", "---\nname: A\nsimulated: yes\n---\nText.", /a\.md:3: simulated must be true or false/],
  ["a.md", "T\0e\0x\0t\0", /a\.md:1: .*UTF-8/],
])("the lens %s with %j is refused", (file, text, message) => {
  expect(() => load({}, { [`lenses/${file}`]: text })).toThrow(message);
});
