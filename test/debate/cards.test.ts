import { expect, test } from "vitest";
import { applyEvent } from "../../src/engine/record/record.ts";
import { buildIndexRow } from "../../src/debate/verdict/counts.ts";
import { cardView, threadCardView } from "../../src/report/card/card.ts";
import { councilJson } from "../../src/exports/json.ts";
import { answersView } from "../../src/messages/all-answers.ts";
import { summaryView } from "../../src/messages/summary.ts";
import {
  ASKER,
  convene,
  critique,
  Failed,
  map,
  opening,
  run,
  scripted,
  SEATS,
  textOf,
} from "../support/council.ts";
import { PLATFORMS } from "../support/platforms.ts";

// Whole cards, as a person reads them. The referee reads GPT as A, Claude as B and Gemini as C.

const [P, V, S] = SEATS;
const POSTGRES = {
  bottomLine: "Use Postgres",
  answer:
    "A table **handles** your load [S1].\n\n- It takes 90,000 jobs a second [S2].\n- You run it already.",
  evidence: [
    { source: "S1", quote: "about 40 jobs a second" },
    { source: "S2", quote: "ninety thousand a second" },
  ],
};
const REDIS = {
  bottomLine: "Use Redis",
  answer: "Redis has retries built in.\n\nIt costs $15 a month.",
};
const reviewing =
  (how, review = {}, more = {}) =>
  (turn) => {
    const reply = critique(turn, how);
    const letter = turn.letters[P];
    const ids = (numbers) => (numbers ?? []).map((it) => `${letter}${it}`);
    const marks = {
      right: ids(review.right),
      wrong: ids(review.wrong).map((line) => ({ line, why: "Nearer 9,000." })),
      missed: review.missed ?? [],
    };
    return {
      ...reply,
      reviews: reply.reviews.map((it) => (it.answer === letter ? { ...it, ...marks } : it)),
      ...more,
    };
  };
const AGREED = {
  [`r1-${P}`]: opening(P, POSTGRES),
  [`r1-${V}`]: opening(V, { bottomLine: "Use Postgres", answer: "Keep it simple." }),
  [`r1-${S}`]: opening(S, { bottomLine: "Stay on Postgres", answer: "No new server." }),
  [`r2-${P}`]: reviewing({ same: SEATS }),
  [`r2-${V}`]: reviewing(
    { same: SEATS },
    { right: [1, 2, 3], missed: ["Vacuum the table often."] },
  ),
  [`r2-${S}`]: reviewing({ same: SEATS }, { right: [1, 3], wrong: [2] }),
  referee: { best: "B", add: ["C3"], title: "Job queue" },
};
const SPLIT = {
  ...AGREED,
  [`r1-${V}`]: opening(V, REDIS),
  [`r2-${P}`]: reviewing({ same: [S] }),
  [`r2-${V}`]: reviewing({}, { right: [1] }, { objection: "You would write retries by hand." }),
  [`r2-${S}`]: reviewing({ same: [P] }, { right: [1, 3], wrong: [2] }),
  referee: map({ best: "B", paths: [{ name: "Measure", when: "If unsure", cites: ["B1"] }] }),
};
const NEW = { bottomLine: "Use SQS", answer: "Neither: rent a queue." };
const DEBATED = {
  ...SPLIT,
  [`r2-${V}`]: reviewing({}, { wrong: [1] }),
  [`r3-${P}`]: reviewing(
    { same: [S] },
    {},
    {
      rebuttals: [
        { line: "Y1", stance: "stand", note: "We measured it." },
        { line: "Y2", stance: "concede", note: "A slip." },
      ],
    },
  ),
  [`r3-${S}`]: reviewing({ same: [P] }),
  [`r3-${V}`]: reviewing({ backs: "new" }, {}, NEW),
};
const REFUSED = new Failed("refused");
const council = (replies, charter) =>
  run(convene({ isAskedInThread: true, ...charter }), scripted(replies));
const read = (record, fits = () => true) =>
  textOf(threadCardView(record, fits)).replace(/\d+ calls · .* council c1$/, "…");

test.for([
  ["one camp", AGREED, {}],
  ["one round", AGREED, { rounds: 1 }],
  ["a split", SPLIT, {}],
  ["a debate", DEBATED, { flow: "debate", rounds: 3 }],
  ["dual", SPLIT, { flow: "dual", size: 2 }],
  ["sequential", AGREED, { flow: "sequential" }],
  [
    "prose",
    { ...SPLIT, [`r1-${V}`]: "Use Redis. It has retries.\n\n- And it is cheap." },
    { verdict: "none" },
  ],
  ["a map", SPLIT, { verdict: "map" }],
  ["no referee", AGREED, { verdict: "none" }],
  ["a failed referee", { ...AGREED, referee: REFUSED }, {}],
  ["a failed referee in a split", { ...SPLIT, referee: REFUSED }, {}],
  ["missing seats", { ...AGREED, [`r1-${V}`]: REFUSED, [`r2-${S}`]: REFUSED }, {}],
  ["nine camps", {}, { size: 9 }],
])("the card for %s", async ([name, replies, charter]) => {
  const file = `cards/${name.replaceAll(" ", "-")}.txt`;
  await expect(`${read(council(replies, charter))}\n`).toMatchFileSnapshot(file);
});

test("a conceded line is struck through, and no other", () => {
  const { sections } = cardView(council(DEBATED, { rounds: 3 }));
  const struck = sections
    .flatMap(({ lines }) => lines)
    .filter(({ spans }) => spans?.some((it) => it.struck));
  expect(struck.map(({ text }) => text)).toEqual(["It takes 90,000 jobs a second."]);
});

