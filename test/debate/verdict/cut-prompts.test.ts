import { expect, test } from "vitest";
import { findCutPrompts } from "../../../src/debate/verdict/cut-prompts.ts";
import { cardView } from "../../../src/report/card/card.ts";
import { convene, run, scripted, textOf } from "../../support/council.ts";

/** A finished council in which the Skeptic's server counted this many tokens of its opening. */
function councilWith(context, inputTokens) {
  const record = run(convene({ context }), scripted({}));
  const attempts = record.attempts.map((it) => {
    const usage = it.step === "r1-skeptic" ? { inputTokens, outputTokens: 100 } : null;
    return { ...it, result: { ...it.result, usage } };
  });
  return { ...record, attempts };
}

const PROSE = "The queue holds about forty jobs at noon, and it drains by two. ".repeat(400);

test("the card gives the server's figure and the fix", () => {
  const record = councilWith(PROSE, 4096);
  expect(findCutPrompts(record)).toMatchObject([{ step: "r1-skeptic", reportedTokens: 4096 }]);
  expect(textOf(cardView(record))).toMatch(/counted 4,096 tokens of about 6,\d00.*context window/);
});

test.each([
  ["half of the prose", PROSE, 3_100, 1],
  ["a window that the prose just overflows", PROSE, 6_144, 1],
  ["all of the prose", PROSE, 6_300, 0],
  ["nothing, as in a replay", PROSE, 0, 0],
  ["padding, which takes few tokens", `${" ".repeat(60)}${"-".repeat(60)}\n`.repeat(200), 900, 0],
  ["code whose signs join its words", "user.first_name ".repeat(1500), 5_000, 0],
  ["a part of a text without spaces", "队列在中午约有四十个任务".repeat(1000), 2_050, 1],
])("a count of %s", (_what, context, tokens, cuts) => {
  expect(findCutPrompts(councilWith(context, tokens))).toHaveLength(cuts);
});
