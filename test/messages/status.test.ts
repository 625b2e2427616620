import { expect, test } from "vitest";
import { hasCard, isBlindRoundClosed } from "../../src/engine/steps.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { statusView } from "../../src/messages/status.ts";
import { replyTo, SAID } from "../fakes/panel/replies.ts";
import { ASKER, convene, run, textOf } from "../support/council.ts";

const statusOf = (record) => textOf(statusView(record));

test.for(["parallel", "debate", "sequential", "dual", "guided"])(
  "a %s status shows bottom lines from the moment the first round closes until the card is up",
  (flow) => {
    const watch = (record) => {
      for (const it of [record, applyEvent(record, { type: "stopped", by: ASKER }, 1)])
        expect(statusOf(it).includes(SAID.majority)).toBe(
          isBlindRoundClosed(record) && !hasCard(it),
        );
    };
    const record = run(convene({ flow }), ({ call }) => replyTo(call.prompt), { watch });
    expect(statusOf(record)).toMatch(/^Done · [^\n]+$/);
  },
);

test("while the referee works, the status shows where a seat that moved ended", () => {
  const record = run(convene(), ({ step, call }) =>
    step.key === "r2-visionary"
      ? { ...JSON.parse(replyTo(call.prompt)), backs: "A" }
      : replyTo(call.prompt),
  );
  const unrefereed = { ...record, turns: record.turns.slice(0, -1) };
  expect(statusOf(unrefereed)).toContain(
    `Visionary: “${SAID.majority}” (at first “${SAID.dissent}”)`,
  );
  expect(recordFile(record).content).not.toContain("The bottom line was agreed blind");
});

test("the full record says what “agreed blind” rests on", () => {
  const record = run(convene(), ({ call }) => replyTo(call.prompt, { dissenters: [] }));
  expect(recordFile(record).content).toMatch(
    /was agreed blind\.\s+That label rests on the seats' own say-so/,
  );
});
