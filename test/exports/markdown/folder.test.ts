import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FLOWS } from "../../../src/engine/flows.ts";
import { PASTED } from "../../../src/engine/record/model.ts";
import { applyEvent } from "../../../src/engine/record/record.ts";
import { isBlindRoundClosed } from "../../../src/engine/steps.ts";
import { computeVerdict } from "../../../src/debate/verdict/verdict.ts";
import { adrMarkdown } from "../../../src/exports/adr.ts";
import { frontMatter, inline, quotation } from "../../../src/report/render/markup.ts";
import { forHostileCouncils, PAYLOADS, stepsIn } from "../../support/hostile.ts";
import {
  ASKER,
  convene,
  Failed,
  model,
  opening,
  run,
  sample,
  scripted,
} from "../../support/council.ts";
import { contract } from "../html/records.ts";
import { thirdPartyDir } from "../../support/third-party.ts";
import { checkExports, filesOf, foreignTags, quotationsIn, summaryOf } from "./checks.ts";
import { frontMatterOf, REQUIRED, violationsOf } from "./validator.ts";
import { SEED } from "../../support/seed.ts";

const votesOf = (record) => frontMatterOf(checkExports(record).files["votes.md"]);
const recast = (change) => convene().charter.seats.map((seat) => ({ ...seat, ...change }));
const DAY = 86_400_000;

function decided(record, overrides = {}) {
  const decision = {
    by: { id: "U2", name: "Sam" },
    kind: "other",
    choice: "Use Postgres",
    cites: [],
    reason: "One store",
    revisitOn: "2027-03-01",
    source: "s",
    ...overrides,
  };
  return applyEvent(record, { type: "decided", decision }, DAY);
}

describe("the checker", () => {
  const good = filesOf(sample("first-release/queue"));
  test.each([
    ["unknown status", "votes.md", "status: synthesizing", "status: done"],
    ["empty model", "votes.md", "model: claude-1", 'model: ""'],
    ["empty model", "agents/skeptic.md", "model: gpt-1", "model:"],
    ["phase or motion", "votes.md", "# Votes", "## Motion: go on"],
    ["phase or motion", "votes.md", "# Votes", "## Current Phase: open"],
    ["no synthesis", "synthesizer.md", "## Council Synthesis", "## Synthesis"],
    ["round in agent heading", "discussion.md", "Agent: Skeptic", "Agent: Skeptic (Round 2)"],
    ["section under an agent", "discussion.md", "#### Risks", "```\n## Risks\n```"],
  ])("finds: %s in %s", (rule, path, from, to) => {
    expect(violationsOf({ ...good, [path]: good[path].replace(from, to) })).toEqual([rule]);
  });

  test.each([...REQUIRED, "agents/"])("misses %s", (gone) => {
    const rest = Object.entries(good).filter(([path]) => !path.startsWith(gone));
    expect(violationsOf(Object.fromEntries(rest))).toContain(
      gone === "agents/" ? "no agent file" : "missing file",
    );
  });
});

