import { expect, test } from "vitest";
import { applyEvent } from "../../src/engine/record/record.ts";
import { findDecidedChoice } from "../../src/debate/verdict/choices.ts";
import { buildIndexRow } from "../../src/debate/verdict/counts.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { decisionForm, optionValue } from "../../src/messages/forms/decision.ts";
import { upgradeDecisions } from "../../src/store/upgrade.ts";
import { replyTo, SAID } from "../fakes/panel/replies.ts";
import { ASKER, convene, map, opening, run, sample, scripted, SEATS } from "../support/council.ts";
import { keep, open, scratchFolder } from "../support/stores.ts";

/** The referee leans to the first path's camp. */
const withPaths = (first, second) =>
  run(convene(), ({ call }) =>
    replyTo(call.prompt).replace(SAID.paths[0], first).replace(SAID.paths[1], second),
  );
const optionsOf = (record) => decisionForm(record).fields[0].options;

test("a path in a bottom line's words is offered once, and each option says when it is right", () => {
  expect(optionsOf(withPaths(SAID.majority, "Try both"))).toMatchObject([
    { label: SAID.majority, detail: "Traffic stays level." },
    { label: SAID.dissent, detail: "Assumes: Traffic grows tenfold." },
    { label: "Try both", detail: "Traffic grows." },
    { label: "Something else" },
    { label: "Not yet" },
    { label: "No decision needed" },
  ]);
});

test("a path that restates a camp is offered as that camp, and can still be decided on", () => {
  const paths = [
    { name: "Go with the table", when: "Load is low.", camp: "K1" },
    { name: "Try both", when: "Nobody knows.", camp: null },
    { name: "Wait", when: "There is time.", camp: "K9" },
  ].map((path) => ({ ...path, cites: ["A1"] }));
  const restated = run(convene(), ({ call }) => {
    const reply = JSON.parse(replyTo(call.prompt));
    return JSON.stringify(reply.paths ? { ...reply, paths } : reply);
  });
  expect(optionsOf(restated)).toMatchObject([
    { label: SAID.majority, detail: "Load is low." },
    { label: SAID.dissent },
    { label: "Try both" },
    { label: "Wait" },
    { label: "Something else" },
    { label: "Not yet" },
    { label: "No decision needed" },
  ]);
  expect(decisionForm(restated, 5, { choice: "path A" }).fields[0].value).toBe(
    optionValue(SAID.majority),
  );
  const decision = { kind: "path", choice: "", chosen: { path: "Go with the table" } };
  expect(findDecidedChoice(decision, computeVerdict(restated))).toMatchObject({
    camp: null,
    path: { letter: "A" },
  });
});

test("nine camps and three paths fit both platforms' menus", () => {
  const long = "a choice that goes on and on ".repeat(4);
  const openings = SEATS.map((seat) => [
    `r1-${seat}`,
    opening(seat, { bottomLine: `${seat}: ${long}` }),
  ]);
  const paths = ["One", "Two", "Three"].map((name) => ({ name, when: long, cites: ["A1"] }));
  const replies = { ...Object.fromEntries(openings), referee: map({ paths }) };
  const options = optionsOf(run(convene({ size: 9 }), scripted(replies)));
  expect(new Set(options.map(({ value }) => value)).size).toBe(15);
  for (const { label, detail = "" } of options)
    expect(Math.max(label.length, detail.length)).toBeLessThanOrEqual(75);
});

const record = withPaths("Stay closed", "Stay closed, then open");

test.for([
  [{ choice: "Stay closed" }, "Stay closed", true],
  [{ choice: "Stay closed (for a year)" }, "Stay closed", true],
  [{ choice: "Stay closed, then open" }, "Stay closed, then open", false],
  [{ choice: "Stay closed, then open (in May)" }, "Stay closed, then open", false],
  [{ choice: "Stay closed", kind: "other" }, undefined, false],
  [{ choice: "Stay closed", chosen: { camp: "K2" } }, SAID.dissent, false],
  [{ choice: "", chosen: { camp: "K1" } }, SAID.majority, true],
  [{ choice: "", chosen: { path: "Stay closed" } }, "Stay closed", true],
])("the decision %j chose %s", ([stored, name, followedLean]) => {
  const decision = { by: ASKER, kind: "path", cites: [], reason: "", revisitOn: null, ...stored };
  const read = upgradeDecisions(applyEvent(record, { type: "decided", decision }, 1));
  expect(findDecidedChoice(read.decisions[0], computeVerdict(read))?.name).toBe(name);
  expect(buildIndexRow(read)).toMatchObject({ followedLean });
});

test("an older decision, which named a camp by its whole position, chose that camp", async () => {
  const older = sample("offer");
  const { position } = computeVerdict(older).camps[1];
  expect(position.text).not.toBe(position.bottomLine);
  const settings = { databaseUrl: null, dataDir: scratchFolder() };
  const writer = await open(settings);
  const { id } = (await keep(writer, older)).charter;
  const decision = { by: ASKER, kind: "path", choice: position.text, cites: [], reason: "" };
  await writer.councils.append(id, { type: "decided", decision });
  const reader = await open(settings);
  expect((await reader.councils.load(id)).decisions).toMatchObject([{ chosen: { camp: "K2" } }]);
});
