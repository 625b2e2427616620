import { describe, expect, test } from "vitest";
import { applyEvent, findTurn } from "../../src/engine/record/record.ts";
import { councilStatus } from "../../src/engine/steps.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { resultAsParent } from "../../src/debate/follow-up.ts";
import { cardView } from "../../src/report/card/card.ts";
import { answersView } from "../../src/messages/all-answers.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import {
  ASKER,
  convene,
  critique,
  Failed,
  helperReply,
  map,
  model,
  opening,
  run,
  sample,
  scripted,
  textOf,
} from "../support/council.ts";
import { stepsIn } from "../support/hostile.ts";

const cardOf = (record) => textOf(cardView(record));
const promptOf = (record, key) => record.attempts.find(({ step }) => step === key).prompt;

/** Every turn's words carry its key, and each critic disputes and concedes, so no round is skipped. */
function tagged(turn) {
  const { key, kind, seat } = turn.step;
  const tag = `Tag-${key}-n1`;
  if (kind === "opening") return opening(seat.id, { answer: tag });
  if (kind !== "critique") return kind === "referee" ? map() : helperReply(tag);
  const others = Object.keys(turn.letters).filter((id) => id !== seat.id);
  const marks = Object.fromEntries(others.map((id) => [id, "dispute"]));
  return { ...critique(turn, { marks, concedes: true }), objection: tag };
}

const [P, V] = ["pragmatist", "visionary"];
const round = (number) => [`r${number}-${P}`, `r${number}-${V}`];
const both = (number, saw) => Object.fromEntries(round(number).map((key) => [key, saw]));
const INVERSION = {
  id: "c0",
  link: null,
  relation: "inversion",
  upshot: resultAsParent(sample("first-release/queue")),
};
const afterPrelude = (key) => ({
  [key]: [],
  ...both(1, [key]),
  ...both(2, [key, ...round(1)]),
  referee: [key, ...round(1), ...round(2)],
});

test.for([
  ["parallel", {}, { ...both(1, []), ...both(2, round(1)), referee: [...round(1), ...round(2)] }],
  ["one round", { rounds: 1 }, { ...both(1, []), referee: round(1) }],
  ["no verdict", { verdict: "none" }, { ...both(1, []), ...both(2, round(1)) }],
  [
    "debate",
    { flow: "debate", rounds: 3 },
    {
      ...both(1, []),
      ...both(2, round(1)),
      ...both(3, [...round(1), ...round(2)]),
      referee: [...round(1), ...round(2), ...round(3)],
    },
  ],
  [
    "sequential",
    { flow: "sequential", rounds: 1, size: 3 },
    {
      [`r1-${P}`]: [],
      [`r1-${V}`]: [`r1-${P}`],
      "r1-skeptic": round(1),
      referee: [...round(1), "r1-skeptic"],
    },
  ],
  [
    "dual",
    { flow: "dual" },
    {
      ...Object.fromEntries(
        round(1).flatMap((key) => [
          [`${key}-freethinker`, []],
          [`${key}-grounder`, [`${key}-freethinker`]],
          [key, [`${key}-freethinker`, `${key}-grounder`]],
        ]),
      ),
      ...both(2, round(1)),
      referee: [...round(1), ...round(2)],
    },
  ],
  ["guided", { flow: "guided" }, afterPrelude("framing")],
  ["inverted", { parent: INVERSION }, afterPrelude("inversion")],
  ["summarised", { summaryWords: 500 }, afterPrelude("summary")],
])("%s: each prompt holds exactly these turns, and the record says so", ([, charter, expected]) => {
  const {
    attempts,
    charter: { expectedCalls },
  } = run(convene({ size: 2, ...charter }), tagged);
  const table = (read) => Object.fromEntries(attempts.map((it) => [it.step, read(it).toSorted()]));
  expect(table(({ prompt }) => stepsIn(prompt))).toEqual(table(({ step }) => expected[step]));
  expect(table(({ saw }) => saw)).toEqual(table(({ step }) => expected[step]));
  expect(attempts).toHaveLength(Object.keys(expected).length);
  expect(attempts).toHaveLength(expectedCalls);
});

describe("rounds", () => {
  test("only the last says that it is", () => {
    const record = run(convene({ rounds: 5 }), tagged);
    const prompts = [2, 3, 4, 5].map((number) => promptOf(record, `r${number}-${P}`));
    expect(prompts.map((it) => it.includes("the last round"))).toEqual([false, false, false, true]);
  });

  test("from round 3 a seat answers the disputes against it, and the card says who moved", () => {
    const record = run(
      convene({ size: 2, rounds: 3 }),
      scripted({
        [`r2-${P}`]: (turn) => critique(turn, { marks: { [V]: "dispute" } }),
        [`r3-${V}`]: (turn) => ({
          ...critique(turn, { backs: P }),
          rebuttals: [{ line: "Y1", stance: "concede", note: "It does not hold at this size." }],
        }),
      }),
    );
    expect(promptOf(record, `r3-${V}`)).toContain("Against Y1: That does not hold.");
    expect(promptOf(record, `r3-${P}`)).toContain("[A1] First claim of 1.\n  You disputed this.");
    expect(cardOf(record)).toContain("Gemini came round to it.");
    expect(textOf(answersView(record, V))).toMatch(
      /It later backed “Opening position 0.”.*Gemini has conceded it./s,
    );
  });

  test.for([
    [{}, 2, "Round 2 changed nothing, so the last 3 were skipped."],
    [
      { [`r2-${P}`]: (turn) => critique(turn, { marks: { [V]: "dispute" } }) },
      3,
      "Round 3 changed nothing, so the last 2 were skipped.",
    ],
  ])("one that changes nothing is the last, case %#", ([replies, last, note]) => {
    const record = run(convene({ rounds: 5 }), scripted(replies));
    expect(record.attempts).toHaveLength(3 * last + 1);
    expect(cardOf(record)).toContain(note);
  });
});

