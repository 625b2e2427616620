import { expect, test } from "vitest";
import { maxOutputTokens } from "../../../src/engine/ceiling.ts";
import { convene, critique, opening, run, scripted } from "../../support/council.ts";

const ENGLISH =
  "Clause 9 lets the supplier renew for a year unless notice is given sixty days before.";
const JAPANESE = "第九条により、六十日前までに通知しなければ契約は一年間更新されます。";

/** A list of about so many characters. */
const written = (line, characters) =>
  Array.from({ length: characters / line.length }, (_, index) => `- ${index}. ${line}`).join("\n");

const COUNCILS = [2, 3, 5, 9].flatMap((size) => [
  [size, "parallel", 2, 10_000, ENGLISH],
  [size, "parallel", 2, 4_000, JAPANESE],
  [size, "debate", 5, 10_000, ENGLISH],
  [size, "sequential", 2, 10_000, ENGLISH],
]);

test.each(COUNCILS)(
  "%i seats, %s, %i rounds: answers of %i characters, all rewritten, fit the ceiling",
  (size, flow, rounds, characters, line) => {
    const answer = written(line, characters);
    const record = convene({ size, flow, rounds, effort: "low", replyTokens: 6_000 });
    const ended = run(record, (turn) => {
      if (turn.step.kind === "opening") return opening(turn.step.seat.id, { answer });
      if (turn.step.kind !== "critique") return scripted()(turn);
      return { ...critique(turn, { backs: "new" }), answer };
    });
    expect(ended.turns.filter(({ kind }) => kind === "failed")).toEqual([]);
    expect(ended.attempts).toHaveLength(record.charter.expectedCalls);
    expect(ended.attempts.at(-1).prompt.length).toBeGreaterThan(size * characters);
  },
);

test("an older charter keeps its limits", () => {
  const { charter } = convene();
  expect(["opening", "critique"].map((kind) => maxOutputTokens(charter, { kind }))).toEqual([
    3_500, 4_700,
  ]);
});