test.for([
  [2, "No other model checked it."],
  [3, "Claude checked it."],
])("with %i rounds, the card says of an answer from round 2: %s", ([rounds, checked]) => {
  const checking = (turn) => {
    const [, line] = /\[(\w+)\] Neither/.exec(turn.call.prompt);
    return { ...critique(turn), reviews: [{ answer: line[0], right: [line] }] };
  };
  const replies = {
    ...SPLIT,
    [`r2-${V}`]: reviewing({ backs: "new" }, {}, NEW),
    [`r3-${P}`]: checking,
    referee: map({ lean: { ...map().lean, camp: "K2" } }),
  };
  const [headline, summary, , answer] = read(council(replies, { rounds, size: 2 })).split("\n");
  expect([headline, answer]).toEqual([NEW.bottomLine, NEW.answer]);
  expect(summary).toMatch(
    new RegExp(`^Gemini wrote this after reading the others.*${checked} Claude says`),
  );
});

test("an answer longer than Discord allows is cut between lines, and keeps its dispute and the dissent", () => {
  const lines = Array.from(
    { length: 40 },
    (_, index) => `Step ${index + 1}: ${"do it well ".repeat(15)}now.`,
  );
  const record = council({
    ...SPLIT,
    [`r1-${P}`]: opening(P, { ...POSTGRES, answer: lines.join("\n\n") }),
    [`r2-${S}`]: reviewing({ same: [P] }, { wrong: [39] }),
  });
  const { fits } = PLATFORMS.discord;
  const card = read(record, fits);
  const shown = lines.filter((it) => card.includes(it));
  expect(shown).toEqual(lines.slice(0, shown.length));
  expect(shown.length).toBeGreaterThan(12);
  expect(card).toContain(
    `… ${40 - shown.length} more lines in “Rest of the answer”, 1 disputed:\n“Step 39: `,
  );
  expect(card).toContain(
    "⚠ GPT disputes this: “Nearer 9,000.”\n\nGemini dissents: Use Redis\n“You would write retries by hand.”",
  );
  expect(threadCardView(record, fits).buttons[0].label).toBe("Rest of the answer");
  expect(textOf(answersView(record, P))).toContain(lines.at(-1));
  expect(read(record, PLATFORMS.slack.fits)).toContain(lines.at(-1));
});

test("a bare number disputes that line of the answer under review", () => {
  const bare = (turn) => ({
    ...critique(turn),
    reviews: [{ answer: turn.letters[P], right: [1], wrong: [3] }],
  });
  expect(read(council({ ...SPLIT, [`r2-${V}`]: reviewing({}), [`r2-${S}`]: bare }))).toMatch(
    /GPT checked 2 of its 3 lines.*You run it already.\n⚠ GPT disputes this, and gave no reason./s,
  );
});

test("the question is on a card that stands alone, and not under the message that asked it", () => {
  const record = council(AGREED);
  const { question } = record.charter;
  expect(read(record)).not.toContain(question);
  expect(textOf(cardView(record))).toContain(`Asked: ${question}`);
  expect(read(council(AGREED, { isAskedInThread: false }))).toContain(`Asked: ${question}`);
});

test.for([
  { flow: "dual", size: 2 },
  { flow: "guided" },
  { flow: "sequential" },
  { summaryWords: 100, rounds: 3 },
])("every prompt gives the asker's date: %j", (charter) => {
  const { attempts } = council(DEBATED, { ...charter, timeZone: "America/Los_Angeles" });
  for (const { prompt } of attempts)
    expect(prompt).toMatch(/Today is Wednesday 31 December 1969, 16:0\d \(America\/Los_Angeles\)/);
});

test("a later question is told the day on which it was asked", () => {
  const record = council(AGREED);
  const question = { by: ASKER, text: "Why?", mentions: [], seat: null, key: "ask:1" };
  const asked = applyEvent(
    record,
    { type: "asked", question, allowance: record.charter.ceiling },
    Date.UTC(2027, 0, 4),
  );
  expect(run(asked, () => ({ answer: "Because." })).attempts.at(-1).prompt).toContain(
    "Today is Monday 4 January 2027",
  );
});

test("tl;dr has the bottom line, the dissent, the answer's first line and that a line is disputed", () => {
  expect(textOf(summaryView(council(SPLIT)))).toMatch(
    /^Use Postgres\n.*Gemini dissents: “Use Redis”.*A table handles your load.*has 1 disputed line/s,
  );
});

test("search has the words of the answer, of its additions and of the dissent", () => {
  expect(buildIndexRow(council(AGREED)).words).toMatch(/already.*Vacuum/is);
  expect(buildIndexRow(council(SPLIT)).words).toMatch(/retries/i);
});

test("JSON has every answer, the best one's seat and its additions", () => {
  const { answers, verdict } = councilJson(council(AGREED));
  expect(answers).toMatchObject([
    { seat: P, bottomLine: "Use Postgres", text: POSTGRES.answer },
    { seat: V, text: "Keep it simple." },
    { seat: S, bottomLine: "Stay on Postgres" },
  ]);
  expect(verdict).toMatchObject({
    best: P,
    additions: [{ seat: V, text: "Vacuum the table often." }],
  });
  expect(verdict.camps[0].position).toContain(POSTGRES.answer);
  expect(councilJson(council(SPLIT, { verdict: "map" })).verdict).toMatchObject({
    best: null,
    additions: [],
  });
});