test("only a debate is adversarial", () => {
  const opens = (flow) => promptOf(run(convene({ flow }), scripted()), `r1-${P}`);
  expect(opens("debate")).toContain("as its advocate");
  expect(opens("parallel")).not.toContain("as its advocate");
});

test("nothing in a sequential council is agreed blind", () => {
  const agreeing = (other) => (turn) => critique(turn, { marks: { [other]: "agree" } });
  const record = run(
    convene({ flow: "sequential", size: 2 }),
    scripted({ [`r2-${P}`]: agreeing(V), [`r2-${V}`]: agreeing(P) }),
  );
  expect(computeVerdict(record).lines[0].standing).toBe("agreed after reading");
  expect(cardOf(record)).toMatch(/^Not blind/);
});

test("a map recommends nothing, whatever the referee writes", () => {
  const paths = [{ name: "Measure", when: "", cites: ["A1"] }];
  const record = run(convene({ verdict: "map" }), scripted({ referee: map({ paths }) }));
  expect(promptOf(record, "referee")).not.toContain('"lean"');
  expect(cardOf(record)).toContain("It turns on load.");
  expect(cardOf(record) + recordFile(record).content).not.toMatch(/leans|Measure first/);
});

describe("dual", () => {
  const dual = (replies, charter) =>
    run(convene({ flow: "dual", size: 2, ...charter }), scripted(replies));

  test("each group reads the other's whole answer", () => {
    const lines = Array.from({ length: 60 }, (_, index) => `Line ${index} `.padEnd(200, "x"));
    const record = dual({ [`r1-${P}`]: opening(P, { answer: lines.join("\n\n") }) });
    for (const line of lines) expect(promptOf(record, `r2-${V}`)).toContain(line);
  });

  test("a group goes on without its freethinker, and the card says so", () => {
    const record = dual({ [`r1-${P}-freethinker`]: new Failed("refused") });
    expect(findTurn(record, `r1-${P}-grounder`)).toBeUndefined();
    expect(cardOf(record)).toMatch(
      /^Pragmatist's freethinker failed: vendor said refused\n\nOpening position 0/,
    );
  });

  test("grounders are optional", () =>
    expect(dual({}, { grounders: false }).attempts).toHaveLength(7));
});

test("a fact reaches every prompt from its phase on", () => {
  const record = run(convene({ flow: "guided" }), scripted(), { facts: { r2: "Peak is 900." } });
  const knowing = record.attempts.filter(({ prompt }) =>
    prompt.includes("a fact added by the team: Peak is 900."),
  );
  expect(knowing.map(({ step }) => step)).toEqual([...round(2), "r2-skeptic", "referee"]);
});

test("a council that is stopped at a pause stays stopped", () => {
  const paused = applyEvent(
    convene({ flow: "guided" }),
    { type: "turn", turn: { kind: "failed", step: "framing", seat: null, round: 0 } },
    0,
  );
  expect(councilStatus(paused)).toBe("waiting");
  expect(councilStatus(applyEvent(paused, { type: "stopped", by: ASKER }, 0))).toBe("stopped");
});

test("an inversion's seats see neither the first wording nor its outcome", () => {
  const record = run(convene({ parent: INVERSION }), scripted());
  const [first] = INVERSION.upshot.camps;
  for (const { step, prompt } of record.attempts) {
    expect(prompt).not.toContain(first.position);
    expect(prompt.includes(record.charter.question)).toBe(step === "inversion");
  }
  expect(cardOf(record)).toMatch(
    /^Inverted · Opening.*\nAsked: Words of inversion.*As first asked\nShould our background.*Postgres/s,
  );
  expect(cardOf(record)).toContain(first.position);
});

test.for([
  ["summary", { summaryWords: 500 }],
  ["inversion", { parent: INVERSION }],
])("no seat is asked if the %s fails", ([key, charter]) => {
  const record = run(convene(charter), scripted({ [key]: new Failed("refused") }));
  expect(new Set(record.attempts.map(({ step }) => step))).toEqual(new Set([key]));
  expect(councilStatus(record)).toBe("failed");
  expect(cardOf(record)).toMatch(/^\w+ failed: vendor said refused/);
});

test("a simulated seat is labelled, and quotes only from its bank", () => {
  const lens = {
    id: P,
    name: "Author",
    text: "You refactor.",
    simulated: true,
    quotes: ["Small steps are safe."],
  };
  const seats = convene().charter.seats.with(0, {
    id: P,
    name: "Author",
    lens,
    model: model("Claude"),
  });
  const answer = 'Remember "Small steps are safe." and "never rewrite".';
  const record = run(
    convene({ seats, rounds: 1 }),
    scripted({ [`r1-${P}`]: opening(P, { answer }) }),
  );
  expect(promptOf(record, `r1-${P}`)).toContain("these lines:\n- Small steps are safe.");
  expect(cardOf(record)).toContain("Claude (Simulated Author) wrote this.");
  expect(cardOf(record)).toContain('Remember "Small steps are safe." and never rewrite.');
});
