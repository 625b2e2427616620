import { expect, test } from "vitest";
import { budgetCharges } from "../../src/engine/budget.ts";
import { refereeRetryAllowance } from "../../src/engine/ceiling.ts";
import { dueSteps, councilStatus } from "../../src/engine/steps.ts";
import { forgotten } from "../../src/engine/forget.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { cardView } from "../../src/report/card/card.ts";
import { answerView } from "../../src/messages/answer.ts";
import { listExchanges } from "../../src/report/presentation/exchanges.ts";
import { ASKER, convene, Failed, run, sample, scripted, textOf } from "../support/council.ts";
import { PLATFORMS } from "../support/platforms.ts";

const OFFER = sample("offer");

function ask(record, text, seat = null, allowance = record.charter.ceiling) {
  const question = { by: ASKER, text, mentions: [], seat, key: `ask:${record.revision}` };
  return applyEvent(record, { type: "asked", question, allowance }, 0);
}
const reply = (more) => ({
  answer: "Because.",
  isInRecord: true,
  cites: [],
  evidence: [],
  ...more,
});
const answered = (record, more) => run(record, () => (more instanceof Failed ? more : reply(more)));
const postOf = (record) => textOf(answerView(record, listExchanges(record).at(-1)));

test("a named seat answers with its own model, from its own turns", () => {
  const { prompt, model, saw } = answered(ask(OFFER, "Why?", "skeptic")).attempts.at(-1);
  expect(model.family).toBe("GPT");
  expect(saw).toEqual(["r1-skeptic", "r2-skeptic"]);
  expect(prompt).toContain("skeptic.1 [round 1, line of its answer");
  expect(prompt).not.toMatch(/^(visionary|pragmatist)\.\d/m);
});

test("a question changes neither the card nor the status, and a later one sees it", () => {
  const asked = ask(OFFER, "What about a bridge loan?");
  expect([councilStatus(asked), dueSteps(asked).map(({ key }) => key)]).toEqual([
    "finished",
    ["ask-1"],
  ]);
  const twice = answered(ask(answered(asked, { answer: "Nobody raised one." }), "And why not?"));
  expect(cardView(twice)).toEqual(cardView(OFFER));
  expect(twice.attempts.at(-1).prompt).toContain(
    "Asked: What about a bridge loan?\nAnswered: Nobody raised one.",
  );
  expect(JSON.stringify(forgotten(twice, ASKER, 0))).not.toMatch(/bridge loan|Nobody raised/);
});

test("code checks what an answer cites and quotes", () => {
  const post = postOf(
    answered(ask(OFFER, "Why?", "skeptic"), {
      answer: 'I said "sell at any price". The vote is 2-1.',
      cites: ["skeptic.1", "visionary.1", "skeptic.999"],
      evidence: [
        { source: "S2", quote: "no term sheet yet" },
        { source: "S1", quote: "no term sheet yet" },
      ],
    }),
  );
  expect(post).toContain("Skeptic (GPT)\nI said sell at any price.\n");
  expect(post.match(/^(\w+: “|From .*)/gm)).toEqual(["GPT: “", "From Person 2's message"]);
});

test.for([
  [{ isInRecord: false }, "the record has no answer to this"],
  [{}, "It cites no statement or source."],
  [new Failed("refused"), "could not answer: vendor said refused"],
])("an answer that rests on nothing says so: %#", ([more, words]) => {
  expect(postOf(answered(ask(OFFER, "Why?"), more))).toContain(words);
});

test("each piece of later work keeps to its own allowance", () => {
  const failed = run(convene(), scripted({ referee: new Failed("refused") }));
  const retried = applyEvent(
    failed,
    { type: "referee-retried", by: ASKER, allowance: refereeRetryAllowance(failed.charter) },
    0,
  );
  const done = run(ask(retried, "Why?", null, { calls: 4, tokens: 10, usd: 1 }), scripted());
  expect(done.turns.slice(-2).map(({ step, kind }) => [step, kind])).toEqual([
    ["referee-2", "ruling"],
    ["ask-1", "failed"],
  ]);
  expect(budgetCharges(done).map(({ usd }) => usd > 0)).toEqual([true, true, false]);
});

test.for(Object.keys(PLATFORMS))("the longest answer fits %s", (name) => {
  const markup = "<*_&>".repeat(900);
  const record = answered(ask(OFFER, markup), {
    answer: markup,
    cites: ["skeptic.1", "skeptic.2", "visionary.1"],
  });
  expect(
    PLATFORMS[name].fits(answerView(record, listExchanges(record)[0], PLATFORMS[name].fits)),
  ).toBe(true);
});

test.for(["openai declined to answer.", "it declined to answer"])(
  "the cause of a failed answer ends in one full stop: %s",
  (message) => {
    const failed = new Failed("refused", {
      failure: { kind: "refused", message, retryAfterMs: null },
    });
    expect(postOf(answered(ask(OFFER, "Why?", "skeptic"), failed))).toContain(
      "declined to answer. Ask again",
    );
  },
);