describe("the folder", () => {
  test.each(FLOWS)("of a %s council is valid after every move", (flow) => {
    const history = [convene({ flow, size: flow === "dual" ? 2 : 3 })];
    const record = run(history[0], scripted(), { watch: (it) => history.push(it) });
    expect([...new Set(history.map((it) => votesOf(it).status))]).toEqual([
      "open",
      "contributing",
      "synthesizing",
    ]);
    expect(checkExports(record).quotations).toBeGreaterThan(10);
  });

  test(
    "of a hostile council is valid, keeps every camp, and holds no answer early",
    () =>
      forHostileCouncils(
        ({ record, history }) => {
          const { files } = checkExports(record);
          for (const { position } of computeVerdict(record).camps)
            expect(quotationsIn(files["synthesizer.md"])).toContain(position.text);
          const headings = adrMarkdown(record).match(
            /^### (Held by|Dissent|Also held|Referee leans)/gm,
          );
          expect(headings ?? []).toHaveLength(computeVerdict(record).camps.length);
          const blind = history.findLast((it) => !isBlindRoundClosed(it));
          const early = Object.values(checkExports(blind).files).join() + adrMarkdown(blind);
          expect(stepsIn(early).filter((step) => step !== "framing")).toEqual([]);
        },
        {},
        25,
      ),
    120_000,
  );

  test("holds the exact prompt and raw reply of every attempt, and who saw what", () => {
    const replies = ["{}", JSON.stringify(opening("skeptic"))];
    const record = run(convene(), scripted({ "r1-skeptic": () => replies.shift() }));
    const files = filesOf(record);
    expect(record.attempts).toHaveLength(8);
    for (const { step, number, prompt, result } of record.attempts) {
      expect(files[`prompts/council-${step}.${number}.prompt.txt`]).toBe(prompt);
      expect(files[`prompts/council-${step}.${number}.reply.txt`]).toBe(result.raw);
    }
    expect(files["who-saw-what.md"]).toContain("| council-r1-skeptic | Skeptic | no other turn |");
    expect(files["who-saw-what.md"]).toMatch(/council-r2-skeptic \|.*council-r1-visionary/);
  });

  test("says how each seat took part", () => {
    const record = run(
      convene({ size: 5 }),
      scripted({
        "r1-visionary": opening("visionary", { stepAside: "Not my field." }),
        "r1-skeptic": new Failed("refused"),
        "r1-operator": new Failed("cut-off"),
        "r1-economist": new Failed("bad-key"),
      }),
    );
    expect(votesOf(record).registered_agents.map((it) => it.participation)).toEqual([
      "contributed",
      "declined",
      "refused",
      "truncated",
      "skipped",
    ]);
    expect(filesOf(record)["synthesizer.md"]).toMatch(
      /### Incomplete Council.*vendor said bad-key.*\nINCOMPLETE\n/s,
    );
  });

  test("of a stopped or failed council is archived", () => {
    const stopped = applyEvent(convene(), { type: "stopped", by: ASKER }, 1);
    for (const record of [stopped, run(convene(), () => new Failed("bad-key"))]) {
      expect(votesOf(record).status).toBe("archived");
      expect(summaryOf(filesOf(record)).session.synthesisConfidence).toBe("INCOMPLETE");
    }
  });

  test.each([
    ["three families", {}, "council", true, "COMPLETE"],
    [
      "one model",
      { seats: recast({ model: model("GPT") }) },
      "rehearsal",
      false,
      "wrote every answer",
    ],
    ["a replay", { replay: true }, "rehearsal", false, "Recorded replies"],
    [
      "simulated lenses",
      { seats: recast({ lens: { name: "F", text: "t", simulated: true } }) },
      "council",
      true,
      "does not speak for",
    ],
  ])("claims no more than is known of %s", (_, charter, mode, attested, note) => {
    const record = run(convene(charter), scripted());
    expect(votesOf(record)).toMatchObject({
      session_mode: mode,
      distinct_underlying_models_attested: attested,
    });
    expect(filesOf(record)["synthesizer.md"]).toContain(note);
  });

  test("invents no model for a seat that waits for a paste", () => {
    const votes = votesOf(convene({ seats: recast({ model: PASTED }) }));
    expect(votes.registered_agents[0]).toEqual({
      name: "Pragmatist",
      model: "unknown",
      participation: "pending",
    });
    expect(votes.distinct_underlying_models_attested).toBe(false);
  });

  test("leaves out the login name of whoever asked in a terminal", () => {
    const record = run(convene({ asker: { id: "jdoe", name: "jdoe" } }), scripted());
    expect(Object.values(filesOf(record)).join() + adrMarkdown(record)).not.toContain("jdoe");
  });

  test("has the decision and its review", () => {
    const review = {
      decision: 0,
      by: ASKER,
      result: "badly",
      note: "Locks piled up",
      source: "r",
    };
    const record = applyEvent(
      decided(sample("first-release/queue")),
      { type: "outcome-reviewed", review },
      9 * DAY,
    );
    const text = filesOf(record)["synthesizer.md"];
    expect(votesOf(record).status).toBe("decided");
    expect(text).toContain(
      "**Decision:** Use Postgres\n\n**Rationale:** One store\n\n**Date:** 1970-01-02",
    );
    expect(text).toContain(
      "**Scheduled review date:** 2027-03-01\n\n**Outcome observed:** It went badly: Locks piled up\n\n**Regret / delta:**\n",
    );
    const changed = filesOf(decided(record, { choice: "Use Redis" }))["synthesizer.md"];
    expect(changed).toMatch(
      /\*\*Decision:\*\* Use Redis.*Use Postgres.*Locks piled up.*observed:\*\*\n/s,
    );
  });

  test("keeps people's labels in quotations, with a legend", () => {
    const aliases = [{ label: "Person 1", name: "Sam" }];
    const record = run(
      convene({ aliases }),
      scripted({ "r1-skeptic": opening("skeptic", { answer: "Person 1 is right." }) }),
    );
    expect(filesOf(record)["discussion.md"]).toMatch(/- Person 1 is Sam\n.*> Person 1 is right\./s);
  });

  test.each([...PAYLOADS, "## Motion: x", "Round 2", "---\nstatus: x"])(
    "keeps %j as text in names and decisions",
    (text) => {
      const seats = recast({ name: text, model: model("GPT", { id: text }) });
      const record = run(
        convene({ seats, remarks: [text], unread: [{ name: text, cause: "broken" }] }),
        scripted(),
      );
      expect(
        votesOf(decided(record, { choice: text, reason: text, by: { id: "U", name: text } }))
          .status,
      ).toBe("decided");
    },
  );

  test.skipIf(!thirdPartyDir)("of real prose answers is valid (needs COUNCIL_TEST_DATA)", () => {
    const answers = readFileSync(`${thirdPartyDir}/prose-answers/answers.jsonl`, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).response);
    const start = convene({ size: answers.length });
    const replies = start.charter.seats.map(({ id }, index) => [`r1-${id}`, answers[index]]);
    const record = run(start, scripted(Object.fromEntries(replies)));
    expect(record.turns.filter((it) => it.opening?.unstructured)).toHaveLength(answers.length);
    const { files, quotations } = checkExports(record);
    expect(quotations).toBeGreaterThan(20);
    expect(Object.values(files)).toEqual(expect.arrayContaining(answers));
  });
});

