import { expect, test } from "vitest";
import { configFor } from "../../src/config/channels.ts";
import { withDefaults } from "../../src/service/convene/defaults.ts";
import { load } from "./load.ts";

const loaded = (yaml) => load({}, { "council.yaml": yaml });
const optionsIn = (yaml, asked, parent = null) =>
  withDefaults(asked, configFor(loaded(yaml), { channel: "C1" }), parent);
const TEAM = "panel: Review\nflow: debate\nrounds: 4";

test.each([
  ["", {}, {}],
  [TEAM, {}, { seats: ["Review"], flow: "debate", rounds: 4 }],
  [TEAM, { seats: ["skeptic"], rounds: 1 }, { flow: "debate" }],
  [TEAM, { panelSize: 2 }, { flow: "debate", rounds: 4 }],
  [TEAM, { vendors: true }, { flow: "debate", rounds: 4 }],
  [TEAM, { flow: "sequential" }, { seats: ["Review"] }],
  [TEAM, { flow: "dual" }, {}],
  ["flow: dual", { seats: ["review"] }, {}],
  ["flow: dual", { seats: ["divergent@heavy"] }, { flow: "dual" }],
  ["flow: guided", { sealed: true }, {}],
  ["panel: mine\npanels: { mine: [skeptic@paste, critic] }", { sealed: true }, {}],
  [`${TEAM}\nchannels: { C1: { flow: dual, rounds: 1 } }`, {}, { flow: "dual", rounds: 1 }],
  ["flow: dual\nchannels: { C1: { panel: review } }", {}, { seats: ["review"] }],
  ["channels: { C2: { panel: review } }", {}, {}],
])("%j and a request for %j add %j", (yaml, asked, added) => {
  expect(optionsIn(yaml, asked)).toEqual({ ...added, ...asked });
});

test("a follow-up takes only the rounds, and a redo or an inversion nothing", () => {
  const yaml = "panel: review\nrounds: 1";
  expect(optionsIn(yaml, {}, { relation: "follow-up" })).toEqual({ rounds: 1 });
  expect(optionsIn("flow: guided", {}, { relation: "follow-up" })).toEqual({});
  for (const relation of ["redo", "inversion"])
    expect(optionsIn(yaml, {}, { relation })).toEqual({});
});

test.each([
  ["panel: reveiw", /:1: panel names no panel.*review/],
  ["channels:\n  C1:\n    panel: nope", /:3: channels.C1.panel names no panel/],
  ["flow: dual\npanel: review", /:2: panel does not go with flow: dual/],
  ["flow: fast", /flow must be one of parallel/],
  ["rounds: 6", /rounds must be at most 5/],
])("%j is refused when it is loaded", (yaml, problem) => {
  expect(() => loaded(yaml)).toThrow(problem);
});
