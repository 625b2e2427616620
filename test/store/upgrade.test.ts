import { expect, test } from "vitest";
import { upgradeEvent } from "../../src/store/upgrade.ts";
import { ASKER as by, sample } from "../support/council.ts";

const allowance = { calls: 1, tokens: 100, usd: 0.5 };
const review = { decision: 0, by, result: "well", note: "", source: "1" };
const passage = { gate: "critique", by, fact: "We have two weeks." };
const endedPause = { pause: "critique", by, fact: "We have two weeks." };

test.for([
  [
    { type: "passed", passage },
    { type: "pause-ended", endedPause },
  ],
  [
    { type: "referee-recalled", by, allowance },
    { type: "referee-retried", by, allowance },
  ],
  [
    { type: "reviewed", hindsight: review },
    { type: "outcome-reviewed", review },
  ],
  [
    { type: "echoed", ref: "file:F1" },
    { type: "quoted", ref: "file:F1" },
  ],
])("an event reads the same under its old name and its new one: %#", ([stored, event]) => {
  expect(upgradeEvent(stored)).toEqual(event);
  expect(upgradeEvent(event)).toEqual(event);
});

test("a redaction under the first release's names reads back whole", () => {
  const { charter, convenedAt, revision, attempts, turns } = sample("first-release/queue");
  const kept = { charter, convenedAt, revision, attempts, turns, posts: {} };
  const record = {
    ...kept,
    passages: [{ ...passage, at: 1 }],
    hindsights: [{ ...review, at: 2 }],
    echoes: ["file:F1"],
    recalls: [allowance],
  };
  const upgraded = upgradeEvent({ type: "redacted", record });
  expect(upgraded.record).toMatchObject({
    ...kept,
    endedPauses: [{ ...endedPause, at: 1 }],
    outcomeReviews: [{ ...review, at: 2 }],
    quotingPosts: ["file:F1"],
    laterWork: [{ kind: "referee", allowance }],
    stances: [],
  });
  expect(upgradeEvent(upgraded)).toEqual(upgraded);
});
