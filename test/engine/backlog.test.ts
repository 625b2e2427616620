import { expect, test } from "vitest";
import { backlogAfter, nextRetry } from "../../src/engine/record/backlog.ts";

const HOUR = 3_600_000;
const card = { part: "card", problem: "No." };

test("a refusal is tried again for a day, with pauses that grow to an hour", () => {
  const backlog = backlogAfter(null, [card], 0);
  const tries = [];
  for (let at = 0; at !== null; at = nextRetry(backlog, at)) tries.push(at);
  expect(tries.slice(0, 5)).toEqual([0, 1_000, 2_000, 3_000, 4_500]);
  expect(tries.at(-1) - tries.at(-2)).toBe(HOUR);
  expect(Math.ceil(tries.at(-1) / HOUR)).toBe(24);
});

test("a part that is refused later gets its own day, and is not told again", () => {
  const told = { ...backlogAfter(null, [card], 0), isTold: true };
  expect(backlogAfter(told, [card], HOUR)).toEqual(told);
  const more = [card, { part: "decided0", problem: "No." }];
  expect(backlogAfter(told, more, HOUR)).toMatchObject({ since: HOUR, isTold: true });
});