test("the decision record is proposed until a person decides", () => {
  const record = sample("first-release/licence");
  expect(frontMatterOf(adrMarkdown(record)).status).toBe("proposed");
  expect(adrMarkdown(record)).not.toContain("Chosen option");
  const accepted = adrMarkdown(decided(record));
  expect(frontMatterOf(accepted)).toMatchObject({
    status: "accepted",
    date: "1970-01-02",
    "decision-makers": "Sam",
  });
  expect(accepted).toMatch(
    /## Considered Options\n\n- Bottom line: .*\n- Option A.*Chosen option: Use Postgres.*### Dissent: Visionary.*### Sources/s,
  );
  expect(frontMatterOf(adrMarkdown(decided(decided(record), { kind: "not-yet" }))).status).toBe(
    "proposed",
  );
});

test("the decision record has the formatted answer, with a dispute outside its quotation", () => {
  const text = adrMarkdown(contract());
  expect(text).toContain("> **Send the notice today.** It renews on 1 March.");
  expect(text).toContain("> 1. Sign before *noon* ([contract.pdf p. 4](https://example.com/c))");
  expect(text).toContain("> 2. Assume that Deskline is lost\n\n⚠ GPT disputes this");
  expect(text).toMatch(
    /Not found in.*Skeptic \(GPT\) adds:\n\n> Get authority.*### Dissent: Visionary/s,
  );
});

test.each(["https:\\/\\/x.io", "www\\.x.io", "https:[S9]//x.io", "a[S9]@[S9]x.io", "![a](//x.io)"])(
  "the pieces of %s in an answer make no link",
  (answer) => {
    const record = run(
      convene({ size: 2 }),
      scripted({ "r1-visionary": opening("visionary", { answer }) }),
    );
    expect(foreignTags(adrMarkdown(record))).toEqual([]);
    expect(adrMarkdown(record)).toContain("x.io");
  },
);

test("any text stays text, and a quotation is unchanged in the file and on the screen", () => {
  const pieces = [
    ..."`~*_<>[]()#|\\&-+=!:@.\n a1".split(""),
    "```",
    "&lt;",
    "www.",
    "http://",
    "x.io",
    "<b>",
    "---",
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 10 })
    .map((it) => it.join("").trim())
    .filter(Boolean);
  const property = fc.property(texts, (text) => {
    expect(quotationsIn(quotation(text))).toEqual([text]);
    for (const line of text.split("\n")) expect(quotation(text)).toContain(line);
    expect(foreignTags(`${quotation(text)}\n\n${inline(text)}`)).toEqual([]);
    expect(frontMatterOf(`${frontMatter({ text })}\n`).text).toBe(text.replace(/\s+/g, " "));
  });
  expect(quotation("About ~40 jobs in < 5 ms.")).toBe("> About ~40 jobs in < 5 ms.");
  return fc.assert(property, { seed: SEED, numRuns: 1_500 });
});
